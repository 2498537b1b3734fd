"""A match's page, for a stored record or for an uploaded file."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import date
from hashlib import sha256

import msgspec
from aiohttp import web

from speedcards.engine.games import ALL_GAMES, SOLO_GAMES
from speedcards.engine.sides import SEATS, SOLO_SEAT
from speedcards.records import words
from speedcards.records.errors import BadRecord
from speedcards.records.record import Record, dump
from speedcards.records.replay import Replay, check_showable, replay_of
from speedcards.records.verification import verified
from speedcards.server.http.addresses import invite_origin
from speedcards.server.http.problem import Problem
from speedcards.server.http.site import SITE
from speedcards.server.http.time_zones import zone_of
from speedcards.server.pages.forms import read_file
from speedcards.sprint.challenge import write_challenge
from speedcards.sprint.histories import challenge_in
from speedcards.store.records import Access
from speedcards.table.history import MatchHistory
from speedcards.wording import gettext
from speedcards.wording.formats import format_number

REPLAYS_KEPT = 4
# An uploaded file is nobody's own, and is open to whoever has it.
_NO_ACCESS = Access()

routes = web.RouteTableDef()


@routes.get("/m/{id}")
async def stored_match(request: web.Request) -> web.Response:
    async with _finding(request) as (record, access):
        if record is None:
            return _not_open_yet(request, access)
        try:
            check_showable(record.history)
        except BadRecord:
            advice = gettext("Its record is still in each player's download of their data.")
            raise Problem(422, gettext("That match is too long to show"), advice) from None
        return await _show(request, record, f"{request.path}/record.json", access)


@routes.get("/m/{id}/record.json")
async def download(request: web.Request) -> web.Response:
    async with _finding(request) as (record, access):
        if record is None:
            return _not_open_yet(request, access)
        file = await request.app[SITE].heavy_work.run(lambda: dump(record))
    name = f"{record.history.settings.rules.game}-{record.played_at:%Y-%m-%d-%H%M%S}.json"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return web.Response(body=file, content_type="application/json", headers=headers)


@routes.get("/m")
async def ask_for_file(request: web.Request) -> web.Response:
    return request.app[SITE].page(request, "open-record.html")


@routes.post("/m")
async def open_file(request: web.Request) -> web.Response:
    site = request.app[SITE]
    await site.quotas.open_record_file(site.address_of(request))
    limit = site.config.limits.record_file_bytes
    data = await read_file(request, limit)
    if len(data) > limit:
        size = format_number(limit // 1024, grouped=True)
        refusal = gettext(
            "That file cannot be shown: it is too large: the limit here is {size} KB.", size=size
        )
        return site.page(request, "open-record.html", 413, refusal=refusal)
    async with site.heavy_work.turn(request):
        try:
            record = await site.heavy_work.run(lambda: verified(data))
            check_showable(record.history)
        except BadRecord as error:
            refusal = gettext("That file cannot be shown: {cause}.", cause=error)
            return site.page(request, "open-record.html", 422, refusal=refusal)
        return await _show(request, record, download=None)


@asynccontextmanager
async def _finding(request: web.Request) -> AsyncIterator[tuple[Record | None, Access]]:
    """Take a turn at the heavy work first, so that requests that wait hold no record."""
    site = request.app[SITE]
    await site.quotas.open_replay(site.address_of(request))
    async with site.heavy_work.turn(request):
        yield await _find(request)


async def _find(request: web.Request) -> tuple[Record | None, Access]:
    """The record, or None if it is a daily race that this visitor may not see yet."""
    site = request.app[SITE]
    visitor = await site.guest_of(request)
    record = await site.records.find(request.match_info["id"], visitor.id)
    access = await site.records.access(request.match_info["id"], visitor.id)
    if record is None and not access.embargo:
        raise Problem(
            404, gettext("There is no such replay"), gettext("Check the link, or ask for it again.")
        )
    return record, access


def _not_open_yet(request: web.Request, access: Access) -> web.Response:
    assert access.embargo
    site, zone, (day, opens_at) = request.app[SITE], zone_of(request), access.embargo
    return site.page(
        request,
        "replay-closed.html",
        403,
        day=date.fromisoformat(day),
        today=site.now().astimezone(zone).date(),
        opens_at=opens_at.astimezone(zone),
    )


async def _show(
    request: web.Request, record: Record, download: str | None, access: Access = _NO_ACCESS
) -> web.Response:
    history = record.history
    last = len(history.rounds)
    rounds = {str(number): number for number in range(1, last + 1)} | {"last": last}
    solo = history.settings.rules.game in SOLO_GAMES
    seats = {str(seat): seat for seat in ([SOLO_SEAT] if solo else SEATS)}
    asked, zone = seats.get(request.query.get("seat", "")), zone_of(request)
    own_seat = asked if access.seat is None else access.seat
    challenge = challenge_in(history)
    page = {
        "words": words,
        "record": record,
        "game": gettext(ALL_GAMES[history.settings.rules.game].title),
        "solo": solo,
        "run": challenge and challenge.run,
        "challenge": challenge and write_challenge(challenge),
        "download": download,
        "origin": invite_origin(request, request.app[SITE].config),
        "round_shown": rounds.get(request.query.get("round", ""), 1),
        "own_seat": own_seat,
        "played_as": access.seat,
        "seat_shown": (own_seat or 0) if asked is None else asked,
        "played_at": record.played_at.astimezone(zone) if download else record.played_at,
        "opens_at": access.embargo and access.embargo[1].astimezone(zone),
    }

    def render() -> web.Response:
        replay = (
            _kept_replay(request.app[SITE].replays, history) if download else replay_of(history)
        )
        values = page | replay._asdict()
        return request.app[SITE].page(request, "replay.html", 200, **values)

    return await request.app[SITE].heavy_work.run(render)


def _kept_replay(kept: dict[bytes, Replay], history: MatchHistory) -> Replay:
    """The latest few are kept, since a link that is shared is opened by many people at once."""
    key = sha256(msgspec.json.encode(history)).digest()
    kept[key] = replay = kept.pop(key, None) or replay_of(history)
    if len(kept) > REPLAYS_KEPT:
        del kept[next(iter(kept))]
    return replay
