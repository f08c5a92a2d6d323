"""One writer for every server, and its write-ahead log."""

import asyncio
from pathlib import Path

import pytest
from sqlalchemy import delete, text

from bot.db.database import Unavailable, connect
from bot.db.sqlite import SqliteConnection
from bot.db.tables import meta
from tests.db.notes import ADD, add, keys


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


@pytest.fixture
def commits(monkeypatch):
    seen, fetch = [], SqliteConnection.fetch

    async def counting(self, sql, *rest):
        rows = await fetch(self, sql, *rest)
        if sql == "COMMIT":
            seen.append(sql)
        return rows

    monkeypatch.setattr(SqliteConnection, "fetch", counting)
    return seen


async def change_of_mind(database, key):
    async with database.write(1) as tx:
        await tx.rows(ADD, key=key, value="")
        raise LookupError


async def test_nineteen_writers_wait_for_the_disk_once_and_are_answered_after_it(database, commits):
    async def write(key):
        await add(database, key)
        assert commits

    await asyncio.gather(*(write(str(server)) for server in range(19)))
    assert len(commits) == 1
    assert len(await keys(database)) == 19


async def test_a_writer_that_fails_undoes_only_its_own_work(database):
    jobs = [change_of_mind, add, change_of_mind, add, change_of_mind, change_of_mind, add]
    outcomes = await asyncio.gather(
        *(job(database, key) for job, key in zip(jobs, "abcdefg", strict=True)),
        return_exceptions=True,
    )
    assert [outcome is None for outcome in outcomes] == [job is add for job in jobs]
    assert await keys(database) == ["b", "d", "g"]


async def test_a_refusal_that_saw_unsaved_work_waits_until_that_is_saved(database, commits):
    async def refused():
        with pytest.raises(LookupError):
            await change_of_mind(database, "b")
        assert commits

    await asyncio.gather(add(database, "a"), refused())


async def test_when_sqlite_undoes_a_shared_transaction_nobody_is_told_it_was_saved(database):
    async def overfill():
        async with database.write(1) as tx:
            await tx.rows(text("PRAGMA max_page_count = 1"))
            await tx.rows(text("INSERT OR ROLLBACK INTO meta VALUES (9, 'b', zeroblob(1000000))"))

    outcomes = await asyncio.gather(
        add(database, "a"), overfill(), add(database, "c"), return_exceptions=True
    )
    assert [type(outcome) for outcome in outcomes] == [Unavailable] * 3
    await add(database, "d")
    assert await keys(database) == ["d"]


async def test_a_checkpoint_among_writers_leaves_no_copy_of_what_was_erased(sqlite_url):
    async with connect(sqlite_url) as database:
        await add(database, "a dark secret")
        async with database.write(1) as tx:
            await tx.rows(delete(meta))
        await asyncio.gather(add(database, "a"), database.checkpoint(), add(database, "b"))
        log = Path(f"{sqlite_url.database}-wal")
        assert log.stat().st_size == 0
    assert b"a dark secret" not in Path(sqlite_url.database).read_bytes()
