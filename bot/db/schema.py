"""Which version a database is, and bringing it up to this one."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import URL, Connection, NullPool, create_engine, inspect, text
from sqlalchemy.exc import DBAPIError

import migrations
from bot.db import postgres, sqlite
from bot.db.database import Unusable as Unusable
from bot.db.database import is_sqlite

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncConnection


SCRIPTS = Path(migrations.__file__).parent
# Taken from the scripts' names, so that an ordinary start need not load Alembic.
VERSIONS = sorted(script.name[:4] for script in SCRIPTS.glob("versions/[0-9]*.py"))
LATEST = VERSIONS[-1]
# No Discord server has a negative id.
SCHEMA_LOCK = -1
PATIENCE = {"timeout": 60}
DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Damaged(Unusable):
    """SQLite itself finds fault with it."""

    def __init__(self, finding: object) -> None:
        super().__init__(
            f"The database is damaged: {finding}\nBring back a backup with: untold restore FILE"
        )


@contextmanager
def noticing_damage() -> Iterator[None]:
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        # The low byte is the kind of error. Locked or full is not damaged.
        if getattr(cause, "sqlite_errorcode", 0) & 0xFF in DAMAGE_CODES:
            raise Damaged(cause) from error
        raise


@asynccontextmanager
async def transaction(url: URL, *, exclusive: bool = False) -> AsyncIterator[AsyncConnection]:
    """For work on a whole database, which it sees as of one moment.

    SQLite's foreign keys stay off here: with them on, rebuilding a table deletes its children.
    """
    # It brings the ORM along, 6 MiB that a bot on SQLite has no use for while it runs.
    from sqlalchemy.ext.asyncio import create_async_engine

    if is_sqlite(url):
        engine = create_async_engine(url, isolation_level="AUTOCOMMIT", connect_args=PATIENCE)
    else:
        level = "READ COMMITTED" if exclusive else "REPEATABLE READ"
        engine = postgres.engine(url, isolation_level=level)
    try:
        with noticing_damage():
            async with engine.begin() as connection:
                if is_sqlite(url):
                    for pragma in (*sqlite.SAFE_WRITING, sqlite.NO_CHECKPOINTS):
                        await connection.exec_driver_sql(f"PRAGMA {pragma}")
                    await connection.exec_driver_sql("BEGIN IMMEDIATE" if exclusive else "BEGIN")
                elif exclusive:
                    await connection.exec_driver_sql(postgres.lock(SCHEMA_LOCK))
                yield connection
                if is_sqlite(url):
                    await connection.exec_driver_sql("COMMIT")
    finally:
        await engine.dispose()


async def look[T](url: URL, question: Callable[[Connection], T]) -> T:
    """For what only reads, such as the checks that a running bot makes."""
    if not is_sqlite(url):
        async with transaction(url) as connection:
            return await connection.run_sync(question)

    def ask() -> T:
        plain = url.set(drivername="sqlite")
        engine = create_engine(plain, poolclass=NullPool, connect_args=PATIENCE)
        with noticing_damage(), engine.connect() as connection:
            return question(connection)

    return await asyncio.to_thread(ask)


def size(connection: Connection) -> int:
    """In bytes."""
    query = (
        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        if connection.dialect.name == "sqlite"
        else "SELECT pg_database_size(current_database())"
    )
    return int(connection.exec_driver_sql(query).scalar_one())


def version(connection: Connection) -> str | None:
    """None for a database that Untold has not made yet."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    found: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if found not in (None, *VERSIONS):
        raise Unusable(
            f"That database is from a newer Untold: its version is {found}, and this one knows up "
            f"to {LATEST}. It was left untouched. Upgrade Untold to use it."
        )
    return found


def upgrade(connection: Connection, to: str = LATEST) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    # Rebuilding a SQLite table forgets the ids of its deleted rows, which old buttons still name.
    issued = last_ids(connection)
    command.upgrade(config, to)
    reserve_ids(connection, issued)
    if broken_links(connection):
        raise Unusable("Migrating would leave rows without their parents, so nothing was changed.")


def last_ids(connection: Connection) -> dict[str, int]:
    """For each table, the highest id that it has given out, even to a row that is gone."""
    if connection.dialect.name != "sqlite":
        query = text(
            "SELECT table_name, pg_sequence_last_value(pg_get_serial_sequence(quote_ident("
            "table_name), 'id')::regclass) FROM information_schema.columns"
            " WHERE table_schema = current_schema() AND column_name = 'id'"
        )
    elif inspect(connection).has_table("sqlite_sequence"):
        query = text("SELECT name, seq FROM sqlite_sequence")
    else:
        return {}
    return {table: last for table, last in connection.execute(query) if last}


def reserve_ids(connection: Connection, last: dict[str, int]) -> None:
    """See that no table gives out an id up to these."""
    issued = last_ids(connection)
    tables = inspect(connection).get_table_names()
    if connection.dialect.name == "sqlite":
        steps = [
            "DELETE FROM sqlite_sequence WHERE name = :table",
            "INSERT INTO sqlite_sequence VALUES (:table, :last)",
        ]
    else:
        steps = ["SELECT setval(pg_get_serial_sequence(:table, 'id'), :last)"]
    for table in tables:
        if last.get(table, 0) > issued.get(table, 0):
            for step in steps:
                connection.execute(text(step), {"table": table, "last": last[table]})


def broken_links(connection: Connection) -> list[str]:
    """PostgreSQL never lets one arise."""
    if connection.dialect.name != "sqlite":
        return []
    rows = connection.exec_driver_sql("PRAGMA foreign_key_check")
    return [f"Row {row} of {table} has lost its row in {parent}." for table, row, parent, _ in rows]


def require_intact(connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        verdict = connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar_one()
        if verdict != "ok":
            raise Damaged(verdict)
