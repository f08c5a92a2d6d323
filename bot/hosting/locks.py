"""One process at a time. A second would apply each command again, or restore under the first."""

import asyncio
import os
import socket
from collections.abc import AsyncIterator, Collection
from contextlib import aclosing, asynccontextmanager, suppress
from pathlib import Path
from typing import NoReturn, Protocol

from filelock import FileLock, Timeout
from sqlalchemy import URL

from bot.db.database import Database, is_sqlite
from bot.hosting.shard_locks import EVERY_SHARD, InUse, Shard, ShardLock

# Time for a holder that has just been killed to be gone.
PATIENCE_SECONDS = 1


class Lock(Protocol):
    def guard(self, database: Database) -> Database:
        """The same database, but nothing is committed unless the lock is held."""

    async def confirm(self) -> None:
        """Raises Unavailable unless it is held."""

    async def watch(self) -> NoReturn:
        """Raises InUse once another process has taken it."""

    async def aclose(self) -> None: ...


class SqliteLock:
    """The operating system keeps it for exactly as long as the process lives."""

    def __init__(self, url: URL) -> None:
        self._database = Path(url.database or "").resolve()
        self._lock = FileLock(f"{self._database}.lock", mode=0o600, thread_local=False)
        # A file of its own, because on Windows a locked one cannot be read.
        self._note = Path(f"{self._database}.holder")

    def take(self, name: str) -> None:
        try:
            self._lock.acquire(timeout=PATIENCE_SECONDS)
        except Timeout:
            holder = ""
            with suppress(OSError):
                holder = self._note.read_text(encoding="utf-8")
            raise InUse(str(self._database), holder or "another untold") from None
        # A full disk must not stop the start that would make room.
        with suppress(OSError):
            self._note.write_text(name, encoding="utf-8")

    def guard(self, database: Database) -> Database:
        return database

    async def confirm(self) -> None:
        """It cannot be lost."""

    async def watch(self) -> NoReturn:
        while True:
            await asyncio.Event().wait()

    async def aclose(self) -> None:
        with suppress(OSError):
            self._note.unlink()
        self._lock.release()


@asynccontextmanager
async def holding(
    url: URL, job: str, shards: Collection[Shard] = EVERY_SHARD
) -> AsyncIterator[Lock]:
    """All of a SQLite file, or these shards of a PostgreSQL database."""
    name = f"untold {job}, process {os.getpid()} on {socket.gethostname()}"
    lock: Lock
    if is_sqlite(url):
        lock = file_lock = SqliteLock(url)
        await asyncio.to_thread(file_lock.take, name)
    else:
        lock = await ShardLock.take(url, name, shards, PATIENCE_SECONDS)
    async with aclosing(lock):
        yield lock
