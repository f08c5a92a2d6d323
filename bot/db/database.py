"""Connections and transactions. Writers take turns, and readers never wait for them."""

import asyncio
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from functools import cache
from typing import Any, Protocol, cast

import aiosqlite
from sqlalchemy import URL, BigInteger, Executable, bindparam, func, select
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import InterfaceError, OperationalError, TimeoutError as PoolTimeout
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine
from sqlalchemy.sql import ClauseElement

# Together these leave time to say no inside Discord's three seconds. A commit is never cut short.
TURN_SECONDS = 1.5
BUSY_SECONDS = 0.8

Rows = Sequence[Sequence[Any]]


class Unavailable(Exception):
    """The database is locked, full or out of reach, and nothing was changed."""


class Tx(Protocol):
    async def rows(self, statement: Executable, /, **values: object) -> Rows: ...


class Database(ABC):
    @abstractmethod
    def read(self) -> AbstractAsyncContextManager[Tx]: ...

    @abstractmethod
    def write(self, *guild_ids: int) -> AbstractAsyncContextManager[Tx]:
        """A transaction that no other writer for these servers overlaps."""


@asynccontextmanager
async def connect(url: URL) -> AsyncIterator[Database]:
    """Open a database that has been migrated already."""
    async with AsyncExitStack() as stack:
        if url.get_backend_name() == "sqlite":
            yield Sqlite(await _open_sqlite(url, stack), await _open_sqlite(url, stack))
        else:
            database = Postgres(url)
            stack.push_async_callback(database.engine.dispose)
            yield database


async def _open_sqlite(url: URL, stack: AsyncExitStack) -> "SqliteTx":
    engine = create_async_engine(
        url, isolation_level="AUTOCOMMIT", connect_args={"timeout": BUSY_SECONDS}
    )
    stack.push_async_callback(engine.dispose)
    connection = await stack.enter_async_context(engine.connect())
    # FULL keeps every commit through a power cut; secure_delete overwrites what is erased.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        await connection.exec_driver_sql(f"PRAGMA {pragma}")
    raw = await connection.get_raw_connection()
    return SqliteTx(cast(aiosqlite.Connection, raw.driver_connection))


@cache
def _compiled(statement: ClauseElement) -> tuple[str, dict[str, object]]:
    compiled = statement.compile(dialect=sqlite.dialect(paramstyle="named"))
    constants = {name: bind.value for bind, name in compiled.bind_names.items() if not bind.required}
    return str(compiled), constants


class SqliteTx:
    """Runs SQLAlchemy's SQL in one trip to aiosqlite's thread, where a cursor would take four."""

    def __init__(self, driver: aiosqlite.Connection) -> None:
        self.driver = driver

    async def rows(self, statement: Executable, /, **values: object) -> Rows:
        sql, constants = _compiled(statement)
        return await self.run(sql, constants | values)

    async def run(self, sql: str, values: dict[str, object] | None = None) -> Rows:
        try:
            return cast(Rows, await self.driver.execute_fetchall(sql, values))
        except sqlite3.OperationalError as error:
            raise Unavailable(error) from error


class Sqlite(Database):
    def __init__(self, reader: SqliteTx, writer: SqliteTx) -> None:
        self.reader, self.writer = reader, writer
        self.turn = asyncio.Lock()

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Tx]:
        yield self.reader

    @asynccontextmanager
    async def write(self, *guild_ids: int) -> AsyncIterator[Tx]:
        try:
            async with asyncio.timeout(TURN_SECONDS):
                await self.turn.acquire()
        except TimeoutError as error:
            raise Unavailable("Too many writers are waiting.") from error
        try:
            # A plain BEGIN would fail at its first write if another process wrote meanwhile.
            await self.writer.run("BEGIN IMMEDIATE")
            yield self.writer
            await self.writer.run("COMMIT")
        except BaseException:
            await self.writer.driver.rollback()
            raise
        finally:
            self.turn.release()


LOCK_SERVER = select(func.pg_advisory_xact_lock(bindparam("guild", type_=BigInteger)))


class PostgresTx:
    def __init__(self, connection: AsyncConnection) -> None:
        self.connection = connection

    async def rows(self, statement: Executable, /, **values: object) -> Rows:
        result = await self.connection.execute(statement, values)
        return result.all() if result.returns_rows else []


class Postgres(Database):
    def __init__(self, url: URL) -> None:
        limits = {"lock_timeout": f"{TURN_SECONDS}s"}
        self.engine = create_async_engine(
            url,
            pool_pre_ping=True,
            pool_timeout=BUSY_SECONDS,
            hide_parameters=True,
            connect_args={"timeout": BUSY_SECONDS, "server_settings": limits},
        )

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[AsyncConnection]:
        async with AsyncExitStack() as stack:
            try:
                connection = await stack.enter_async_context(self.engine.connect())
            except (OSError, PoolTimeout, OperationalError, InterfaceError) as error:
                raise Unavailable(error) from error
            yield connection

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Tx]:
        async with self._connection() as connection:
            yield PostgresTx(connection)

    @asynccontextmanager
    async def write(self, *guild_ids: int) -> AsyncIterator[Tx]:
        async with self._connection() as connection:
            tx = PostgresTx(connection)
            for guild_id in sorted(guild_ids):
                await tx.rows(LOCK_SERVER, guild=guild_id)
            yield tx
            await connection.commit()
