"""Backups, which are SQLite files whatever the database, and the work that relies on them."""

import asyncio
import logging
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, MetaData
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.db import schema
from bot.db.database import is_sqlite
from bot.db.schema import Damaged, Unusable
from bot.db.tables import metadata

log = logging.getLogger(__name__)

DAILY_KEPT = 7
OTHERS_KEPT = timedelta(days=30)
BATCH = 500
# Buttons posted after a backup name ids that it lacks. New rows must not take those.
ID_GAP = 100_000


def sqlite_url(file: Path) -> URL:
    return URL.create("sqlite+aiosqlite", database=str(file))


def folder(url: URL) -> Path:
    return (Path(url.database or "").parent if is_sqlite(url) else Path("data")) / "backups"


def _stamped(url: URL, reason: str) -> Path:
    return folder(url) / f"before-{reason}-{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}.db"


async def version_of(url: URL) -> str | None:
    if is_sqlite(url) and not await asyncio.to_thread(Path(url.database or "").exists):
        return None
    async with schema.transaction(url) as connection:
        return await connection.run_sync(schema.version)


async def prepare(url: URL) -> None:
    """Create the database, or back it up and migrate it. Safe for several processes at once."""
    if await version_of(url) == schema.LATEST:
        return
    if is_sqlite(url):
        folder(url).parent.mkdir(parents=True, exist_ok=True)
    async with schema.transaction(url, exclusive=True) as connection:
        if await connection.run_sync(schema.version) not in (None, schema.LATEST):
            await back_up(url, file := _stamped(url, "migration"))
            log.info("Backed up to %s before migrating.", file)
        await connection.run_sync(schema.upgrade)


@schema.noticing_damage()
def _copy_file(source: str, copy: Path) -> None:
    # SQLite's own backup sees one moment. Copying the file would miss its write-ahead log.
    with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(copy)) as target:
        live.backup(target)
        target.execute("PRAGMA journal_mode=DELETE")


async def _copy_rows(source: AsyncConnection, target: AsyncConnection, tables: MetaData) -> None:
    for table in reversed(tables.sorted_tables):
        await target.execute(table.delete())
    for table in tables.sorted_tables:
        rows = await source.stream(table.select().execution_options(yield_per=BATCH))
        async for batch in rows.mappings().partitions():
            await target.execute(table.insert(), [dict(row) for row in batch])
    await target.run_sync(schema.reserve_ids, await source.run_sync(schema.last_ids))


async def _dump(url: URL, version: str, copy: Path) -> None:
    async with (
        schema.transaction(url) as source,
        schema.transaction(sqlite_url(copy), exclusive=True) as target,
    ):
        # As the tables are, which before a migration is not as this version describes them.
        await target.run_sync(schema.upgrade, version)
        await target.run_sync((tables := MetaData()).reflect)
        await _copy_rows(source, target, tables)


async def back_up(url: URL, file: Path) -> None:
    """Safe while the bot runs. The file appears whole and checked, or not at all."""
    if (version := await version_of(url)) is None:
        raise Unusable("There is no database to back up. Check the directory, and DATABASE_URL.")
    file.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="unfinished-", dir=file.parent) as scratch:
        copy = Path(scratch, file.name)
        if is_sqlite(url):
            await asyncio.to_thread(_copy_file, url.database or "", copy)
        else:
            await _dump(url, version, copy)
        await _require_sound(copy)
        await asyncio.to_thread(copy.replace, file)


async def _require_sound(file: Path) -> None:
    async with schema.transaction(sqlite_url(file)) as connection:
        await connection.run_sync(schema.require_intact)
        if broken := await connection.run_sync(schema.broken_links):
            raise Damaged(broken[0])


@schema.noticing_damage()
def _empty_log(file: str) -> None:
    # Until it is written over, the write-ahead log holds copies of what players have erased.
    with closing(sqlite3.connect(file, timeout=0)) as live:
        live.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _older(url: URL, pattern: str, than: datetime) -> list[Path]:
    return [each for each in folder(url).glob(pattern) if each.stat().st_mtime < than.timestamp()]


async def back_up_daily(url: URL, now: datetime) -> None:
    """Once a day. Old backups go only after a new one has been checked."""
    for left_by_a_crash in _older(url, "unfinished-*", now - timedelta(days=1)):
        shutil.rmtree(left_by_a_crash)
    if is_sqlite(url):
        await asyncio.to_thread(_empty_log, url.database or "")
    today = folder(url) / f"daily-{now:%Y-%m-%d}.db"
    if not today.exists():
        await back_up(url, today)
    # Today's is kept apart, in case a wrong clock has dated others in the future.
    earlier = sorted(set(folder(url).glob("daily-*.db")) - {today})
    for old in earlier[: 1 - DAILY_KEPT] + _older(url, "before-*", now - OTHERS_KEPT):
        old.unlink()


async def restore(url: URL, file: Path) -> Path | None:
    """Replace everything with a backup. Returns where what it replaced is kept."""
    folder(url).mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="unfinished-", dir=folder(url)) as scratch:
        copy = await _migrated_copy(file, Path(scratch, "restoring.db"))
        kept = await _set_aside(url)
        await prepare(url)
        async with (
            schema.transaction(copy) as source,
            schema.transaction(url, exclusive=True) as target,
        ):
            await _copy_rows(source, target, metadata)
            await _skip_ids(target)
    return kept


async def _migrated_copy(file: Path, copy: Path) -> URL:
    try:
        await asyncio.to_thread(_copy_file, str(file), copy)
        await _require_sound(copy)
    except Damaged as error:
        raise Unusable(f"{file} is damaged, or is no backup. Nothing was changed.") from error
    if await version_of(sqlite_url(copy)) is None:
        raise Unusable(f"{file} is not a backup of Untold. Nothing was changed.")
    async with schema.transaction(sqlite_url(copy), exclusive=True) as connection:
        await connection.run_sync(schema.upgrade)
    return sqlite_url(copy)


async def _set_aside(url: URL) -> Path | None:
    kept = _stamped(url, "restore")
    try:
        if await version_of(url) is None:
            return None
        await back_up(url, kept)
    except Damaged:
        if not is_sqlite(url):
            raise
        # This is when a backup is needed most, so what cannot be copied is moved.
        for suffix in ("", "-wal", "-shm"):
            _move(Path(f"{url.database}{suffix}"), Path(f"{kept}{suffix}"))
    return kept


def _move(file: Path, to: Path) -> None:
    if file.exists():
        file.replace(to).touch()


async def _skip_ids(connection: AsyncConnection) -> None:
    issued = await connection.run_sync(schema.last_ids)
    skipped = {table: issued.get(table, 0) + ID_GAP for table in metadata.tables}
    await connection.run_sync(schema.reserve_ids, skipped)
