"""`untold check`: is the database sound, and can everything in it be read?"""

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import orjson
from pydantic import ValidationError
from sqlalchemy import URL, Row, func, select

from bot import features
from bot.db import history_store, schema, stores, tables
from bot.db.history_store import Line
from bot.db.records import Character
from bot.db.store import Store
from bot.hosting.progress import Progress, unseen
from rules.core.text import fold
from rules.core.values import explain

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncConnection

# Their events and requests can be read only once the features that define them are loaded.
features.import_all()

BATCH = 500
STORES: list[Store[Any]] = [each for each in vars(stores).values() if isinstance(each, Store)]

_entry = tables.history.c
_character = tables.characters.c
_latest = select(func.max(_entry.id)).where(
    _entry.character_id == _character.id, _entry.after.is_not(None)
)
_sheet_by_history = select(_entry.after).where(
    _entry.id == _latest.correlate(tables.characters).scalar_subquery()
)
# The rest end in differences, or are damaged.
_not_plainly_in_history = select(
    _character.id, _character.sheet, _latest.correlate(tables.characters).scalar_subquery()
).where(_character.sheet.is_distinct_from(_sheet_by_history.scalar_subquery()))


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


def _leads_to(lines: list[Line], entry_id: int, stored: str) -> bool:
    with suppress(ValueError):
        sheets = history_store.sheets_of(lines, entry_id)
        return sheets is not None and sheets[1] == orjson.loads(stored)
    return False


async def _at_odds_with_history(connection: AsyncConnection) -> AsyncIterator[int]:
    rows = await connection.stream(_not_plainly_in_history.execution_options(yield_per=BATCH))
    async for batch in rows.partitions():
        entries = {"entries": [entry_id for _, _, entry_id in batch]}
        found = await connection.execute(history_store.lines_up_to, entries)
        lines = history_store.by_character(found)
        for character_id, sheet, entry_id in batch:
            if not _leads_to(lines[character_id], entry_id, sheet):
                yield character_id


async def audit(url: URL, progress: Progress = unseen) -> Audit:
    async with schema.transaction(url) as connection:
        await forgive_bad_text(connection)
        with progress("Checking the tables", 3) as advance:
            await connection.run_sync(schema.require_intact)
            advance(1)
            found = Audit(Counter(), await connection.run_sync(schema.broken_links), [])
            advance(1)
            async for odd in _at_odds_with_history(connection):
                found.damage.append(f"Row {odd} of characters: its history ends in another sheet.")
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
