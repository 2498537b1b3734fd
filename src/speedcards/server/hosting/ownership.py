import asyncio
import secrets
from math import inf
from time import monotonic, time_ns


class OwnershipTerm:
    """One spell in which a server may run tables. The journal knows its tables by `owner`."""

    def __init__(self) -> None:
        # Sorts by age, near enough.
        self.owner = f"{time_ns() // 1_000_000:012x}{secrets.token_hex(4)}"
        self.began = monotonic()
        # In a cluster, this is when its lease runs out.
        self.until = inf
        self.ended = asyncio.Event()

    @property
    def holds(self) -> bool:
        return monotonic() < self.until

    def end(self) -> None:
        self.until = min(self.until, monotonic())
        self.ended.set()
