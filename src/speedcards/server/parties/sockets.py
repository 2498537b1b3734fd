"""Admits a socket that wants to follow a party."""

from functools import partial

from speedcards.party.commands import Arrive
from speedcards.protocol.wire import ProtocolError
from speedcards.server.hosting.router import Accept
from speedcards.server.http.site import Site
from speedcards.server.parties.runner import NoSuchParty


async def follow_party(site: Site, party_id: str, guest: str) -> Accept:
    """Raises ProtocolError if there is no such party, or no room for another onlooker."""
    followers = site.parties.followers
    if len(followers.of(party_id)) >= site.config.limits.connections_per_party:
        raise ProtocolError("busy", "This party has all the open pages that it can take.")
    try:
        await site.parties.submit(party_id, guest, Arrive())
    except NoSuchParty:
        raise ProtocolError("no_table", "There is no such party.") from None
    return partial(followers.add, party_id, guest, site.config)
