"""The features that act on a match as it is stored. To add one, list its function here.

A hook runs inside the transaction that stores the match, so its writes and the match are kept or
lost together. By then the match has its rows in `results`, and its ratings have changed.
"""

from collections.abc import Callable
from typing import TypeAlias

from sqlalchemy import Connection

from speedcards.store.best_times import note_best_times
from speedcards.store.daily import finish_attempt
from speedcards.store.pacings import note_pacing
from speedcards.store.party_tables import note_party_result
from speedcards.store.sprints import note_sprint
from speedcards.store.stars import note_stars
from speedcards.store.stored_match import StoredMatch

Hook: TypeAlias = Callable[[Connection, StoredMatch], None]

# These run each time that a match is stored with more rounds, and see the earlier rounds again.
AFTER_ROUND: list[Hook] = [note_best_times, note_stars, note_pacing]
# These run exactly once for each match that reaches a result.
AFTER_MATCH: list[Hook] = [finish_attempt, note_sprint, note_party_result]


def run_hooks(db: Connection, match: StoredMatch) -> None:
    finished = match.report.history.end is not None
    for hook in AFTER_ROUND + AFTER_MATCH if finished else AFTER_ROUND:
        hook(db, match)
