"""The simplest table there is, for tests that need something to write."""

from sqlalchemy import insert, select

from bot.db.tables import meta

ADD = insert(meta)
KEYS = select(meta.c.key).order_by(meta.c.key)


async def add(database, *keys, server=1):
    async with database.write(server) as tx:
        await tx.run_many(ADD, [{"key": key, "value": ""} for key in keys])


async def keys(database):
    async with database.read() as tx:
        return [key for (key,) in await tx.rows(KEYS)]
