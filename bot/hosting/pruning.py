"""Removing what has outlived its use."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Executable, Table, bindparam, delete, or_, select

from bot.db.database import Database
from bot.db.meta import NO_SERVER
from bot.db.records import DAY, RESTORABLE_DAYS
from bot.db.tables import (
    attacks,
    calls,
    campaigns,
    characters,
    contests,
    drafts,
    fights,
    history,
    milestones,
    requests,
)

_BEFORE = bindparam("before", type_=history.c.at.type)
_BATCH = 500
# Spelt out, since an index is no help with "all but one".
_not_granted = or_(*(milestones.c.status == each for each in ("preview", "void", "undone")))


class _Due(NamedTuple):
    any: Executable
    delete_some: Executable


def _oldest(table: Table, *conditions: ColumnElement[bool]) -> _Due:
    """In batches, so that no player waits long for the write lock."""
    ids = select(table.c.id).where(*conditions)
    return _Due(
        ids.limit(1), delete(table).where(table.c.id.in_(ids.limit(_BATCH))).returning(table.c.id)
    )


# Each with the days that it keeps. Open requests and live or retired characters stay for good.
PRUNING = (
    (RESTORABLE_DAYS, _oldest(characters, characters.c.deleted_at < _BEFORE)),
    (RESTORABLE_DAYS, _oldest(campaigns, campaigns.c.deleted_at < _BEFORE)),
    (RESTORABLE_DAYS, _oldest(drafts, drafts.c.closed_at < _BEFORE)),
    (90, _oldest(attacks, attacks.c.created_at < _BEFORE)),
    (90, _oldest(history, history.c.is_play, history.c.at < _BEFORE)),
    (90, _oldest(requests, requests.c.closed_at < _BEFORE)),
    (90, _oldest(contests, contests.c.updated_at < _BEFORE)),
    (90, _oldest(calls, calls.c.created_at < _BEFORE)),
    (90, _oldest(fights, fights.c.updated_at < _BEFORE)),
    (90, _oldest(milestones, _not_granted, milestones.c.created_at < _BEFORE)),
)


async def prune(database: Database, now: int) -> int:
    """Remove what has outlived its use, and say how many rows that was."""
    removed = 0
    for days, due in PRUNING:
        before = now - days * DAY
        while await _is_any(database, due, before):
            async with database.write(NO_SERVER) as tx:
                removed += len(await tx.rows(due.delete_some, before=before))
    return removed


async def _is_any(database: Database, due: _Due, before: int) -> bool:
    """One look in an index, with no lock: most hours there is nothing to do."""
    async with database.read() as tx:
        return bool(await tx.rows(due.any, before=before))
