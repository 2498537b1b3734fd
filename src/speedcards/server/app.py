"""Puts the routes together, and starts and stops the tables with the server."""

from collections.abc import AsyncIterator, Callable
from contextlib import closing
from random import Random

import jinja2
from aiohttp import web

from speedcards.engine.cards import TrueRandom
from speedcards.server.access import password, wifi
from speedcards.server.background import Background
from speedcards.server.config import Config
from speedcards.server.http.addresses import OPENED_ADDRESSES
from speedcards.server.http.languages import use_language
from speedcards.server.http.mangled_links import redirect_mangled
from speedcards.server.http.middleware import add_headers, guard
from speedcards.server.http.repeats import answer_repeats
from speedcards.server.http.site import SITE, Site
from speedcards.server.limits.tcp import renew_deadline
from speedcards.server.moderation.visitors import VISITORS, Visitors
from speedcards.server.pages import (
    daily,
    drills,
    home,
    ladder,
    language,
    progress,
    quick,
    replays,
    sprint,
    tables,
    your_data,
)
from speedcards.server.parties import club
from speedcards.server.parties import pages as party_pages
from speedcards.server.sockets import routes as socket_routes
from speedcards.store.daily import daily_secret
from speedcards.store.database import Database

# It has no state, so all tables share it.
_TRUE_RANDOM = TrueRandom()


def create_app(
    config: Config,
    make_rng: Callable[[], Random] = lambda: _TRUE_RANDOM,
    database: Database | None = None,
    templates: jinja2.Environment | None = None,
) -> web.Application:
    """The web app. `make_rng` gives each table the source of its shuffles. Raises StoreError.

    The static site, which runs this app in a browser, brings its own database and templates.
    """
    visitors = Visitors()
    app = web.Application(
        middlewares=[
            use_language,
            guard,
            password.require_password,
            visitors.admit,
            redirect_mangled,
            answer_repeats(),
        ],
        client_max_size=config.limits.form_bytes,
    )
    site = app[SITE] = Site(config, make_rng, database, templates)
    for part in (
        home,
        quick,
        tables,
        replays,
        socket_routes,
        progress,
        daily,
        ladder,
        sprint,
        drills,
        your_data,
        party_pages,
        club,
        language,
    ):
        app.add_routes(part.routes)
    app[VISITORS] = visitors
    app[wifi.WIFI], app[OPENED_ADDRESSES] = wifi.Wifi(), set()
    app.add_routes([*password.routes, *wifi.routes])
    app.router.add_get("/static/{version}/{name:.+}", site.assets.serve)
    app.on_response_prepare.extend([add_headers, renew_deadline])
    app.cleanup_ctx.append(_run_tables)
    app.on_shutdown.append(_shut_down)
    return app


async def _run_tables(app: web.Application) -> AsyncIterator[None]:
    site = app[SITE]
    with closing(site.database), closing(site.heavy_work):
        site.daily_secret = await site.database.write(daily_secret)
        async with site.node.running(), site.router.running():
            background = Background()
            background.start(site.parties.run())
            try:
                yield
            finally:
                await background.stop()


async def _shut_down(app: web.Application) -> None:
    """Release the tables before aiohttp waits for its last requests, so that they move at once."""
    app[SITE].router.shut_down()
