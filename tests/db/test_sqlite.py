"""One writer for every server, and its write-ahead log."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import delete, select, text

from bot.db.database import Unavailable, connect
from bot.db.sqlite import SqliteConnection
from bot.db.tables import meta
from tests.db.notes import ADD, add, keys


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


@pytest.fixture
def commits(monkeypatch):
    seen, commit = [], SqliteConnection.commit

    async def counting(self):
        await commit(self)
        seen.append(self)

    monkeypatch.setattr(SqliteConnection, "commit", counting)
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


async def while_others_run(work):
    """What the work gives, and whether the event loop got a turn before it ended."""
    turns = []
    asyncio.get_running_loop().call_soon(turns.append, "taken")
    return await work, bool(turns)


async def test_a_long_query_lets_others_run_and_leaves_its_transaction_whole(database):
    long_query = text(
        "SELECT (WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up LIMIT 1000000)"
        " SELECT max(n) FROM up), count(*) FROM meta"
    )
    async with database.write(1) as tx:
        await tx.rows(ADD, key="a", value="")
        assert await while_others_run(tx.rows(long_query)) == ([(1_000_000, 1)], True)
    assert await keys(database) == ["a"]


async def test_a_transaction_that_has_had_its_time_lets_others_run(database, monkeypatch):
    monkeypatch.setattr("bot.db.sqlite.SLICE_SECONDS", 0)
    async with database.write(1) as tx:
        assert (await while_others_run(tx.rows(ADD, key="a", value="")))[1]
        assert await while_others_run(tx.rows(select(meta.c.key))) == ([("a",)], True)


async def test_another_programs_lock_is_waited_for_while_the_bot_goes_on(database, sqlite_url):
    with closing(sqlite3.connect(sqlite_url.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        # A writer that waited on the event loop would keep this from ever happening.
        asyncio.get_running_loop().call_later(0.05, other.rollback)
        await add(database, "a")
    assert await keys(database) == ["a"]
