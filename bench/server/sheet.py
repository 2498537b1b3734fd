"""Prints readings as they come, and figures against their targets."""

from collections import Counter
from collections.abc import Callable

from bench.server.meter import Reading

LABEL_WIDTH = 22
COLUMNS: dict[str, Callable[[Reading], str]] = {
    "tables": lambda reading: f"{reading.tables}",
    "opened": lambda reading: f"{reading.tally.opened}",
    "refused": lambda reading: f"{reading.tally.turned_away}",
    "plays/s": lambda reading: f"{reading.plays_a_second:.0f}",
    "rounds": lambda reading: f"{reading.tally.rounds}",
    "µs/play": lambda reading: f"{reading.cpu_us_a_play:.1f}",
    "p50 ms": lambda reading: f"{reading.wait_ms(0.5):.2f}",
    "p99 ms": lambda reading: f"{reading.p99_ms:.2f}",
    "MB": lambda reading: f"{reading.resident / 1e6:.1f}",
    "KB/conn": lambda reading: f"{reading.kb_a_connection:.1f}",
    "server": lambda reading: f"{reading.server_cpu / reading.seconds:.0%}",
    "load": lambda reading: f"{reading.load_cpu / reading.seconds:.0%}",
    "faults": lambda reading: f"{len(reading.tally.faults)}",
}


class Sheet:
    def __init__(self) -> None:
        # Whether every target was met, and every run was sound.
        self.passed = True
        print(" " * LABEL_WIDTH + "".join(f"{name:>8}" for name in COLUMNS))

    def add(self, label: str, reading: Reading) -> None:
        cells = "".join(f"{show(reading):>8}" for show in COLUMNS.values())
        print(f"{label:<{LABEL_WIDTH}}{cells}", flush=True)
        for fault, count in Counter(reading.tally.faults).items():
            self.fail(f"{count} times: {fault}")

    def fail(self, why: str) -> None:
        print(f"  ! {why}")
        self.passed = False

    def compare(self, figure: str, value: float, base: float, most: float | None) -> None:
        """Print a figure's ratio to its base, and whether that is at most the target, if any."""
        ratio = value / base
        met = most is None or ratio <= most
        verdict = f"{'met' if met else 'MISSED'}: at most {most}" if most else "no target"
        print(f"{figure:<42}{value:8.2f} /{base:8.2f} = {ratio:.2f}  ({verdict})")
        self.passed &= met
