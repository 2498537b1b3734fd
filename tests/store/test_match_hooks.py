import pytest
from sqlalchemy import func, select

from speedcards.store import match_hooks, schema
from speedcards.store.guests import find_guest, set_name
from speedcards.store.matches import store_reports
from tests.store.reports import NOW, reports_of, store_report


@pytest.fixture
def hooks(monkeypatch):
    monkeypatch.setattr(match_hooks, "AFTER_MATCH", hooks := [])
    return hooks


def test_a_hook_sees_a_finished_match_once_however_often_it_is_reported(db, hooks):
    seen = []
    hooks.append(lambda _, match: seen.append(match))
    reports = reports_of([0, 1, 1], best_of=3)
    stored = [store_report(db, "t", report, NOW) for report in [*reports, reports[-1]]]
    [match] = seen
    assert (match.table_id, match.record_id) == ("t", stored[0].record)
    assert match.report.history.end.winner == 1


def test_a_hook_and_its_match_are_kept_or_lost_together(db, hooks):
    def hook(db, match):
        set_name(db, match.table_id, "Written")
        if match.table_id == "bad":
            raise ValueError

    hooks.append(hook)
    [report] = reports_of([0])
    answers = store_reports(db, [("good", report), ("bad", report)], NOW)
    assert [table_id for table_id, _ in answers] == ["good"]
    assert db.scalar(select(func.count()).select_from(schema.matches)) == 1
    assert [find_guest(db, guest).name for guest in ("good", "bad")] == ["Written", None]
