"""`speed arena`. Its heavy imports wait until it runs, so that other commands start quickly."""

import json
import sys
from contextlib import redirect_stdout
from pathlib import Path
from random import Random, randrange
from typing import Annotated

import typer
from typer import Argument, Option

from speedcards.engine.games import ALL_GAMES, DEFAULT_GAME
from speedcards.failing import fail

BOT_HELP = "level1 to level8, masher, or module:Class from the current folder."
RULE_HELP = "A house rule, such as doubles, no-stacking or handicap=N. Repeat for more."


def arena(
    a: Annotated[str, Argument(help=f"The bot in seat 0: {BOT_HELP}")],
    b: Annotated[str, Argument(help="The bot in seat 1.")],
    rounds: Annotated[int, Option(help="How many rounds to play.")] = 1000,
    seed: Annotated[
        int | None, Option(help="The same seed gives the same result.", show_default="a new one")
    ] = None,
    game: Annotated[str, Option(metavar="|".join(ALL_GAMES), help="The game.")] = DEFAULT_GAME,
    rule: Annotated[
        list[str] | None,
        Option(metavar="NAME", help=RULE_HELP),
    ] = None,
    rtt: Annotated[str, Option(metavar="MS,MS", help="Each seat's round trip.")] = "0,0",
    jitter: Annotated[
        str, Option(metavar="MS,MS", help="Each seat's most extra delay, each way.")
    ] = "0,0",
    equalise: Annotated[bool, Option(help="Even out the two round trips.")] = True,
    save: Annotated[
        Path | None, Option(metavar="DIR", help="Write a record file for each round there.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Play two bots against each other on a simulated clock."""
    from speedcards.arena import report
    from speedcards.arena.contest import Contest, named
    from speedcards.arena.options import parse_links, parse_rules
    from speedcards.arena.saving import saved
    from speedcards.arena.tally import Tally
    from speedcards.arena.workers import RoundFailed, play_rounds

    seed = randrange(1_000_000) if seed is None else seed
    bots = (named(a), named(b))
    try:
        if rounds < 1:
            raise ValueError(f"--rounds must be at least 1, not {rounds}")
        rules = parse_rules(game, rule or ())
        contest = Contest(bots, seed, rules, parse_links(rtt, jitter), equalise)
        # Find a misnamed bot now, not in every worker. Importing one may print.
        with redirect_stdout(sys.stderr):
            for make in bots:
                make(Random())
    except ValueError as error:
        fail("speed arena", str(error), status=2)

    reports = play_rounds(contest, rounds)
    if save:
        reports = saved(reports, save, (a, b), seed)
    try:
        tally = Tally.of(report.with_progress(reports, rounds))
    except OSError as error:
        if not save:
            raise
        fail("speed arena", f"cannot save records in {str(save)!r}: {error.strerror}", status=1)
    except RoundFailed as failure:
        typer.echo(failure.trace, err=True)
        again = f"--seed {seed} --rounds {failure.number}"
        fail(
            "speed arena",
            f"round {failure.number} failed; to see it again, run with {again}",
            status=1,
        )

    if as_json:
        typer.echo(json.dumps(report.as_json((a, b), seed, tally)))
    else:
        report.print_result((a, b), seed, tally)
