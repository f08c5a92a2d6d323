"""Replacing the database with a backup."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sqlalchemy import URL, Connection

from bot.db import schema
from bot.db.database import connect, is_sqlite
from bot.db.schema import Damaged, Unusable
from bot.db.tables import metadata
from bot.hosting import audit, erasures, locks
from bot.hosting.backups import checksums, keeping
from bot.hosting.backups.making import back_up, copy_file, copy_rows, sqlite_url, version_of
from bot.hosting.progress import Progress, unseen

ID_GAP = 100_000
ID_EPOCH = datetime(2026, 1, 1, tzinfo=UTC).timestamp()
# Half of what PostgreSQL's integers hold, so that no wrong clock can use the ids up.
MOST_SECONDS = 1 << 30
LAST_SKIP = "ids-skipped-to"
FAULTS_SHOWN = 10


class Restored(NamedTuple):
    # Where what it replaced is kept.
    replaced: Path | None
    problems: list[str]
    erasures: int


async def restore(
    url: URL, file: Path, *, anyway: bool = False, progress: Progress = unseen
) -> Restored:
    """Replace everything, in one transaction. `anyway` takes a backup that may have changed."""
    folder = keeping.folder(url)
    folder.mkdir(parents=True, exist_ok=True)
    async with locks.holding(url, "restore") as lock:
        with TemporaryDirectory(prefix=keeping.UNFINISHED, dir=folder) as scratch:
            copy = sqlite_url(Path(scratch, "restoring.db"))
            found = await _audited_copy(file, copy, anyway, progress)
            with progress("Backing up the database", 1) as advance:
                replaced = await _set_aside(url)
                advance(1)
            async with connect(copy) as database:
                repeated = await erasures.repeat(database, folder, file.parent)
            async with (
                schema.transaction(copy) as source,
                schema.transaction(url, exclusive=True) as target,
            ):
                # Here, so that a restore that is cut short leaves no empty database to start on.
                await target.run_sync(schema.upgrade)
                await audit.forgive_bad_text(source)
                with progress("Restoring", await audit.count_rows(source)) as advance:
                    await copy_rows(source, target, metadata, advance)
                await target.run_sync(_skip_ids, folder / LAST_SKIP)
                await lock.confirm()
    return Restored(replaced, found.problems, repeated)


async def _audited_copy(file: Path, copy: URL, anyway: bool, progress: Progress) -> audit.Audit:
    def refuse_if(faults: Sequence[str]) -> None:
        if faults and not anyway:
            advice = "Restore another backup. If none is better, add --anyway to take it as it is."
            verdict = f"{file} is damaged. Nothing was changed."
            raise Unusable("\n".join([verdict, *faults[:FAULTS_SHOWN], advice]))

    with progress("Checking the backup", 3) as advance:
        await _intact_copy(file, copy)
        advance(1)
        if await asyncio.to_thread(checksums.has_changed, file):
            refuse_if(["It has changed since it was made."])
        advance(1)
        orphans = await _migrate(file, copy)
        advance(1)
    found = await audit.audit(copy, progress)
    found.damage.extend(orphans)
    # A checksum that holds shows that any bad row was the database's own.
    if not checksums.is_sealed(file):
        refuse_if(found.damage)
    return found


async def _migrate(file: Path, copy: URL) -> list[str]:
    """Gives the rows that had lost their parents."""
    async with schema.transaction(copy, exclusive=True) as connection:
        await audit.forgive_bad_text(connection)
        orphans = await connection.run_sync(schema.broken_links)
        await connection.run_sync(_drop_orphans)
        try:
            await connection.run_sync(schema.upgrade)
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise Unusable(
                f"{file} is too damaged to migrate ({error!r}). Nothing was changed."
            ) from error
    return orphans


async def _intact_copy(file: Path, copy: URL) -> None:
    try:
        if checksums.is_cut_off(file):
            raise Damaged("It ends in the middle of a page.")
        await asyncio.to_thread(copy_file, str(file), Path(copy.database or ""))
        await schema.look(copy, schema.require_intact)
    except Damaged as error:
        raise Unusable(f"{file} is damaged, or is no backup. Nothing was changed.") from error
    if await version_of(copy) is None:
        raise Unusable(f"{file} is not a backup of Untold. Nothing was changed.")


def _drop_orphans(connection: Connection) -> None:
    """Finish a deletion that was made with foreign keys off, as SQLite's own shell has them."""
    run = connection.exec_driver_sql
    quote = connection.dialect.identifier_preparer.quote
    while orphans := run("PRAGMA foreign_key_check").all():
        for table, row, _, link in orphans:
            column, on_delete = run(
                'SELECT "from", on_delete FROM pragma_foreign_key_list(?) WHERE id = ?',
                (table, link),
            ).one()
            mend = (
                f"UPDATE {quote(table)} SET {quote(column)} = NULL"
                if on_delete == "SET NULL"
                else f"DELETE FROM {quote(table)}"
            )
            run(f"{mend} WHERE rowid = ?", (row,))


async def _set_aside(url: URL) -> Path | None:
    kept = keeping.before("restore", url)
    try:
        if await version_of(url) is None:
            return None
        await erasures.copy_out(url, keeping.folder(url))
        await back_up(url, kept)
    except Damaged:
        if not is_sqlite(url):
            raise
        # This is when a backup is needed most, so what cannot be copied is moved.
        await asyncio.to_thread(keeping.move, Path(url.database or ""), kept)
    return kept


def _skip_ids(connection: Connection, note: Path) -> None:
    """Buttons posted after a backup name ids that it lacks. New rows must not take those.

    With the database lost, the note knows where the last restore went on from. With the whole
    disk lost only the clock does: a table is taken to gain less than a row a second.
    """
    known = [0, *schema.last_ids(connection).values()]
    with suppress(FileNotFoundError, ValueError):
        known.append(int(note.read_text()))
    by_the_clock = min(int(time.time() - ID_EPOCH), MOST_SECONDS)
    skip_to = max(max(known) + ID_GAP, by_the_clock)
    note.write_text(str(skip_to))
    schema.reserve_ids(connection, dict.fromkeys(metadata.tables, skip_to))
