"""The routes that only the static site has: saving and loading the progress file."""

from aiohttp import web
from aiohttp.typedefs import Handler
from sqlalchemy.exc import IntegrityError

from speedcards.in_browser.progress_file import MAX_BYTES, dump_progress, read_progress
from speedcards.in_browser.stored_progress import add_progress, progress_in
from speedcards.records.errors import BadRecord
from speedcards.server.http.site import SITE
from speedcards.server.http.time_zones import zone_of
from speedcards.server.pages.forms import read_file
from speedcards.server.pages.your_data import data_page
from speedcards.wording import gettext

# The first parts of the addresses that need other people, and so a server.
NEED_A_SERVER = ("quick", "code", "leaderboard", "watch", "parties", "p")

routes = web.RouteTableDef()


@routes.get("/data/progress")
async def download(request: web.Request) -> web.Response:
    site = request.app[SITE]
    name = f"speed-progress-{site.now().astimezone(zone_of(request)):%Y-%m-%d}.json"
    return web.Response(
        body=dump_progress(await site.database.read(progress_in)),
        content_type="application/json",
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


@routes.post("/data/progress")
async def load(request: web.Request) -> web.Response:
    site = request.app[SITE]
    guest = await site.guest_of(request)
    try:
        progress = read_progress(await read_file(request, MAX_BYTES))
        added = await site.database.write(add_progress, guest.id, progress)
    except (BadRecord, IntegrityError) as error:
        same_id = gettext("two of its matches have the same id")
        cause = error if isinstance(error, BadRecord) else same_id
        refusal = gettext("That file cannot be loaded: {cause}. Nothing has changed.", cause=cause)
        return await data_page(request, 422, refusal=refusal)
    return await data_page(request, added=added)


@web.middleware
async def hide_online_pages(request: web.Request, handler: Handler) -> web.StreamResponse:
    if request.path.split("/")[1] in NEED_A_SERVER:
        raise web.HTTPNotFound
    return await handler(request)
