"""The page that searches for a quick match, and its count of who is online."""

from aiohttp import web

from speedcards.server.http.site import SITE

routes = web.RouteTableDef()


@routes.get("/quick")
async def search(request: web.Request) -> web.Response:
    site = request.app[SITE]
    guest = await site.guest_of(request)
    others = await site.headcount.total(apart_from=guest.id)
    return site.page(request, "quick.html", guest=guest, others_online=others)


@routes.get("/quick/online.json")
async def online(request: web.Request) -> web.Response:
    """How many are online besides the asker, who has a socket in the queue on some server."""
    return web.json_response({"others": max(0, await request.app[SITE].headcount.total() - 1)})
