"""SQLite: one connection that writes, and a few that only read.

Each has aiosqlite's thread for whatever may wait or take long: a lock that is taken, a commit, a
change to many rows, a slow query. A trip there and back costs more than reading or changing one
row, so those are tried on the event loop first, where they wait for no lock and no sync.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from time import monotonic
from typing import NoReturn, Self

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

# The first with RETURNING.
OLDEST_VERSION = (3, 35)
MOST_READERS = 6
# How long a transaction may keep the event loop. Python gives a thread as long.
SLICE_SECONDS = 0.005
# Of SQLite's own, before it looks at the clock. A query by an index takes a few hundred.
STEPS_BETWEEN_LOOKS = 500
# FULL keeps every commit through a power cut, which on macOS also takes fullfsync.
# secure_delete overwrites what is erased.
SAFE_WRITING = ("synchronous=FULL", "fullfsync=ON", "secure_delete=ON")
# Many versions can lose commits if one connection checkpoints while another writes, so only the
# bot's writer ever does: https://sqlite.org/wal.html#walresetbug
NO_CHECKPOINTS = "wal_autocheckpoint=0"
WRITER = ("journal_mode=WAL", "foreign_keys=ON", *SAFE_WRITING)
READER = ("query_only=ON", NO_CHECKPOINTS)
# Only a thread waits for another process's lock.
PATIENT, IMPATIENT = f"busy_timeout={BUSY_SECONDS * 1000:.0f}", "busy_timeout=0"
NEEDS_TIME = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_INTERRUPT)


def require_recent_version() -> None:
    if sqlite3.sqlite_version_info < OLDEST_VERSION:
        raise Unusable(
            f"Untold needs SQLite {'.'.join(map(str, OLDEST_VERSION))} or newer, and this Python "
            f"has {sqlite3.sqlite_version}. Use a newer Python or system, Docker, or PostgreSQL"
        )


class Thread(aiosqlite.Connection):
    async def call[T, *Arguments](
        self, work: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        """Any amount of work in one trip, where a cursor would take four for a query."""
        result: T = await self._execute(work, *arguments)  # type: ignore[no-untyped-call]
        return result


class SqliteConnection:
    compiler = Compiler(sqlite.dialect())
    # The same connection as the thread's.
    direct: sqlite3.Connection

    def __init__(self, url: URL, pragmas: Sequence[str]) -> None:
        self._url = url
        self._pragmas = pragmas
        self._slice_ends = 0.0
        self._thread_may_be_busy = False
        self.thread = Thread(self._connect, iter_chunk_size=1)

    @classmethod
    async def open(cls, url: URL, pragmas: Sequence[str]) -> Self:
        connection = cls(url, pragmas)
        try:
            await connection.thread
        except sqlite3.OperationalError as error:
            connection._fail(error)
        return connection

    def _connect(self) -> sqlite3.Connection:
        self.direct = sqlite3.connect(
            self._url.database or "",
            timeout=BUSY_SECONDS,
            isolation_level=None,
            check_same_thread=False,
        )
        for pragma in (*self._pragmas, IMPATIENT):
            self.direct.execute(f"PRAGMA {pragma}")
        return self.direct

    async def begin(self, sql: str) -> None:
        self._start_slice()
        await self._promptly(sql, ())

    async def fetch(
        self, sql: str, parameters: Parameters = (), first: Sequence[Held] = ()
    ) -> Rows:
        if first:
            await self.apply(first)
        if sql.startswith(("SELECT", "INSERT")):
            return await self._promptly(sql, parameters)
        return await self._on_thread(self._run_patiently, sql, parameters)

    async def apply(self, updates: Sequence[Held]) -> None:
        for update in updates:
            await self._promptly(update.sql, update.parameters)

    async def run_many(self, sql: str, rows: Sequence[Parameters]) -> None:
        await self._on_thread(self.direct.executemany, sql, rows)

    async def commit(self) -> None:
        await self._on_thread(self.direct.commit)

    async def roll_back(self) -> None:
        await self._on_thread(self.direct.rollback)

    async def _promptly(self, sql: str, parameters: Parameters) -> Rows:
        """Here and now, unless it would have to wait or the time runs out."""
        if not self._slice_is_over():
            # A query can be interrupted and run again. A change would take its transaction along.
            if sql.startswith("SELECT"):
                self.direct.set_progress_handler(self._slice_is_over, STEPS_BETWEEN_LOOKS)
            try:
                return self.direct.execute(sql, parameters).fetchall()
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode & 0xFF not in NEEDS_TIME:
                    self._fail(error)
            finally:
                self.direct.set_progress_handler(None, 0)
        return await self._on_thread(self._run_patiently, sql, parameters)

    def _run_patiently(self, sql: str, parameters: Parameters) -> Rows:
        self.direct.execute(f"PRAGMA {PATIENT}")
        try:
            return self.direct.execute(sql, parameters).fetchall()
        finally:
            self.direct.execute(f"PRAGMA {IMPATIENT}")

    async def _on_thread[T, *Arguments](
        self, work: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        self._slice_ends, self._thread_may_be_busy = 0, True
        try:
            result = await self.thread.call(work, *arguments)
        except sqlite3.OperationalError as error:
            self._fail(error)
        self._thread_may_be_busy = False
        self._start_slice()
        return result

    def _start_slice(self) -> None:
        # Cancelled work goes on running there, and nothing may overtake it.
        if not self._thread_may_be_busy:
            self._slice_ends = monotonic() + SLICE_SECONDS

    def _slice_is_over(self) -> bool:
        return monotonic() >= self._slice_ends

    def _fail(self, error: sqlite3.OperationalError) -> NoReturn:
        # Wrong SQL and a write while reading are bugs, and no fault of the disk or of a lock.
        code = error.sqlite_errorcode
        if code == sqlite3.SQLITE_ERROR or (
            code == sqlite3.SQLITE_READONLY and self._pragmas is READER
        ):
            raise error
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
            await reader.begin("BEGIN")
            async with Tx(reader) as tx:
                yield tx
        except BaseException:
            # A cancelled query may still be running, so this queues behind it.
            self._readers.give_back_after(reader, reader.roll_back())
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
            await self._writer.begin("BEGIN IMMEDIATE")
            yield
        except BaseException:
            await self._writer.roll_back()
            raise

    @asynccontextmanager
    async def _savepoint(self) -> AsyncIterator[None]:
        self._require_transaction()
        # Never released: the commit does that, and the newest of this name is always this one.
        await self._writer.begin("SAVEPOINT writer")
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
        except Unavailable, sqlite3.Error:
            await self._writer.roll_back()

    async def _commit(self) -> None:
        # The lock is fair, so this comes after just those writers that were waiting already.
        async with self._turn:
            self._batch = None
            self._require_transaction()
            try:
                await self._writer.commit()
            except Exception:
                await self._writer.roll_back()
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
