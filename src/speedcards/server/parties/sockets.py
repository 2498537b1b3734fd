"""Admits a socket that wants to follow a party."""

from contextlib import suppress
from functools import partial

from aiohttp import web

from speedcards.party.commands import Arrive
from speedcards.protocol.wire import ProtocolError
from speedcards.server.hosting.router import Accept
from speedcards.server.http.problem import Unavailable
from speedcards.server.http.site import SITE
from speedcards.server.parties.runner import NoSuchParty
from speedcards.store.parties import StoredParty
from speedcards.wording import translatable

# A party that was used within this many seconds is not written just to note another visit.
JUST_USED = 60


async def follow_party(request: web.Request, guest: str) -> Accept:
    """Raises ProtocolError if there is no such party, or no room for another page.

    A player's page at their own table asks with `playing=true` to be spared other people's news.
    """
    site, party_id = request.app[SITE], request.match_info["party"]
    followers = site.parties.followers
    if not site.router.registry.term.active:
        raise Unavailable
    if len(followers.of(party_id)) >= site.config.limits.connections_per_party:
        raise ProtocolError(
            "busy", translatable("This party has all the open pages that it can take.")
        )
    stored = await site.parties.find(party_id)
    if stored and _arrival_matters(stored, guest, site.now().timestamp()):
        with suppress(NoSuchParty):
            await site.parties.submit(party_id, guest, Arrive())
        stored = await site.parties.find(party_id)
    if stored is None:
        raise ProtocolError("no_table", translatable("There is no such party."))
    playing = request.query.get("playing") == "true"
    return partial(followers.add, stored, guest, playing)


def _arrival_matters(stored: StoredParty, guest: str, now: float) -> bool:
    member = stored.party.roster.of_guest(guest)
    return now - stored.stepped_at > JUST_USED or bool(member and member.status == "absent")
