"""One process at a time: for a SQLite file, and for each shard of a PostgreSQL database."""

import asyncio
import itertools
import signal
from pathlib import Path

import pytest
from sqlalchemy import text

from bot.db import meta, schema
from bot.db.database import connect
from bot.hosting import backups, locks
from bot.hosting.shard_locks import InUse, Shard
from tests.flows.table import TULKOTH
from tests.process.stored import execute, stored

HOLDERS = "FROM pg_stat_activity WHERE datname = current_database() AND application_name ~ 'untold'"


async def lose_the_lock(url):
    """As when the server restarts, or an administrator ends a session that looks idle."""
    await execute(url, f"SELECT pg_terminate_backend(pid, 10000) {HOLDERS}")


async def test_a_second_bot_and_a_restore_refuse_and_name_the_first(host, discord, database_url):
    host = host.on(database_url)
    await backups.back_up(database_url, Path("empty.db"))
    async with host.bot() as first:
        *_, bob = await discord.new_server()
        await bob.slash("char create", **TULKOTH)
        for command in ((), ("restore", "empty.db")):
            assert f"untold bot, process {first.pid} on" in await host.run(*command, status=1)
        assert "sound" in await host.run("check")
        assert "17/22" in await bob.slash("hp", change="-5")
        assert len(discord.sessions) == 1
    # That was a kill -9, which leaves nothing to clear away.
    await host.run("restore", "empty.db")


async def test_a_bot_does_not_start_during_a_restore(host, database_url):
    async with locks.holding(database_url, "restore"):
        assert "untold restore, process" in await host.on(database_url).run(status=1)


async def test_a_sqlite_file_has_one_lock_by_whatever_name_and_shard(sqlite_url):
    (link := Path("link.db")).symlink_to(sqlite_url.database)
    async with locks.holding(sqlite_url, "bot", [Shard(2, 0)]):
        with pytest.raises(InUse):
            async with locks.holding(backups.sqlite_url(link), "bot", [Shard(2, 1)]):
                pass


def test_shards_overlap_exactly_when_some_server_is_in_both():
    shards = [Shard(among, each) for among in range(1, 7) for each in range(among)]
    for one, other in itertools.product(shards, shards):
        shared = any(n % one.among == one.id and n % other.among == other.id for n in range(60))
        assert one.overlaps(other) == shared


async def test_on_postgresql_only_processes_that_share_a_server_clash(host, postgres_url):
    host = host.on(postgres_url)
    async with locks.holding(postgres_url, "bot", [Shard(2, 1)]):
        assert "Shard 1 of 2" in await host.run(status=1, SHARD_COUNT="4", SHARD_IDS="2,3")
        async with host.bot(SHARD_COUNT="4", SHARD_IDS="0"):
            pass


async def test_of_several_that_come_at_once_at_most_one_is_let_in(postgres_url):
    async def come():
        async with locks.holding(postgres_url, "bot"):
            inside.append(1)
            await asyncio.sleep(0.05)
            return len(inside), inside.pop()

    inside = []
    outcomes = await asyncio.gather(*(come() for _ in range(4)), return_exceptions=True)
    assert {each for each in outcomes if not isinstance(each, InUse)} == {(1, 1)}


async def test_holding_the_lock_does_not_hold_up_vacuuming(postgres_url):
    async with locks.holding(postgres_url, "bot"), schema.transaction(postgres_url) as connection:
        held = await connection.execute(text(f"SELECT backend_xid, backend_xmin {HOLDERS}"))
        assert held.all() == [(None, None)]


async def test_a_lost_lock_is_taken_again_for_the_next_write(postgres_url):
    async with locks.holding(postgres_url, "bot") as lock, connect(postgres_url) as unguarded:
        await lose_the_lock(postgres_url)
        await meta.remember(lock.guard(unguarded), "key", "value")
        with pytest.raises(InUse):
            async with locks.holding(postgres_url, "restore"):
                pass


async def test_a_bot_whose_lock_was_taken_changes_nothing_and_stops(host, discord, postgres_url):
    async with host.on(postgres_url).bot() as bot:
        *_, bob = server = await discord.new_server()
        await bob.slash("char create", **TULKOTH)
        bot.process.send_signal(signal.SIGSTOP)
        await lose_the_lock(postgres_url)
        async with locks.holding(postgres_url, "restore"):
            blow = asyncio.create_task(bob.slash("hp", change="-5"))
            await asyncio.sleep(0)
            bot.process.send_signal(signal.SIGCONT)
            assert await bot.wait() == 1
            blow.cancel()
        assert "in use by untold restore" in bot.log
    assert (await stored(postgres_url, server)).hp() == 22
