"""One person's download, deletion or replay holds up nobody else."""

import asyncio
import json
from io import BytesIO
from zipfile import ZipFile

import aiohttp
import pytest
from sqlalchemy import func, select

from speedcards.records.verification import verified
from speedcards.server.http.identity import identity_of
from speedcards.store import export, personal, schema
from speedcards.store.errors import StoreError
from speedcards.store.guests import set_name
from speedcards.store.matches import store_reports
from tests.server.harness import raw_request, until
from tests.store.reports import NOW, reports_of

MATCHES = 45


@pytest.fixture
async def veteran(start, either_url, monkeypatch):
    """A person with several batches of matches against "bob"."""
    monkeypatch.setattr(export, "ROWS_AT_ONCE", 20)
    server = await start(database_url=either_url)
    person = server.person()
    person.id, person.database = identity_of(person.token), server.site.database
    [report] = reports_of([0], owners=(person.id, "bob"))
    await person.database.write(store_reports, [(f"t{n}", report) for n in range(MATCHES)], NOW)
    return person


def count(db, table, **where):
    return db.scalar(select(func.count()).select_from(table).filter_by(**where))


def damage_first_record(db):
    db.execute(schema.matches.update().filter_by(id=1).values(record=b"Ann"))
    return db.scalar(select(schema.matches.c.record_id).filter_by(id=1))


async def test_a_download_in_many_parts_holds_every_match_once(veteran):
    archive = ZipFile(BytesIO((await veteran.get("/data/download")).body))
    results = json.loads(archive.read("profile.json"))["results"]
    assert [row["match_id"] for row in results] == list(range(1, MATCHES + 1))
    records = [verified(archive.read(name)) for name in archive.namelist()[1:]]
    assert len(records) == len(set(archive.namelist()[1:])) == MATCHES


async def test_a_download_stops_when_its_client_has_gone(veteran, monkeypatch):
    server, loop, dumped = veteran.visitors, asyncio.get_running_loop(), []

    async def give_up():
        writer.transport.abort()
        await until(lambda: not server.tcp.open)

    def dump(record):
        dumped.append(asyncio.run_coroutine_threadsafe(give_up(), loop).result())
        return b"{}"

    monkeypatch.setattr(export, "dump", dump)
    _, writer = await server.connect_tcp(raw_request("GET", "/data/download", veteran.headers))
    await until(lambda: dumped)
    await server.stop()
    assert len(dumped) == export.RECORDS_AT_ONCE


async def test_a_download_that_the_database_cuts_short_never_looks_whole(
    veteran, monkeypatch, complaints
):
    def fail(_):
        raise StoreError("gone")

    monkeypatch.setattr(export, "unpack", fail)
    with pytest.raises(aiohttp.ClientError):
        await veteran.get("/data/download")
    assert complaints() == ["A download failed in the database: gone"]


async def test_other_writes_go_on_in_the_middle_of_a_deletion(veteran):
    def write_and_count(db):
        set_name(db, "cat", "Cat")
        return count(db, schema.results, guest=veteran.id)

    deleting, left = asyncio.create_task(veteran.post("/data/delete", sure="true")), set()
    while not deleting.done():
        left.add(await veteran.database.write(write_and_count))
    assert (deleting.result().status, min(left)) == (303, 0)
    assert left - {0, MATCHES}
    kept = {"guest": "bob", "rival": None, "rival_name": personal.FORMER_PLAYER}
    assert await veteran.database.read(count, schema.results, **kept) == MATCHES


async def test_a_damaged_record_stops_no_page_download_or_deletion(veteran, complaints):
    record_id = await veteran.database.write(damage_first_record)
    pages = [await veteran.get(path) for path in ("/", "/profile", "/history", f"/m/{record_id}")]
    assert [page.status for page in pages] == [200, 200, 200, 410]
    assert complaints() == ["A stored match could not be read: it was damaged in the database"]
    names = ZipFile(BytesIO((await veteran.get("/data/download")).body)).namelist()
    assert (names[1], len(names)) == (f"records/1-{record_id}.damaged", MATCHES + 1)
    assert (await veteran.post("/data/delete", sure="true")).status == 303
    assert await veteran.database.read(count, schema.matches, record=b"Ann") == 0
