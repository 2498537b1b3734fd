"""Opening a sprint, the figures that its table asks for, and the page of a challenge link."""

import msgspec
from aiohttp import web

from speedcards.server.http.addresses import invite_origin
from speedcards.server.http.problem import Problem
from speedcards.server.http.site import SITE
from speedcards.server.pages.forms import read_form
from speedcards.server.pages.tables import table_path
from speedcards.sprint.challenge import BadChallenge, Challenge, read_challenge, write_challenge
from speedcards.sprint.histories import challenge_in, challenger_in
from speedcards.sprint.summary import Past, summarise
from speedcards.sprint.tables import sprint_table
from speedcards.store.sprints import best_run, past_before
from speedcards.wording import gettext

routes = web.RouteTableDef()


@routes.post("/sprint")
async def open_sprint(request: web.Request) -> web.Response:
    """Open a table. The field `challenge` may hold the code from a challenge link."""
    site = request.app[SITE]
    guest, address = await site.guest_of(request), site.address_of(request)
    code = (await read_form(request)).get("challenge")
    table = sprint_table(guest.id, guest.name, None if code is None else _challenge(code))
    await site.quotas.use_identity(address, guest.id)
    await site.quotas.open_table(address)
    return site.redirect(request, table_path(await site.router.open(*table)))


@routes.get("/sprint/best.json")
async def best(request: web.Request) -> web.Response:
    """The clock at each play of the visitor's best sprint, or null."""
    site = request.app[SITE]
    run = await site.database.read(best_run, (await site.guest_of(request)).id)
    return _json(run and run.plays_ms)


@routes.get("/m/{id}/sprint.json")
async def summary(request: web.Request) -> web.Response:
    """A sprint's summary and challenge code. Only its runner is told how it compares."""
    site, record_id = request.app[SITE], request.match_info["id"]
    guest = await site.guest_of(request)
    record = await site.records.find(record_id, guest.id)
    if not (record and (challenge := challenge_in(record.history))):
        raise web.HTTPNotFound
    if past := await site.database.read(past_before, guest.id, record_id):
        end = record.history.rounds[-1].end
        counts = end is not None and end.best_time_ms is not None
        told = summarise(challenge.run, counts, past, challenger_in(record.history))
    else:
        told = summarise(challenge.run, False, Past())
    return _json({"summary": told, "challenge": write_challenge(challenge)})


@routes.get("/challenge")
@routes.get("/challenge/{code}")
async def challenge_page(request: web.Request) -> web.Response:
    """This opens no table, so a chat app's preview of the link does no harm."""
    site, code = request.app[SITE], request.match_info.get("code", "")
    origin = invite_origin(request, site.config)
    return site.page(
        request, "sprint/challenge.html", challenge=_challenge(code), code=code, origin=origin
    )


def _challenge(code: str) -> Challenge:
    try:
        return read_challenge(code)
    except BadChallenge as error:
        title = gettext("This challenge link cannot be opened")
        raise Problem(400, title, gettext(str(error))) from None


def _json(value: object) -> web.Response:
    return web.Response(body=msgspec.json.encode(value), content_type="application/json")
