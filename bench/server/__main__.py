"""Loads the real server on loopback, and exits with 1 if it misses a target."""

import argparse
import gc
import os
import resource
import sys
from pathlib import Path

import uvloop

from bench.server import processes, trials
from bench.server.cluster import cluster

TRIALS = {
    trials.compare: {"tables": 1000, "runs": 5, "seconds": 12},
    trials.scale: {"tables": 3000, "runs": 1, "seconds": 37},
    trials.soak: {"tables": 1000, "seconds": 900},
    trials.flood: {"tables": 6000, "seconds": 72},
    cluster: {"tables": 1000, "seconds": 20},
}


def checkout(text: str) -> Path:
    """The `speed` command of another checkout."""
    command = Path(text).resolve() / ".venv" / "bin" / "speed"
    if not command.exists():
        raise argparse.ArgumentTypeError(f"there is no {command}; run ./play --help there first")
    return command


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.server", description=__doc__)
    choices = parser.add_subparsers(title="trials", description="The default is compare.")
    for trial, sizes in TRIALS.items():
        choice = choices.add_parser(trial.__name__, help=trial.__doc__)
        choice.set_defaults(trial=trial)
        for name, size in sizes.items():
            choice.add_argument(f"--{name}", type=int, default=size, help=f"default: {size}")
        if trial is trials.compare:
            purpose = "another checkout of Speed, with its own .venv, to compare with"
            choice.add_argument("--baseline", type=checkout, metavar="DIR", help=purpose)
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("--") and arguments[0] != "--help"):
        arguments.insert(0, "compare")
    options = vars(parser.parse_args(arguments))
    if processes.LOAD_CORE == processes.SERVER_CORE:
        parser.error("this needs two cores")

    os.sched_setaffinity(0, {processes.LOAD_CORE})
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    # A pause of the load's own would be taken for the server's.
    gc.disable()
    sys.exit(0 if uvloop.run(options.pop("trial")(**options)) else 1)


main()
