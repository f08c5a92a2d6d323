"""Connections and transactions. Writers take turns, and readers never wait for them."""

import asyncio
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from functools import cache
from typing import Any, Protocol, cast
from weakref import WeakValueDictionary

import aiosqlite
from sqlalchemy import URL, BigInteger, Executable, bindparam, func, select
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine
from sqlalchemy.sql import ClauseElement
from sqlalchemy.sql.compiler import SQLCompiler

# Together these leave time to say no inside Discord's three seconds. A commit is never cut short.
TURN_SECONDS = 1.5
BUSY_SECONDS = 0.8
# To fetch a connection, for a writer whose turn comes at the last moment.
LEAST_SECONDS = 0.2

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


def is_sqlite(url: URL) -> bool:
    return url.get_backend_name() == "sqlite"


@asynccontextmanager
async def connect(url: URL) -> AsyncIterator[Database]:
    """Open a database that has been migrated already."""
    async with AsyncExitStack() as stack:
        if is_sqlite(url):
            yield Sqlite(await _open_sqlite(url, stack), await _open_sqlite(url, stack))
        else:
            database = Postgres(url)
            stack.push_async_callback(database.readers.dispose)
            stack.push_async_callback(database.writers.dispose)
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
    compiled = cast(SQLCompiler, statement.compile(dialect=sqlite.dialect(paramstyle="named")))
    constants = {
        name: bind.value for bind, name in compiled.bind_names.items() if not bind.required
    }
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
            # A plain error is a mistake in the SQL, and no fault of the disk or of a lock.
            if error.sqlite_errorcode == sqlite3.SQLITE_ERROR:
                raise
            raise Unavailable(error) from error


@asynccontextmanager
async def _taking_turns(*locks: asyncio.Lock) -> AsyncIterator[float]:
    """Gives the seconds that are left for any other wait."""
    clock = asyncio.get_running_loop().time
    deadline = clock() + TURN_SECONDS
    async with AsyncExitStack() as held:
        try:
            async with asyncio.timeout_at(deadline):
                for lock in locks:
                    await held.enter_async_context(lock)
        except TimeoutError as error:
            raise Unavailable("Too many writers are waiting.") from error
        yield max(deadline - clock(), LEAST_SECONDS)


class Sqlite(Database):
    def __init__(self, reader: SqliteTx, writer: SqliteTx) -> None:
        self.reader, self.writer = reader, writer
        self.turn = asyncio.Lock()

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Tx]:
        yield self.reader

    @asynccontextmanager
    async def write(self, *guild_ids: int) -> AsyncIterator[Tx]:
        async with _taking_turns(self.turn):
            try:
                # A plain BEGIN would fail at its first write if another process wrote meanwhile.
                await self.writer.run("BEGIN IMMEDIATE")
                yield self.writer
                await self.writer.run("COMMIT")
            except BaseException:
                await self.writer.driver.rollback()
                raise


# Connection, read-only, deadlock, resources, lock, shutdown and I/O.
UNAVAILABLE_STATES = ("08", "25", "40", "53", "55", "57", "58")
LOCK_SERVER = select(func.pg_advisory_xact_lock(bindparam("guild", type_=BigInteger)))


class PostgresTx:
    def __init__(self, connection: AsyncConnection) -> None:
        self.connection = connection

    async def rows(self, statement: Executable, /, **values: object) -> Rows:
        try:
            result = await self.connection.execute(statement, values)
        except DBAPIError as error:
            state = getattr(error.orig, "sqlstate", None) or ""
            if error.connection_invalidated or state[:2] in UNAVAILABLE_STATES:
                raise Unavailable(error.orig) from error
            raise
        return result.all() if result.returns_rows else []


class Postgres(Database):
    def __init__(self, url: URL) -> None:
        options = {
            "pool_pre_ping": True,
            "hide_parameters": True,
            "connect_args": {"server_settings": {"lock_timeout": f"{BUSY_SECONDS}s"}},
        }
        self.readers = create_async_engine(url, isolation_level="AUTOCOMMIT", **options)
        self.writers = create_async_engine(url, **options)
        # A server's writers queue here, or one busy server would take every connection.
        self.turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @staticmethod
    @asynccontextmanager
    async def _tx(engine: AsyncEngine, seconds: float) -> AsyncIterator[PostgresTx]:
        connecting = asyncio.ensure_future(engine.connect())
        try:
            await asyncio.wait([connecting], timeout=seconds)
        finally:
            # Not awaited, because giving up on a silent server takes seconds more.
            is_late = connecting.cancel()
        if is_late or connecting.exception():
            raise Unavailable("PostgreSQL does not answer." if is_late else connecting.exception())
        connection = connecting.result()
        try:
            yield PostgresTx(connection)
        finally:
            await connection.close()

    def read(self) -> AbstractAsyncContextManager[Tx]:
        return self._tx(self.readers, TURN_SECONDS)

    @asynccontextmanager
    async def write(self, *guild_ids: int) -> AsyncIterator[Tx]:
        # In one order, so that two writers never wait for each other.
        guilds = sorted(set(guild_ids))
        turns = [self.turns.setdefault(guild_id, asyncio.Lock()) for guild_id in guilds]
        async with _taking_turns(*turns) as seconds, self._tx(self.writers, seconds) as tx:
            for guild_id in guilds:
                await tx.rows(LOCK_SERVER, guild=guild_id)
            yield tx
            # If this fails, nobody knows whether it was saved, so it is not called Unavailable.
            await tx.connection.commit()
