"""What the bot remembers about itself, such as the commands that it has registered."""

from sqlalchemy import bindparam

from bot.db import stores, tables
from bot.db.database import Database
from bot.db.records import Meta

# The lock for work that belongs to no server.
NO_SERVER = 0

_by_key = stores.meta.where(tables.meta.c.key == bindparam("name"))


async def recall(database: Database, key: str) -> str | None:
    async with database.read() as tx:
        found = await _by_key.first(tx, name=key)
    return found.value if found else None


async def remember(database: Database, key: str, value: str) -> None:
    async with database.write(NO_SERVER) as tx:
        if old := await _by_key.first(tx, name=key):
            await stores.meta.change(tx, old, value=value)
        else:
            await stores.meta.add(tx, Meta(key=key, value=value))
