# Speed's server. docs/hosting.md says how to run it.

FROM python:3.13-slim AS build
RUN pip install --no-cache-dir 'uv==0.13.*'
WORKDIR /source
COPY pyproject.toml uv.lock README.md LICENSE ./
COPY src src
ENV UV_PROJECT_ENVIRONMENT=/opt/speed
RUN uv sync --frozen --no-dev --no-editable --extra cluster --compile-bytecode

FROM python:3.13-slim
RUN useradd --uid 10001 --create-home speed && install -d -o speed -g speed -m 700 /data
COPY --from=build /opt/speed /opt/speed
ENV PATH=/opt/speed/bin:$PATH SPEED_HOST=0.0.0.0 SPEED_PORT=7733 SPEED_DATA_DIR=/data
USER 10001
VOLUME /data
EXPOSE 7733
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s CMD ["python", "-c", \
    "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ['SPEED_PORT'])); c.request('GET', '/readyz'); exit(c.getresponse().status != 200)"]
ENTRYPOINT ["speed"]
CMD ["serve"]
