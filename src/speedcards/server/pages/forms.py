"""Reads a posted form, within the size limit."""

from urllib.parse import parse_qsl

from aiohttp import web

from speedcards.server.http.problem import Problem
from speedcards.server.http.site import SITE


async def read_form(request: web.Request) -> dict[str, str]:
    limit = request.app[SITE].config.limits.form_bytes
    too_large = Problem(413, "That form is too large", f"The limit is {limit} bytes.")
    if (request.content_length or 0) > limit:
        raise too_large
    if request.body_exists and request.content_type != "application/x-www-form-urlencoded":
        raise Problem(415, "That is not a form", "Send application/x-www-form-urlencoded.")
    try:
        body = await request.read()
    except web.HTTPRequestEntityTooLarge:
        raise too_large from None
    return dict(parse_qsl(body.decode(errors="replace")))
