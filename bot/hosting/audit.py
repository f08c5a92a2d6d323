"""`untold check`: is the database sound, and can everything in it be read?"""

from collections import Counter
from typing import Any, NamedTuple

from pydantic import ValidationError
from sqlalchemy import URL, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot import features
from bot.db import schema, stores, tables
from bot.db.records import Character
from bot.db.store import Store
from rules.core.text import fold
from rules.core.values import explain

# Their events and requests can be read only once the features that define them are loaded.
features.import_all()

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
    problems: list[str]


def _faults(character: Character) -> list[str]:
    named = (character.name, character.key) == (character.sheet.name, fold(character.sheet.name))
    return character.sheet.problems() + ["Its name differs from its sheet's."] * (not named)


async def _read_all(connection: AsyncConnection, store: Store[Any], audit: Audit) -> None:
    async for row in await connection.stream(store.table.select().execution_options(yield_per=500)):
        audit.rows[store.table.name] += 1
        try:
            record = store.load(row)
            faults = _faults(record) if isinstance(record, Character) else []
        except ValidationError as error:
            faults = [explain(error)]
        except ValueError as error:
            faults = [f"Its JSON cannot be read: {error}"]
        audit.problems.extend(f"Row {row.id} of {store.table.name}: {fault}" for fault in faults)


async def audit(url: URL) -> Audit:
    async with schema.transaction(url) as connection:
        await connection.run_sync(schema.require_intact)
        found = Audit(Counter(), await connection.run_sync(schema.broken_links))
        for store in STORES:
            await _read_all(connection, store, found)
        for row in await connection.scalars(_at_odds_with_history):
            found.problems.append(f"Row {row} of characters: its history ends in another sheet.")
    return found
