"""The database, Discord and the host each let the running bot down."""

import asyncio
import signal
import sys
from contextlib import asynccontextmanager

import psutil
import pytest

from bot.db.database import connect
from bot.hosting.audit import audit
from tests.flows.table import TULKOTH, VEX, WIZARD
from tests.process.running import until
from tests.process.stored import stored

DEADLINE = 3


@asynccontextmanager
async def locked(url, server):
    """As another process would, in the middle of a write for this server."""
    async with connect(url) as database, database.write(server.id):
        yield


async def assert_turned_away(*actions):
    for answer in await asyncio.gather(*actions):
        assert answer.is_unavailable, answer
        assert answer.first_seconds < DEADLINE


async def seat_tulkoth(discord):
    server = await discord.new_server()
    await server.bob.slash("char create", **TULKOTH)
    return server


async def test_a_locked_database_changes_nothing_says_so_and_recovers(host, discord, database_url):
    async with host.on(database_url).bot():
        _, gm, ann, bob = server = await seat_tulkoth(discord)
        await ann.slash("char create", **VEX)
        card = await ann.slash("theme reveal", theme=WIZARD)
        before = (await stored(database_url, server)).outline()

        async with locked(database_url, server):
            blows = [bob.slash("hp", change="-1") for _ in range(40)]
            await assert_turned_away(gm.click(card, "Approve"), *blows)
            assert "22/22" in await bob.slash("char show")
        assert (await stored(database_url, server)).outline() == before

        assert "Roll it" in (await gm.click(card, "Approve")).buttons
        assert "21/22" in await bob.slash("hp", change="-1")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit a running process")
async def test_a_full_disk_changes_nothing_says_so_and_recovers(
    host, discord, sqlite_url, tmp_path
):
    async with host.on(sqlite_url).bot() as bot:
        # The daily backup empties the write-ahead log, which is measured below.
        await until(lambda: list(tmp_path.glob("backups/daily-*.db")))
        _, gm, _, bob = server = await seat_tulkoth(discord)
        preview = await gm.slash("levelup")
        before = (await stored(sqlite_url, server)).outline()

        process = psutil.Process(bot.pid)
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        # Room for one more page of the log, so that each commit is cut off in its middle.
        room = (tmp_path / "untold.db-wal").stat().st_size + 5000
        process.rlimit(psutil.RLIMIT_FSIZE, (room, usual[1]))
        await assert_turned_away(bob.slash("hp", change="-7"), gm.click(preview, "Confirm"))
        assert "22/22" in await bob.slash("char show")
        assert (await stored(sqlite_url, server)).outline() == before

        process.rlimit(psutil.RLIMIT_FSIZE, usual)
        assert "21/22" in await bob.slash("hp", change="-1")
    assert (await stored(sqlite_url, server)).lines("HP") == ["HP 22 → 21"]
    assert not (await audit(sqlite_url)).problems


async def test_a_change_is_made_once_however_discord_takes_its_answer(host, discord, database_url):
    async with host.on(database_url).bot() as bot:
        _, gm, ann, bob = server = await seat_tulkoth(discord)
        for status, left in ((429, 21), (500, 20)):
            fault = discord.fail(status)
            assert f"{left}/22" in await bob.slash("hp", change="-1")
            assert fault.remaining == 0
        assert (await stored(database_url, server)).lines("HP") == ["HP 22 → 21", "HP 21 → 20"]

        await ann.slash("char create", **VEX)
        card = await ann.slash("theme reveal", theme=WIZARD)
        discord.fail(404)
        with pytest.raises(TimeoutError, match="expired"):
            await gm.click(card, "Approve")
        await until(lambda: "10062" in bot.log)
        # The GM saw it fail, and presses again.
        assert "Roll it" in (await gm.click(card, "Approve")).buttons
        assert len((await stored(database_url, server)).lines("Revealed")) == 1
        assert "Traceback" not in bot.log


async def test_a_dropped_gateway_is_resumed_and_nothing_is_done_twice(host, discord, database_url):
    async with host.on(database_url).bot():
        server = await seat_tulkoth(discord)
        await server.bob.slash("hp", change="-1")
        discord.drop_gateway()
        assert "19/22" in await server.bob.slash("hp", change="-2")
        assert [session.resumes for session in discord.sessions] == [1]
        assert (await stored(database_url, server)).lines("HP") == ["HP 22 → 21", "HP 21 → 19"]


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT], ids=["SIGTERM", "Ctrl+C"])
async def test_stopping_finishes_the_work_in_flight(host, discord, database_url, stop):
    async with host.on(database_url).bot() as bot:
        server = await seat_tulkoth(discord)
        # Each answer is held up, and is still owed when the signal comes.
        fault = discord.fail(429, times=5, retry_after=0.5)
        blows = asyncio.gather(*(server.bob.slash("hp", change="-1") for _ in range(5)))
        await until(lambda: fault.remaining == 0)
        bot.process.send_signal(stop)
        assert not any(answer.private for answer in await blows)
        assert await bot.wait() == 0
        assert "Traceback" not in bot.log
    assert (await stored(database_url, server)).hp() == 17
