"""What `speed bot` prints."""

from speedcards.engine.sides import other_seat
from speedcards.protocol.events import Snapshot


class Commentary:
    """One line on sitting down, and one for each round, however many snapshots show it."""

    def __init__(self) -> None:
        self._seated = False
        self._last_told = 0

    def __call__(self, snapshot: Snapshot) -> None:
        if not snapshot.seats:
            return
        seat, result = snapshot.seats[0], snapshot.result
        names = [_printable(player.name) if player else "" for player in snapshot.players]
        if not self._seated:
            self._seated = True
            print(
                f"{names[seat]} sits opposite {names[other_seat(seat)]}. Ctrl-C leaves.", flush=True
            )
        if result and snapshot.deal != self._last_told:
            self._last_told = snapshot.deal
            verdict = "nobody wins" if result.winner is None else f"{names[result.winner]} wins"
            won, lost = snapshot.matches_won[seat], snapshot.matches_won[other_seat(seat)]
            print(
                f"Round {snapshot.deal}: {verdict} ({result.reason}) "
                f"in {snapshot.clock_ms / 1000:.1f} s. Matches: {won} won, {lost} lost.",
                flush=True,
            )


def _printable(name: str) -> str:
    return "".join(filter(str.isprintable, name))
