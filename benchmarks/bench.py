"""What every measurement needs: the floor, a bot beside it, and a database of a given size."""

import asyncio
import os
import sqlite3
import sys
import time
from contextlib import asynccontextmanager, closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from tests.flows.table import TULKOTH, VEX
from tests.process.actors import Discord
from tests.process.running import running, until

FLOOR = (sys.executable, Path(__file__).with_name("floor.py"))
FIGHTERS, ROGUES, GM = range(11, 16), range(16, 21), 1
FIGHTER = TULKOTH | {"feats": "Night Eyes 1, Thick Skin 2", "abilities": "Fire Breath 4, Roar 0"}
# Lets a bot finish reading Discord's reply to one answer before the next is timed.
PAUSE = 0.002


def server(number):
    return number << 22


@asynccontextmanager
async def scratch():
    # Beside the checkout, because /tmp may be memory, where a sync costs nothing.
    with TemporaryDirectory(prefix=".benchmark-", dir=".") as folder:
        yield Path(folder).resolve()


@asynccontextmanager
async def floor(folder):
    async with Discord([server(1)]) as discord, running(discord, folder, FLOOR):
        yield discord.member(server(1), GM)


@asynccontextmanager
async def at_rest(discord, folder):
    """The bot once it has made its daily backup, which would compete for the disk."""
    async with running(discord, folder) as bot:
        await until(lambda: list(folder.glob("data/backups/daily-*")))
        await asyncio.sleep(1)
        yield bot


async def fill(folder, characters):
    """One server of ten is made by commands, and copied until there are enough."""
    async with Discord([server(1)]) as discord, running(discord, folder) as bot:
        for user in (*FIGHTERS, *ROGUES):
            sheet = (FIGHTER if user in FIGHTERS else VEX) | {"name": f"Hero {user}"}
            await discord.member(server(1), user).slash("char create", **sheet)
        await bot.terminate()
    with closing(sqlite3.connect(folder / "data/untold.db")) as database, database:
        database.execute("DELETE FROM meta")
        for table, moved in (
            ("campaigns", {"id": "id + n", "guild_id": "(n + 1) << 22"}),
            ("characters", {"id": "id + 10 * n", "campaign_id": "campaign_id + n"}),
            ("history", {"id": "id + 10 * n", "character_id": "character_id + 10 * n"}),
        ):
            columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(moved.get(name, f'"{name}"') for name in columns)
            database.execute(
                "WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies LIMIT ?)"
                f" INSERT INTO {table} SELECT {values} FROM copies, {table}",
                [characters // 10 - 1],
            )


async def timed(answering):
    answer = await answering
    if answer.text.startswith("⚠️"):
        raise RuntimeError(f"A refusal is no measurement: {answer.text}")
    await asyncio.sleep(PAUSE)
    return answer


def mebibytes(bot):
    return psutil.Process(bot.pid).memory_info().rss / 2**20


def sync_seconds(folder):
    """What the disk takes to make one page durable."""
    times = []
    with (folder / "sync").open("wb", buffering=0) as file:
        for _ in range(200):
            file.write(bytes(4096))
            began = time.perf_counter()
            os.fsync(file.fileno())
            times.append(time.perf_counter() - began)
    return median(times)
