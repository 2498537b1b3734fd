"""The password of a private server. Whoever gives it gets a cookie, and is not asked again."""

import hmac
from http import HTTPStatus

from aiohttp import web
from aiohttp.typedefs import Handler

from speedcards.server.access.refusals import is_always_open, is_handshake, refuse_handshake
from speedcards.server.config import normal_password
from speedcards.server.http.addresses import request_origin
from speedcards.server.http.identity import COOKIE_LIFE
from speedcards.server.http.redirects import own_path
from speedcards.server.http.site import SITE, Site
from speedcards.server.pages.forms import read_form
from speedcards.wording import gettext

COOKIE = "speed_pass"

routes = web.RouteTableDef()


@web.middleware
async def require_password(request: web.Request, handler: Handler) -> web.StreamResponse:
    if is_always_open(request) or request.path == "/password" or _is_admitted(request):
        return await handler(request)
    if is_handshake(request):
        return await refuse_handshake(request, gettext("This server needs its password."))
    # The page is shown at the address that was opened, so that link can still be copied.
    return _ask(request, back=request.raw_path if request.method == "GET" else "/")


@routes.get("/password")
async def nothing_to_ask(_: web.Request) -> web.Response:
    return web.Response(status=303, headers={"Location": "/"})


@routes.post("/password")
async def enter_password(request: web.Request) -> web.Response:
    site, form = request.app[SITE], await read_form(request)
    back = own_path(form.get("back", ""))
    given = _cookie_for(site, normal_password(form.get("password", "")))
    right = _is_right(site, given)
    await site.quotas.try_password(site.address_of(request), right)
    if not right:
        return _ask(request, back, wrong=True)
    response = site.redirect(request, back)
    secure = request_origin(request, site.config).startswith("https:")
    response.set_cookie(
        COOKIE, given, max_age=COOKIE_LIFE, httponly=True, samesite="Lax", secure=secure
    )
    return response


def _is_admitted(request: web.Request) -> bool:
    return _is_right(request.app[SITE], request.cookies.get(COOKIE, ""))


def _is_right(site: Site, cookie: str) -> bool:
    if site.config.password is None:
        return True
    return cookie.isascii() and hmac.compare_digest(cookie, _cookie_for(site, site.config.password))


def _cookie_for(site: Site, password: str) -> str:
    """A keyed hash. Without the server's secret, a cookie cannot be used to test guesses."""
    return hmac.digest(site.daily_secret, f"password {password}".encode(), "sha256").hex()


def _ask(request: web.Request, back: str, wrong: bool = False) -> web.Response:
    status = HTTPStatus.UNAUTHORIZED
    response = request.app[SITE].render(request, "password.html", status, back=back, wrong=wrong)
    response.headers["WWW-Authenticate"] = "Speed-Password"
    return response
