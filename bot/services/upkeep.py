"""What the bot does for itself: pruning, and remembering what it has told Discord."""

from bot.db import housekeeping, queries
from bot.db.database import Database
from bot.db.records import DAY, Meta

# The lock for work that belongs to no server.
NO_SERVER = 0


async def prune(database: Database, now: int) -> int:
    """Remove what has outlived its use, and say how many rows that was."""
    removed = 0
    for days, statement in housekeeping.PRUNING:
        batch = None
        while batch != 0:
            async with database.write(NO_SERVER) as tx:
                batch = len(await tx.rows(statement, before=now - days * DAY))
            removed += batch
    return removed


async def recall(database: Database, key: str) -> str | None:
    async with database.read() as tx:
        found = await queries.meta_value.first(tx, name=key)
    return found.value if found else None


async def remember(database: Database, key: str, value: str) -> None:
    async with database.write(NO_SERVER) as tx:
        if old := await queries.meta_value.first(tx, name=key):
            await queries.meta.change(tx, old, value=value)
        else:
            await queries.meta.add(tx, Meta(key=key, value=value))
