"""Making backups: on request, each day, and before a migration."""

import asyncio
import errno
import logging
import os
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from sqlalchemy import URL, MetaData

from bot.db import meta, schema
from bot.db.database import is_sqlite
from bot.db.schema import Unusable
from bot.hosting.backups import checksums, keeping
from bot.hosting.progress import Advance

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncConnection

log = logging.getLogger(__name__)

BATCH = 500


def sqlite_url(file: Path) -> URL:
    return URL.create("sqlite+aiosqlite", database=str(file))


async def version_of(url: URL) -> str | None:
    if is_sqlite(url) and not await asyncio.to_thread(Path(url.database or "").exists):
        return None
    return await schema.look(url, schema.version)


async def size_of(url: URL) -> int:
    return await schema.look(url, schema.size)


async def prepare(url: URL, now: datetime | None = None) -> None:
    """Create the database, or back it up and migrate it. Safe for several processes at once."""
    if await version_of(url) == schema.LATEST:
        return
    if is_sqlite(url):
        keeping.folder(url).parent.mkdir(parents=True, exist_ok=True)
    async with schema.transaction(url, exclusive=True) as connection:
        if await connection.run_sync(schema.version) not in (None, schema.LATEST):
            await back_up(url, file := keeping.before("migration", url, now))
            log.info("Backed up to %s before migrating.", file)
        await connection.run_sync(schema.upgrade)


@schema.noticing_damage()
def copy_file(source: str, copy: Path) -> None:
    # SQLite's own backup sees one moment. Copying the file would miss its write-ahead log.
    with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(copy)) as target:
        live.backup(target)
        target.execute("PRAGMA journal_mode=DELETE")


async def copy_rows(
    source: AsyncConnection, target: AsyncConnection, tables: MetaData, advance: Advance
) -> None:
    for table in reversed(tables.sorted_tables):
        await target.execute(table.delete())
    for table in tables.sorted_tables:
        rows = await source.stream(table.select().execution_options(yield_per=BATCH))
        async for batch in rows.mappings().partitions():
            await target.execute(table.insert(), [dict(row) for row in batch])
            advance(len(batch))
    await target.run_sync(schema.reserve_ids, await source.run_sync(schema.last_ids))


async def _dump(url: URL, version: str, copy: Path) -> None:
    async with (
        schema.transaction(url) as source,
        schema.transaction(sqlite_url(copy), exclusive=True) as target,
    ):
        # As the tables are, which before a migration is not as this version describes them.
        await target.run_sync(schema.upgrade, version)
        await target.run_sync((tables := MetaData()).reflect)
        await copy_rows(source, target, tables, advance=lambda _: None)


def _put_in_place(copy: Path, file: Path) -> None:
    checksums.seal(copy)
    # Older backups are deleted on the strength of this one, so it must outlast a power cut.
    with copy.open("r+b") as opened:
        os.fsync(opened.fileno())
    copy.replace(file)


async def back_up(url: URL, file: Path) -> None:
    """Safe while the bot runs. The file appears whole and checked, or not at all.

    A bad row is copied as it is: that is no reason for everyone else to go without a backup.
    """
    if (version := await version_of(url)) is None:
        raise Unusable("There is no database to back up. Check the directory, and DATABASE_URL.")
    file.parent.mkdir(parents=True, exist_ok=True)
    # Finding out by trying would fill the disk under the players.
    if is_sqlite(url) and shutil.disk_usage(file.parent).free < await size_of(url):
        raise OSError(errno.ENOSPC, "There is no room for a backup", str(file.parent))
    with TemporaryDirectory(prefix=keeping.UNFINISHED, dir=file.parent) as scratch:
        copy = Path(scratch, file.name)
        if is_sqlite(url):
            await asyncio.to_thread(copy_file, url.database or "", copy)
        else:
            await _dump(url, version, copy)
        await schema.look(sqlite_url(copy), schema.require_intact)
        if version == "0001":
            # Gone back to, 0.1.0 would believe this and leave a later version's commands.
            async with schema.transaction(sqlite_url(copy), exclusive=True) as connection:
                await connection.execute(meta.BLANK_ALL, meta.starting(meta.COMMANDS))
        await asyncio.to_thread(_put_in_place, copy, file)


async def _is_good(file: Path) -> bool:
    if checksums.is_sealed(file):
        return not await asyncio.to_thread(checksums.has_changed, file)
    try:
        await schema.look(sqlite_url(file), schema.require_intact)
        version = await version_of(sqlite_url(file))
    except Unusable:
        return False
    return version is not None and not checksums.is_cut_off(file)


async def back_up_daily(url: URL, now: datetime | None) -> None:
    """Once a day. Old backups go even if it fails, and first, which may make room for it."""
    await _expire(url, now)
    if not (today := keeping.daily(url, now or datetime.now(UTC))).exists():
        await back_up(url, today)
        await _expire(url, now)


async def _expire(url: URL, now: datetime | None) -> None:
    """With no trusted time, nothing is deleted."""
    if now:
        await keeping.expire(url, now.date(), _is_good)
