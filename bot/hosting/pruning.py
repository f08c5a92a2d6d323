"""Removing what has outlived its use."""

from sqlalchemy import Executable, Table, bindparam, delete, select

from bot.db.database import Database
from bot.db.meta import NO_SERVER
from bot.db.records import DAY, RESTORABLE_DAYS
from bot.db.tables import campaigns, characters, contests, fights, history, milestones, requests

_BEFORE = bindparam("before", type_=history.c.at.type)
_BATCH = 500


def _oldest(table: Table, *conditions: object) -> Executable:
    """In batches, so that no player waits long for the write lock."""
    batch = select(table.c.id).where(*conditions).limit(_BATCH)  # type: ignore[arg-type]
    return delete(table).where(table.c.id.in_(batch)).returning(table.c.id)


# Each with the days that it keeps. Open requests and live or retired characters stay for good.
PRUNING = (
    (RESTORABLE_DAYS, _oldest(characters, characters.c.deleted_at < _BEFORE)),
    (RESTORABLE_DAYS, _oldest(campaigns, campaigns.c.deleted_at < _BEFORE)),
    (90, _oldest(history, history.c.is_play, history.c.at < _BEFORE)),
    (90, _oldest(requests, requests.c.closed_at < _BEFORE)),
    (90, _oldest(contests, contests.c.updated_at < _BEFORE)),
    (90, _oldest(fights, fights.c.updated_at < _BEFORE)),
    (90, _oldest(milestones, milestones.c.status != "granted", milestones.c.created_at < _BEFORE)),
)


async def prune(database: Database, now: int) -> int:
    """Remove what has outlived its use, and say how many rows that was."""
    removed = 0
    for days, statement in PRUNING:
        batch = None
        while batch != 0:
            async with database.write(NO_SERVER) as tx:
                batch = len(await tx.rows(statement, before=now - days * DAY))
            removed += batch
    return removed
