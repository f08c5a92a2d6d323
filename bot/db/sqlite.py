"""SQLite: one connection that writes, and a few that only read."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from typing import Self, TypeVar

import aiosqlite
from sqlalchemy import URL
from sqlalchemy.dialects import sqlite

from bot.db.pool import Pool
from bot.db.statements import Compiler, Parameters
from bot.db.transactions import (
    BUSY_SECONDS,
    STUCK_SECONDS,
    Database,
    Held,
    Rows,
    Tx,
    Unavailable,
    Unusable,
    taking_turns,
)

T = TypeVar("T")

# The first with RETURNING.
OLDEST_VERSION = (3, 35)
MOST_READERS = 6
# FULL keeps every commit through a power cut, which on macOS also takes fullfsync.
# secure_delete overwrites what is erased.
SAFE_WRITING = ("synchronous=FULL", "fullfsync=ON", "secure_delete=ON")
# Many versions can lose commits if one connection checkpoints while another writes, so only the
# bot's writer ever does: https://sqlite.org/wal.html#walresetbug
NO_CHECKPOINTS = "wal_autocheckpoint=0"
WRITER = ("journal_mode=WAL", "foreign_keys=ON", *SAFE_WRITING)
READER = ("query_only=ON", NO_CHECKPOINTS)


def require_recent_version() -> None:
    if sqlite3.sqlite_version_info < OLDEST_VERSION:
        raise Unusable(
            f"Untold needs SQLite {'.'.join(map(str, OLDEST_VERSION))} or newer, and this Python "
            f"has {sqlite3.sqlite_version}. Use a newer Python or system, Docker, or PostgreSQL"
        )


class Thread(aiosqlite.Connection):
    async def call(self, work: Callable[[], T]) -> T:
        """Any amount of work in one trip, where a cursor would take four for a query."""
        result: T = await self._execute(work)  # type: ignore[no-untyped-call]
        return result


class SqliteConnection:
    compiler = Compiler(sqlite.dialect())
    # The same connection as the thread's, for the few calls that never touch the disk.
    direct: sqlite3.Connection

    def __init__(self, url: URL, pragmas: Sequence[str]) -> None:
        self._url = url
        self._pragmas = pragmas
        self.thread = Thread(self._connect, iter_chunk_size=1)

    @classmethod
    async def open(cls, url: URL, pragmas: Sequence[str]) -> Self:
        connection = cls(url, pragmas)
        await connection._explained(connection.thread)
        return connection

    def _connect(self) -> sqlite3.Connection:
        self.direct = sqlite3.connect(
            self._url.database or "", BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        for pragma in self._pragmas:
            self.direct.execute(f"PRAGMA {pragma}")
        return self.direct

    async def fetch(
        self, sql: str, parameters: Parameters = (), first: Sequence[Held] = ()
    ) -> Rows:
        def work() -> Rows:
            for update in first:
                self.direct.execute(update.sql, update.parameters)
            return self.direct.execute(sql, parameters).fetchall()

        return await self._explained(self.thread.call(work))

    async def run_many(self, sql: str, rows: Sequence[Parameters]) -> None:
        await self._explained(self.thread.executemany(sql, rows))

    async def _explained(self, work: Awaitable[T]) -> T:
        try:
            return await work
        except sqlite3.OperationalError as error:
            # Wrong SQL and a write while reading are bugs, and no fault of the disk or of a lock.
            code = error.sqlite_errorcode
            if code == sqlite3.SQLITE_ERROR or (
                code == sqlite3.SQLITE_READONLY and self._pragmas is READER
            ):
                raise
            raise Unavailable(error) from error

    async def close(self) -> None:
        await self.thread.close()


class Sqlite(Database):
    def __init__(self, url: URL, writer: SqliteConnection) -> None:
        self._readers = Pool(partial(SqliteConnection.open, url, READER), MOST_READERS)
        self._writer = writer
        self._turn = asyncio.Lock()
        # The commit that the open transaction is waiting for.
        self._batch: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, url: URL) -> Self:
        require_recent_version()
        return cls(url, await SqliteConnection.open(url, WRITER))

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Tx]:
        try:
            reader = await self._readers.take(asyncio.get_running_loop().time() + STUCK_SECONDS)
        except TimeoutError as error:
            raise Unavailable("Too many readers are waiting.") from error
        try:
            # The snapshot is taken by the first query, so this waits for nothing.
            reader.direct.execute("BEGIN")
            async with Tx(reader) as tx:
                yield tx
        except BaseException:
            # A cancelled query may still be running, so this queues behind it.
            self._readers.give_back_after(reader, reader.thread.rollback())
            raise
        reader.direct.rollback()
        self._readers.give_back(reader)

    @asynccontextmanager
    async def write(self, *guild_ids: int) -> AsyncIterator[Tx]:
        """Writers that are queued together share one commit, and so one wait for the disk."""
        batch = None
        try:
            async with taking_turns(self._turn):
                batch = self._batch
                undoable = self._savepoint() if batch else self._transaction()
                async with undoable, Tx(self._writer) as tx:
                    yield tx
                if batch is None:
                    batch = self._batch = asyncio.create_task(self._commit())
        finally:
            # Even a refusal waits, since it may rest on what the others have yet to save.
            # Shielded, because they need the commit even if this writer is cancelled.
            if batch:
                await asyncio.shield(batch)

    @asynccontextmanager
    async def _transaction(self) -> AsyncIterator[None]:
        try:
            # A plain BEGIN would fail at its first write if another process wrote meanwhile.
            await self._writer.fetch("BEGIN IMMEDIATE")
            yield
        except BaseException:
            await self._writer.thread.rollback()
            raise

    @asynccontextmanager
    async def _savepoint(self) -> AsyncIterator[None]:
        self._require_transaction()
        # Never released: the commit does that, and the newest of this name is always this one.
        await self._writer.fetch("SAVEPOINT writer")
        try:
            yield
        except BaseException:
            await self._undo_savepoint()
            raise

    def _require_transaction(self) -> None:
        # A full disk can undo the whole of it, with the work of every writer in the batch.
        if not self._writer.direct.in_transaction:
            raise Unavailable("SQLite gave up the transaction.")

    async def _undo_savepoint(self) -> None:
        try:
            await self._writer.fetch("ROLLBACK TO writer")
        except (Unavailable, sqlite3.Error):
            await self._writer.thread.rollback()

    async def _commit(self) -> None:
        # The lock is fair, so this comes after just those writers that were waiting already.
        async with self._turn:
            self._batch = None
            self._require_transaction()
            try:
                await self._writer.fetch("COMMIT")
            except Exception:
                await self._writer.thread.rollback()
                raise

    async def checkpoint(self) -> None:
        while True:
            async with taking_turns(self._turn):
                if self._batch is None:
                    await self._writer.fetch("PRAGMA wal_checkpoint(TRUNCATE)")
                    return
            # A transaction is open. Let its commit join the queue, and go behind it.
            await asyncio.sleep(0)

    async def aclose(self) -> None:
        if self._batch:
            await asyncio.wait([self._batch])
        # The last connection to close checkpoints.
        await self._readers.close()
        await self._writer.close()
