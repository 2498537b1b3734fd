"""The form that chooses a language."""

from aiohttp import web

from speedcards.server.http.identity import COOKIE_LIFE
from speedcards.server.http.languages import COOKIE
from speedcards.server.http.redirects import own_path
from speedcards.server.http.site import SITE
from speedcards.server.pages.forms import read_form
from speedcards.wording.languages import LANGUAGES

routes = web.RouteTableDef()


@routes.post("/language")
async def choose(request: web.Request) -> web.Response:
    """Anything but one of the game's languages goes back to following the browser."""
    form = await read_form(request)
    response = request.app[SITE].redirect(request, own_path(form.get("next", "/")))
    if (tag := form.get("language")) in LANGUAGES:
        response.set_cookie(COOKIE, tag, max_age=COOKIE_LIFE, samesite="Lax")
    else:
        response.del_cookie(COOKIE)
    return response
