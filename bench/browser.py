"""Times the start of `speed`, and visits and presses in Chromium, for the server and for the
static site. Fails on a missed target."""

import argparse
import asyncio
import json
import os
import re
import sys
import time
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import aiohttp
from playwright.async_api import async_playwright

from bench import browser_site
from tests.browser.chromium import launch
from tests.browser.visitor import Visitor
from tests.browser.world import PHONE, World
from tests.static_site.building import build
from tests.static_site.file_server import FileServer

SPEED = Path(sys.executable).with_name("speed")
CPU_SLOWDOWN = 4
PREFS = {"sound": True, "fastForward": True}
FINGER_DOWN, BETWEEN_TAPS = 0.06, 0.25
# An urgent task posted from an animation frame runs once that frame is handed on to be drawn.
TIME_PRESSES = """() => {
  window.presses = [];
  addEventListener("pointerup", ({ timeStamp, target }) => requestAnimationFrame(() => {
    const note = () => presses.push(performance.now() - timeStamp);
    if (target.matches(".slot")) scheduler.postTask(note, { priority: "user-blocking" });
  }));
  performance.mark("measuring");
}"""
# The least that a page can do about a tap, to show how much of a press is the machine's.
BARE_PAGE = """<meta name="viewport" content="width=device-width">
<div class="slot" style="width: 120px; height: 170px; background: red; touch-action: none"
  onpointerup="this.animate({ translate: ['0 0', '0 300px'] }, 190)"></div>"""
BARE_PRESSES = 20
# A browser with tabs fetches these by itself, and the headless one does not.
FETCH_ICONS = """async () => {
  const get = async (url) => (await fetch(url)).text();
  await get(document.querySelector("[rel=icon]").href);
  const { href } = document.querySelector("[rel=manifest]");
  await get(new URL(JSON.parse(await get(href)).icons[0].src, href));
}"""

# A name, what was measured, and the most that it may be.
Figure = tuple[str, float, float | None]


async def start(data_dir: str) -> float:
    """Seconds from running `speed` until its home page has arrived."""
    began = time.monotonic()
    speed = await asyncio.create_subprocess_exec(
        *(SPEED, "--port", "0", "--data-dir", data_dir),
        stdout=asyncio.subprocess.PIPE,
        env=os.environ | {"BROWSER": "true"},
    )
    try:
        url = re.search(r"http://\S+", (await speed.stdout.readline()).decode())[0]
        async with aiohttp.request("GET", url, raise_for_status=True) as response:
            await response.read()
        return time.monotonic() - began
    finally:
        speed.terminate()
        await speed.wait()


async def starts() -> tuple[float, float]:
    """The first start, which makes the database, and a later one."""
    with TemporaryDirectory() as data_dir:
        return await start(data_dir), await start(data_dir)


async def visit(visitor: Visitor) -> tuple[float, float]:
    """Seconds from pressing Play to live play, and kilobytes received from the start until then."""
    page, sizes = visitor.page, []
    devtools = await page.context.new_cdp_session(page)
    devtools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    await devtools.send("Network.enable")
    visitor.received.clear()
    await page.goto("/", wait_until="networkidle")
    await page.evaluate(FETCH_ICONS)
    pressed = time.monotonic()
    await visitor.button("Play").tap()
    await visitor.phase("playing")
    seconds = time.monotonic() - pressed
    await devtools.detach()
    return seconds, (sum(sizes) + len("".join(visitor.received))) / 1000


async def visits(world: World) -> tuple[float, float, float]:
    """The seconds of a first visit, its kilobytes, and those of a second."""
    visitor = await world.visitor(PHONE, touch=True, new_player=True, prefs=PREFS)
    (seconds, first), (_, later) = await visit(visitor), await visit(visitor)
    await visitor.page.close()
    return seconds, first, later


async def tap(visitor: Visitor, finger: dict) -> None:
    await visitor.touch("Start", finger)
    await asyncio.sleep(FINGER_DOWN)
    await visitor.touch("End")
    await asyncio.sleep(BETWEEN_TAPS)


async def slow_down(visitor: Visitor) -> None:
    devtools = await visitor.page.context.new_cdp_session(visitor.page)
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})


async def bare_presses(world: World) -> list[float]:
    visitor = await world.visitor(PHONE, touch=True)
    await visitor.page.set_content(BARE_PAGE)
    await slow_down(visitor)
    await visitor.page.evaluate(TIME_PRESSES)
    for _ in range(BARE_PRESSES):
        await tap(visitor, {"x": 60, "y": 80})
    presses = await visitor.page.evaluate("presses")
    await visitor.page.close()
    return presses


async def slow_round(visitor: Visitor, home: str) -> tuple[list[float], float]:
    """Milliseconds from each press to its first frame, and of the longest task from the deal on."""
    page, browser = visitor.page, visitor.page.context.browser
    await page.goto(home)
    await visitor.press("Play")
    await visitor.phase("playing")
    fingers = [await visitor.finger(slot) for slot in range(5)]
    await slow_down(visitor)
    await browser.start_tracing(page=page, categories=["toplevel", "blink.user_timing"])
    await page.evaluate(TIME_PRESSES)

    await page.evaluate("document.querySelector('[data-action=restart]').click()")
    await visitor.phase("countdown")
    await visitor.play_out(lambda slot: tap(visitor, fingers[slot]))
    await page.wait_for_function("() => document.querySelector('.sheet-actions:enabled')")
    trace = json.loads(await browser.stop_tracing())["traceEvents"]
    presses = await page.evaluate("presses")
    await page.close()
    return presses, longest_task(trace)


def longest_task(trace: list[dict]) -> float:
    """On the page's main thread, which is the one that made the mark."""
    [mark] = [event for event in trace if event["name"] == "measuring"]
    thread = [e for e in trace if (e["pid"], e["tid"]) == (mark["pid"], mark["tid"])]
    return max(event.get("dur", 0) for event in thread if event["ts"] > mark["ts"]) / 1000


async def server_round(world: World) -> tuple[list[float], float]:
    return await slow_round(await world.visitor(PHONE, touch=True, prefs=PREFS), "/")


async def measure_site(world: World, folder: Path, runs: int, rounds: int) -> list[Figure]:
    """The site and the server take turns, so that a busy moment falls on both alike."""
    files, phone = FileServer(folder), await browser_site.new_phone(world.browser, PREFS)
    first = await browser_site.first_visit(phone, files)
    regular = await browser_site.new_phone(world.browser, PREFS)
    await browser_site.seconds_to_play(regular, world.url, "load")
    waits = {"networkidle": [], "load": []}
    presses, server_presses = [], []
    for _ in range(runs):
        for moment, ratios in waits.items():
            own = await browser_site.seconds_to_play(phone, files.url, moment)
            ratios.append(own / await browser_site.seconds_to_play(regular, world.url, moment))
        presses += (await slow_round(Visitor(await phone.new_page()), files.url))[0]
        server_presses += (await server_round(world))[0]
    memory = await browser_site.memory_over(rounds, phone, files.url)
    await phone.close()
    await regular.close()
    files.stop()
    return [
        ("Site: before the home page shows, KB", first.home_kb, 100),
        ("Site: runtime, MB", first.runtime_mb, 6),
        ("Site: first visit, Play to live play, s", first.seconds, None),
        ("Site over server: later Play to live play", median(waits["networkidle"]), 1.25),
        ("The same, pressed the moment that the page loads", median(waits["load"]), None),
        ("Site over server: press to first frame", median(presses) / median(server_presses), 1.1),
        *(
            (f"Site after {number} rounds: {name}", value, None)
            for number, measured in memory.items()
            for name, value in measured.items()
        ),
    ]


async def measure(runs: int, site: Path, site_rounds: int) -> list[Figure]:
    first_starts, later_starts = zip(*[await starts() for _ in range(runs)], strict=True)
    async with async_playwright() as playwright:
        world = World(await launch(playwright))
        await world.start()
        waits, firsts, laters = zip(*[await visits(world) for _ in range(runs)], strict=True)
        rounds, tasks = zip(*[await server_round(world) for _ in range(runs)], strict=True)
        bare = [ms for _ in range(runs) for ms in await bare_presses(world)]
        site_figures = await measure_site(world, site, runs, site_rounds)
        await world.stop()
    presses = [ms for each in rounds for ms in each]
    return [
        ("Press to first frame, median, ms", median(presses), None),
        (f"Press to first frame, p95 of {len(presses)}, ms", quantiles(presses, n=20)[-1], 32),
        ("The same on a bare page, median, ms", median(bare), None),
        ("The same on a bare page, p95, ms", quantiles(bare, n=20)[-1], None),
        ("Longest task of any round, ms", max(tasks), 50),
        ("First visit to live play, KB", max(firsts), 100),
        ("Later visit to live play, KB", max(laters), None),
        ("Play to live play, median, s", median(waits), 4),
        ("`speed` to its first page, first start, median, s", median(first_starts), 1),
        ("`speed` to its first page, later start, median, s", median(later_starts), 1),
        *site_figures,
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--site-rounds", type=int, default=50)
    arguments, missed = parser.parse_args(), False
    with TemporaryDirectory() as folder:
        figures = asyncio.run(measure(arguments.runs, build(Path(folder)), arguments.site_rounds))
    for name, value, target in figures:
        verdict = f"{'met' if value <= target else 'MISSED'} ({target})" if target else ""
        missed |= "MISSED" in verdict
        print(f"{name:52}{value:7.2f}  {verdict}")
    sys.exit(missed)


if __name__ == "__main__":
    main()
