"""What request handlers share."""

from collections.abc import Callable
from datetime import UTC, datetime
from random import Random

import jinja2
from aiohttp import web

from speedcards.records.replay import Replay
from speedcards.server.config import Config
from speedcards.server.hosting.local_router import LocalRouter
from speedcards.server.hosting.node import Node
from speedcards.server.hosting.router import Router
from speedcards.server.http import identity
from speedcards.server.http.addresses import client_address, request_origin
from speedcards.server.http.assets import Assets
from speedcards.server.http.heavy_work import HeavyWork
from speedcards.server.http.languages import chosen_language
from speedcards.server.limits.quotas import Quotas
from speedcards.server.pages.templates import load_templates
from speedcards.server.parties.runner import PartyRunner
from speedcards.server.sockets.headcount import Headcount
from speedcards.store.database import Database
from speedcards.store.guests import Guest, find_guest
from speedcards.store.party_guests import current_party
from speedcards.store.records import Records
from speedcards.store.unfinished import UnfinishedGame, unfinished_games


class Site:
    # Read from the database as the server starts.
    daily_secret: bytes

    def __init__(
        self,
        config: Config,
        make_rng: Callable[[], Random],
        database: Database | None = None,
        templates: jinja2.Environment | None = None,
    ) -> None:
        self.config = config
        self.database = database or Database(
            config.data_dir, config.database_url, bool(config.redis_url), config.timings
        )
        self.records = Records(self.database, lambda: self.now())
        self.node = Node(config, self.database, self.now, make_rng)
        self.router = _make_router(self.node)
        self.parties = PartyRunner(self.router)
        self.quotas = Quotas(config.limits, self.router.quota_store)
        self.headcount = Headcount(self.router.quota_store)
        self.heavy_work = HeavyWork(self.address_of, self.node.vitals)
        # The latest that were shown, by a digest of the match. Only the heavy work uses them.
        self.replays: dict[bytes, Replay] = {}
        self.assets = Assets()
        self._templates = templates or load_templates(self.assets)

    def now(self) -> datetime:
        return datetime.now(UTC)

    async def guest_of(self, request: web.Request) -> Guest:
        """The guest who sent the request. One without a cookie is new; `remember` sets theirs."""
        token_hash = identity.identity_of(identity.token_for(request))
        return await self.database.read(find_guest, token_hash)

    async def unfinished_games(self, guest: str) -> list[UnfinishedGame]:
        """A guest's unfinished games, on whichever server they are."""
        journal = self.router.registry.journal
        # Save first, or a game that they ended a moment ago would still be listed.
        if journal.keeps_up:
            await journal.flush()
        return await self.database.read(unfinished_games, guest)

    async def current_party_path(self, guest: str) -> str | None:
        """The address of the party that the guest is at this evening, if any."""
        since = self.now().timestamp() - self.config.timings.party_evening
        party = await self.database.read(current_party, guest, since)
        return party and f"/p/{party}"

    def address_of(self, request: web.Request) -> str:
        return client_address(request, self.config)

    def remember(self, request: web.Request, response: web.StreamResponse) -> None:
        secure = request_origin(request, self.config).startswith("https:")
        identity.remember(response, identity.token_for(request), secure)

    def render(
        self, request: web.Request, template: str, status: int = 200, **values: object
    ) -> web.Response:
        html = self._templates.get_template(template).render(
            values,
            answers_form=request.method == "POST",
            own_address=request.raw_path,
            chose_language=chosen_language(request) is not None,
        )
        response = web.Response(text=html, status=status, content_type="text/html")
        response.enable_compression()
        return response

    def page(
        self, request: web.Request, template: str, status: int = 200, **values: object
    ) -> web.Response:
        """A rendered page, which also gives the visitor an identity or renews theirs."""
        response = self.render(request, template, status, **values)
        self.remember(request, response)
        return response

    def redirect(self, request: web.Request, path: str) -> web.Response:
        """Answer a form by sending the visitor to this page."""
        response = web.Response(status=303, headers={"Location": path})
        self.remember(request, response)
        return response


def _make_router(node: Node) -> Router:
    if not node.config.redis_url:
        return LocalRouter(node)
    # Imported here, since only a cluster installs the Redis client.
    from speedcards.server.cluster.router import ClusterRouter

    return ClusterRouter(node, node.config.redis_url)


SITE = web.AppKey("site", Site)
