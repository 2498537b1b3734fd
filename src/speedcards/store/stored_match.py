"""What a match hook is told."""

from dataclasses import dataclass
from datetime import datetime

from speedcards.table.scorebook import Report


@dataclass(frozen=True, slots=True)
class StoredMatch:
    table_id: str
    report: Report
    record_id: str
    stored_at: datetime
