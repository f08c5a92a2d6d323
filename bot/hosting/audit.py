"""`untold check`: is the database sound, and can everything in it be read?"""

from collections import Counter
from functools import partial
from typing import Any, NamedTuple

from pydantic import ValidationError
from sqlalchemy import URL, Row, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot import features
from bot.db import schema, stores, tables
from bot.db.records import Character
from bot.db.store import Store
from bot.hosting.progress import Progress, unseen
from rules.core.text import fold
from rules.core.values import explain

# Their events and requests can be read only once the features that define them are loaded.
features.import_all()

BATCH = 500
STORES: list[Store[Any]] = [each for each in vars(stores).values() if isinstance(each, Store)]

_entry, _character = tables.history.c, tables.characters.c
_latest = select(func.max(_entry.id)).where(
    _entry.character_id == _character.id, _entry.after.is_not(None)
)
_sheet_by_history = select(_entry.after).where(
    _entry.id == _latest.correlate(tables.characters).scalar_subquery()
)
_at_odds_with_history = select(_character.id).where(
    _character.sheet.is_distinct_from(_sheet_by_history.scalar_subquery())
)


class Audit(NamedTuple):
    rows: Counter[str]
    # What Untold cannot have written.
    damage: list[str]
    # What it may have, under earlier rules.
    illegal: list[str]

    @property
    def problems(self) -> list[str]:
        return self.damage + self.illegal


async def forgive_bad_text(connection: AsyncConnection) -> None:
    """SQLite's driver would give up on a whole table for one byte that is not UTF-8."""
    if connection.dialect.name == "sqlite":
        driver: Any = (await connection.get_raw_connection()).driver_connection
        driver.text_factory = partial(str, encoding="utf-8", errors="replace")


async def count_rows(connection: AsyncConnection) -> int:
    counts = [select(func.count()).select_from(store.table) for store in STORES]
    return sum([await connection.scalar(count) or 0 for count in counts])


def _read(store: Store[Any], row: Row[Any], audit: Audit) -> None:
    place = f"Row {row.id} of {store.table.name}"
    try:
        record = store.load(row)
    except ValidationError as error:
        audit.damage.append(f"{place}: {explain(error)}")
    except ValueError as error:
        audit.damage.append(f"{place}: Its JSON cannot be read: {error}")
    else:
        if isinstance(record, Character):
            if (record.name, record.key) != (record.sheet.name, fold(record.sheet.name)):
                audit.damage.append(f"{place}: Its name differs from its sheet's.")
            audit.illegal.extend(f"{place}: {problem}" for problem in record.sheet.problems())


async def audit(url: URL, progress: Progress = unseen) -> Audit:
    async with schema.transaction(url) as connection:
        await forgive_bad_text(connection)
        with progress("Checking the tables", 3) as advance:
            await connection.run_sync(schema.require_intact)
            advance(1)
            found = Audit(Counter(), await connection.run_sync(schema.broken_links), [])
            advance(1)
            for row in await connection.scalars(_at_odds_with_history):
                found.damage.append(f"Row {row} of characters: its history ends in another sheet.")
            advance(1)
        with progress("Reading every row", await count_rows(connection)) as advance:
            for store in STORES:
                rows = await connection.stream(
                    store.table.select().execution_options(yield_per=BATCH)
                )
                async for batch in rows.partitions():
                    for row in batch:
                        _read(store, row, found)
                    found.rows[store.table.name] += len(batch)
                    advance(len(batch))
    return found
