"""Loads the real `speed serve`, with its usual limits, and exits with 1 if a target is missed."""

import argparse
import asyncio
import os
import re
import sys
import zlib
from collections.abc import Awaitable, Callable
from random import Random
from statistics import median, quantiles
from time import perf_counter

from bench.party.people import BigScreen, Partygoer, Player, Room, Visitor
from bench.server import processes

PLAYERS = 64
# The first deal and its countdown are left out of the time from play to answer.
WARM_UP = 5
# Tells zlib to read either gzip or deflate.
ANY_HEADER = 47
SEATING_TARGET, P99_TARGET = 1.0, 2.0


async def with_a_party(room: Room) -> None:
    host = Visitor(room)
    path = (await host.post("/parties", 303)).headers["Location"]
    page = zlib.decompress((await host.get(path)).body, wbits=ANY_HEADER)
    code = re.search(rb"data-invite-code>([^<]+)", page)[1].decode()
    await BigScreen(room).open(path)
    players = [Partygoer(room) for _ in range(PLAYERS)]
    await asyncio.gather(*(each.come_in(code, f"Player {n}") for n, each in enumerate(players)))
    for player in players:
        player.free_at = perf_counter()
    await host.post(path, 204, do="start", format="arena", minutes=60)


async def without_one(room: Room) -> None:
    for _ in range(PLAYERS // 2):
        pair = Player(room), Player(room)
        path = (await pair[0].post("/tables", 303, kind="friend")).headers["Location"]
        for player in pair:
            await player.sit(path)


async def run(set_up: Callable[[Room], Awaitable[None]], seconds: float, seed: int) -> Room:
    with processes.speed("--public-url", "http://party.test") as server:
        room = Room(server.port, Random(seed))
        await set_up(room)
        await asyncio.sleep(WARM_UP)
        room.waits.clear()
        await asyncio.sleep(seconds)
        await room.close()
    return room


def p99_ms(rooms: list[Room]) -> float:
    return 1000 * quantiles([wait for room in rooms for wait in room.waits], n=100)[-1]


def seating_times(room: Room) -> list[float]:
    """For each pair in turn, from when the later of them was free until both were at the table."""
    pairs = [pair for pair in room.seatings.values() if len(pair) == 2]
    return [max(seated for _, seated in pair) - max(free for free, _ in pair) for pair in pairs]


async def main(seconds: float, runs: int) -> bool:
    parties, plain = [], []
    for seed in range(runs):
        parties.append(await run(with_a_party, seconds, seed))
        plain.append(await run(without_one, seconds, seed))
    refusals = [refusal for room in parties + plain for refusal in room.refusals]
    at_start = [time for room in parties for time in seating_times(room)[: PLAYERS // 2]]
    later = [time for room in parties for time in seating_times(room)[PLAYERS // 2 :]]
    if not later:
        sys.exit("No match ended. Give it more --seconds.")
    ratio = p99_ms(parties) / p99_ms(plain)
    print(f"Refused or dropped: {len(refusals)} (target 0)", *sorted(set(refusals)))
    for label, times in (("all at once at the start", at_start), ("after a match", later)):
        figures = f"median {median(times):.2f} s, worst {max(times):.2f} s"
        print(f"Seating {len(times)} pairs {label}: {figures} (target {SEATING_TARGET} s)")
    for label, rooms in (("with a party", parties), ("without", plain)):
        plays = sum(len(room.waits) for room in rooms)
        print(f"p99 from play to answer {label}: {p99_ms(rooms):.1f} ms, of {plays} plays")
    print(f"Ratio: {ratio:.2f} (target {P99_TARGET})")
    return not refusals and max(at_start + later) <= SEATING_TARGET and ratio <= P99_TARGET


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="bench.party", description=__doc__)
    parser.add_argument("--seconds", type=float, default=90, help="the length of each run")
    parser.add_argument("--runs", type=int, default=2, help="how many of each kind, in rotation")
    options = parser.parse_args()
    os.sched_setaffinity(0, {processes.LOAD_CORE})
    sys.exit(not asyncio.run(main(options.seconds, options.runs)))
