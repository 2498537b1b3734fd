"""Every wait and time-out that a test or a simulation may want to change."""

from dataclasses import dataclass, field

from speedcards.engine.moves import Step


def _step_warnings() -> dict[Step, float]:
    return {
        "start": 2.4,
        "flip": 0.8,
        "open_slap": 0.7,
        "close_slap": 3.0,
        "gather": 1.2,
        "lay_out": 2.5,
    }


@dataclass(slots=True)
class Timings:
    """Durations are in seconds. All the parts of one server share one of these."""

    # In a round.

    countdown: float = 2.4
    quick_countdown: float = 1.0
    # How long each step is announced before it is taken. A round's first has the countdown instead.
    step_warnings: dict[Step, float] = field(default_factory=_step_warnings)
    # The same for a step that follows one of its own kind, as when a flip leaves both stuck.
    repeat_warning: float = 0.4
    # A player who could move but has not is nudged, and later the table moves for them.
    nudge_after: float = 4.0
    force_after: float = 10.0
    # A move that the opponent made impossible within this time lost a race. It covers the grace
    # for misses and a slow round trip.
    race_window: float = 1.0

    # At a table.

    # How long the table waits for a player who is away, before they forfeit.
    absence: float = 60.0
    rated_absence: float = 20.0
    # A rated match deals its next round after this, or whoever is behind could hold it up for ever.
    rated_break: float = 20.0
    # After a server's restart or fault, nobody counts as absent for this long.
    time_to_return: float = 10.0
    # A result waits this long to be stored, and is then announced as not yet saved.
    storing_wait: float = 1.0
    # Two strangers who were just matched both arrive within this, or their table is called off.
    quick_match_arrival: float = 10.0
    # A table with nobody at it closes after this. It allows for a host who leaves to send the link.
    unattended_life: float = 30 * 60.0
