"""What a read and a write promise, on both databases."""

import asyncio

import pytest

from bot.db.database import Unavailable
from tests.db.notes import ADD, KEYS, add, keys


async def test_a_read_sees_one_moment_while_a_later_read_sees_the_change(database):
    await add(database, "a")
    async with database.read() as tx:
        assert await tx.rows(KEYS) == [("a",)]
        await add(database, "b")
        assert await keys(database) == ["a", "b"]
        assert await tx.rows(KEYS) == [("a",)]
    assert await keys(database) == ["a", "b"]


async def test_a_write_while_reading_is_a_bug_and_not_a_busy_database(database):
    with pytest.raises(Exception, match=r"read-?only") as raised:
        async with database.read() as tx:
            await tx.rows(ADD, key="a", value="")
    assert not isinstance(raised.value, Unavailable)
    assert await keys(database) == []


async def test_a_transaction_cannot_be_used_after_its_end(database):
    for transaction in (database.read(), database.write(1)):
        async with transaction as tx:
            pass
        with pytest.raises(RuntimeError, match="ended"):
            await tx.rows(KEYS)


async def test_more_readers_than_connections_are_all_answered(database):
    await add(database, "a")
    assert await asyncio.gather(*(keys(database) for _ in range(100))) == [["a"]] * 100


async def test_cancelled_work_leaves_no_connection_stuck_or_behind_the_times(database):
    await keys(database)
    for steps in range(60):
        reading = asyncio.create_task(keys(database))
        writing = asyncio.create_task(add(database, f"cancelled {steps}"))
        for _ in range(steps):
            await asyncio.sleep(0)
        reading.cancel()
        writing.cancel()
        await asyncio.wait([reading, writing])
        await add(database, str(steps))
        assert str(steps) in await keys(database)
