"""The host's chores on a large database."""

import asyncio
import os
import resource
import sqlite3
from contextlib import closing, suppress

import psutil

from benchmarks import bench, filling
from benchmarks.bench import MEBIBYTE, Failed, server
from tests.process.running import started


async def _bytes_read_by_chores(host):
    """The chores follow each start. On all but the day's first, there is no backup to make."""
    async with bench.at_rest(host):
        pass
    async with bench.at_rest(host) as bot:
        return psutil.Process(bot.pid).io_counters().read_chars


def _shown_on(terminal):
    shown = b""
    # Reading fails once the other end is closed.
    with suppress(OSError):
        while text := os.read(terminal, 1 << 16):
            shown += text
    return shown


def _children_cpu():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


async def _at_a_terminal(host, *arguments):
    used, (ours, theirs) = _children_cpu(), os.openpty()
    command = [*host.command, *arguments]
    async with started(host.discord, host.folder, command, stderr=theirs) as running:
        os.close(theirs)
        shown = await asyncio.to_thread(_shown_on, ours)
        os.close(ours)
        if await running.wait():
            raise Failed(f"untold {arguments[0]} failed: {running.log}{shown[-2000:].decode()}")
    progress = "with a progress bar" if b"100%" in shown else "in silence"
    return f"{_children_cpu() - used:.0f} CPU-seconds, {progress}"


async def _measure(version, characters):
    characters -= characters % 10
    # What a start reads besides, such as Python's modules, is the same with any database.
    async with bench.hosting(version, [server(1)]) as host:
        await filling.many_servers(host, 10)
        besides = await _bytes_read_by_chores(host)
    async with bench.hosting(version, [server(1)]) as host:
        await filling.many_servers(host, characters)
        read = (await _bytes_read_by_chores(host) - besides) / MEBIBYTE
        [backup] = host.folder.glob("data/backups/daily-*.db")
        size = backup.stat().st_size / MEBIBYTE
        with closing(sqlite3.connect(backup)) as copy:
            if copy.execute("SELECT count(*) FROM characters").fetchone() != (characters,):
                raise Failed(f"The backup does not hold {characters:,} characters.")
        return {
            "The database": f"{characters:,} characters, {size:,.0f} MiB",
            "Pruning with nothing due reads": f"{read:,.1f} MiB",
            "`untold check`": await _at_a_terminal(host, "check"),
            "`untold restore`": await _at_a_terminal(host, "restore", backup),
        }


async def upkeep(plan):
    """Chores on a large database"""
    return [await _measure(version, plan.characters) for version in plan.versions]
