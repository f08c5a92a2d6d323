"""Opening the database, and the names that the rest of the bot uses it by."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager

from sqlalchemy import URL

from bot.db.postgres import Postgres
from bot.db.sqlite import Sqlite
from bot.db.transactions import Database, Rows, Tx, Unavailable, Unusable

__all__ = ["Database", "Rows", "Tx", "Unavailable", "Unusable", "connect", "is_sqlite"]


def is_sqlite(url: URL) -> bool:
    return url.get_backend_name() == "sqlite"


@asynccontextmanager
async def connect(url: URL) -> AsyncIterator[Database]:
    """Open a database that has been migrated already."""
    async with aclosing(await Sqlite.open(url) if is_sqlite(url) else Postgres(url)) as database:
        yield database
