"""A figure over a guest's matches, laid out as a line chart."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

# The ends of the scale are multiples of this, which suits ratings and milliseconds alike.
STEP = 50


@dataclass(frozen=True, slots=True)
class Point:
    when: datetime
    value: int
    # From 0 to 100, from the top left.
    x: float
    y: float


@dataclass(frozen=True, slots=True)
class Trend:
    points: list[Point]
    low: int
    high: int


def trend_of(readings: Sequence[tuple[datetime, int]]) -> Trend | None:
    """Space the readings evenly, oldest first. Returns None if there are fewer than two."""
    if len(readings) < 2:
        return None
    values = [value for _, value in readings]
    low, high = min(values) // STEP * STEP, (max(values) // STEP + 1) * STEP
    across, down = 100 / (len(readings) - 1), 100 / (high - low)
    points = [
        Point(when, value, round(index * across, 1), round((high - value) * down, 1))
        for index, (when, value) in enumerate(readings)
    ]
    return Trend(points, low, high)
