"""Puts the static site together."""

import json
from base64 import b64encode
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from speedcards.server.http.assets import WEB_FOLDER, Assets
from speedcards.static_site.archives import Files, files_under, pack
from speedcards.static_site.cache import fingerprint
from speedcards.static_site.home_page import modules_in, render_home, with_shell
from speedcards.static_site.licences import licence_text
from speedcards.static_site.output import own_files, write_site
from speedcards.static_site.packages import TOOLS, fetch_packages
from speedcards.static_site.programs import node_program, run
from speedcards.static_site.runtime import runtime_files

STEPS = FETCHING, COMPILING, BUNDLING, COMPRESSING, WRITING = (
    "Fetching Pyodide",
    "Compiling the game for it",
    "Bundling the scripts",
    "Compressing the runtime",
    "Writing the site",
)


def build_site(
    folder: Path,
    cache: Path,
    server_url: str | None = None,
    on_step: Callable[[str], None] = lambda _: None,
) -> int:
    """Write the site, and return its runtime's size in bytes. Raises CannotBuild or OSError."""
    # Both are checked first, so that nobody waits for a refusal.
    own_files(folder)
    node_program("node")
    on_step(FETCHING)
    packages = fetch_packages(cache)
    on_step(COMPILING)
    groups = runtime_files(packages, cache)
    on_step(BUNDLING)
    scripts = _bundle(packages, modules_in(render_home("static", server_url)))
    groups["pages"] = {"page-modules.js": scripts["page-modules.js"]}
    on_step(COMPRESSING)
    packed = {name: pack(name, files, cache) for name, files in groups.items()}
    archives = {f"runtime/{name}-{fingerprint(data)}.xz": data for name, data in packed.items()}
    on_step(WRITING)
    write_site(_site_files(archives, scripts, licence_text(packages), server_url), folder)
    return sum(map(len, archives.values()))


def _site_files(archives: Files, scripts: Files, licences: str, server_url: str | None) -> Files:
    """Every file's name changes with its contents, apart from the two that lead to the rest."""
    assets = _assets() | {"worker.js": scripts["worker.js"], "licences.txt": licences.encode()}
    service_worker = (WEB_FOLDER / "site" / "service-worker.js").read_text("utf-8")
    version = fingerprint(
        repr([*archives, *assets, server_url, service_worker]).encode(),
        *assets.values(),
        scripts["shell.js"],
    )
    root = f"static/{version}"
    files = {**archives, **{f"{root}/{name}": data for name, data in assets.items()}}
    build = {
        "version": version,
        "assets": root,
        "archives": [{"url": name, "bytes": len(data)} for name, data in archives.items()],
        "serverUrl": server_url or "",
    }
    home = with_shell(render_home(root, server_url), scripts["shell.js"].decode(), build)
    offline = {"version": version, "files": {name: _integrity(files[name]) for name in files}}
    return files | {
        "index.html": home.encode(),
        "service-worker.js": f"const SITE = {json.dumps(offline)};\n\n{service_worker}".encode(),
    }


def _assets() -> dict[str, bytes]:
    """The server's styles and drawings. Its scripts are bundled instead."""
    assets = {name: data for name, data in Assets().files.items() if not name.startswith("js/")}
    # Only a link preview uses this, and that needs the site's full address.
    del assets["art/preview.png"]
    manifest = json.loads(assets["app.webmanifest"]) | {"start_url": "../../", "scope": "../../"}
    # Without an id, the app is known by its start, so that two on one host stay apart.
    del manifest["id"]
    return assets | {"app.webmanifest": json.dumps(manifest).encode()}


def _bundle(packages: Path, home_modules: list[str]) -> Files:
    with TemporaryDirectory(prefix="speed-site-") as output:
        command = node_program("node"), TOOLS / "bundle.js", packages, WEB_FOLDER, output
        run(*command, *home_modules, cwd=packages, failure="the scripts could not be bundled.")
        return files_under(Path(output))


def _integrity(data: bytes) -> str:
    return f"sha256-{b64encode(sha256(data).digest()).decode()}"
