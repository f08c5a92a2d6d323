"""What the bot remembers about itself, such as the commands that it has registered."""

from sqlalchemy import Text, bindparam, delete, update

from bot.db import stores, tables
from bot.db.database import Database, Tx
from bot.db.records import Meta

# The lock for work that belongs to no server.
NO_SERVER = 0

# The start of a key, which ends in the application's id.
COMMANDS = "commands of "

_key = tables.meta.c.key
_by_key = stores.meta.where(_key == bindparam("name"))
_starts_so = _key.like(bindparam("pattern", type_=Text))

# These take `starting(...)`.
ALL = stores.meta.where(_starts_so)
BLANK_ALL = update(tables.meta).where(_starts_so).values(value="")
FORGET_ALL = delete(tables.meta).where(_starts_so)


def starting(words: str) -> dict[str, object]:
    return {"pattern": f"{words}%"}


async def get(tx: Tx, key: str) -> str | None:
    found = await _by_key.first(tx, name=key)
    return found.value if found else None


async def put(tx: Tx, key: str, value: str) -> None:
    if old := await _by_key.first(tx, name=key):
        await stores.meta.change(tx, old, value=value)
    else:
        await stores.meta.add(tx, Meta(key=key, value=value))


async def recall(database: Database, key: str) -> str | None:
    async with database.read() as tx:
        return await get(tx, key)


async def remember(database: Database, key: str, value: str) -> None:
    async with database.write(NO_SERVER) as tx:
        await put(tx, key, value)
