"""index.html: a new player's home page, as the app renders it, with the site's shell inside."""

import asyncio
import json
import re
from collections.abc import Mapping

from speedcards.in_browser.database import MemoryDatabase
from speedcards.in_browser.host import Host
from speedcards.in_browser.templates import site_templates

_MODULE = re.compile(r'<script type="module" src="[^"]*/js/([^"]+)">')


def render_home(assets_root: str, server_url: str | None) -> str:
    return asyncio.run(_render(assets_root, server_url))


def modules_in(page: str) -> list[str]:
    return _MODULE.findall(page)


def with_shell(page: str, shell: str, build: Mapping[str, object]) -> str:
    """The shell is inline, so that Play works from the moment that it shows."""
    # The shell runs a page's modules itself. With this type, the browser leaves them alone.
    page = page.replace('<script type="module"', '<script type="page-module"')
    facts = json.dumps(build).replace("<", "\\u003c")
    scripts = (
        f'<script type="application/json" id="build">{facts}</script>\n'
        f'<script type="module">{shell}</script>\n'
    )
    return page.replace("</head>", f"{scripts}</head>", 1)


async def _render(assets_root: str, server_url: str | None) -> str:
    host = await Host.start(site_templates(assets_root, server_url), MemoryDatabase())
    try:
        return (await host.request("GET", "/", {})).body.decode()
    finally:
        await host.stop()
