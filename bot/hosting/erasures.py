"""Erasures' receipts are kept beside the backups too, where they outlive the database.

Each is an empty file with the receipt as its name, so it is written whole or not at all.
"""

from collections.abc import Iterable
from datetime import UTC, date, datetime, time
from pathlib import Path

from sqlalchemy import URL

from bot.db import meta, schema
from bot.db.database import Database
from bot.features.privacy import erasures
from bot.features.privacy.erasures import Receipt

FOLDER = "erasures"


def _on_disk(backups: Path) -> set[Receipt]:
    return erasures.receipts_among(file.name for file in (backups / FOLDER).glob("*"))


def _write(backups: Path, receipts: Iterable[Receipt]) -> None:
    for receipt in receipts:
        (backups / FOLDER).mkdir(parents=True, exist_ok=True)
        (backups / FOLDER / str(receipt)).touch()


async def reconcile(database: Database, backups: Path) -> None:
    """Write the receipts that are new, and delete those that the database has forgotten."""
    async with database.read() as tx:
        held = await erasures.receipts(tx)
        since = await erasures.forgotten_before(tx)
    on_disk = _on_disk(backups)
    _write(backups, held - on_disk)
    for receipt in on_disk:
        if receipt.at < since:
            (backups / FOLDER / str(receipt)).unlink(missing_ok=True)


async def copy_out(url: URL, backups: Path) -> None:
    """From a database of any version that is about to be replaced."""
    async with schema.transaction(url) as connection:
        rows = await connection.execute(meta.ALL.statement, meta.starting(erasures.RECEIPTS))
        _write(backups, erasures.receipts_among(row.key for row in rows))


async def repeat(database: Database, *folders: Path) -> int:
    return await erasures.repeat(database, {each for where in folders for each in _on_disk(where)})


async def forget(database: Database, before: date) -> None:
    await erasures.forget(database, int(datetime.combine(before, time(), UTC).timestamp()))
