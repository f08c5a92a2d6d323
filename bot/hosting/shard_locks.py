"""Holding shards of a PostgreSQL database, against processes on any machine.

The locks are advisory ones, in a transaction that stays open: behind a pooler such as PgBouncer,
nothing else keeps to one session. It writes nothing and holds no snapshot, so vacuuming goes on.
"""

import asyncio
import logging
import random
import secrets
import time
from collections.abc import AsyncIterator, Collection
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from math import gcd
from typing import Any, NamedTuple, NoReturn, Self

from sqlalchemy import URL, NullPool

from bot.db import postgres
from bot.db.database import Database, Tx, Unavailable

log = logging.getLogger(__name__)

# Each is shorter than the next, so a holder stops writing before the server lets another in.
HEARTBEAT_SECONDS = 2
SILENCE_SECONDS = 10
TRUSTED_SECONDS = 20
ABANDONED_SECONDS = 30
# What a player's command can spare of Discord's three.
ASKING_SECONDS = 0.5

# A lock's two keys are this plus the number of shards, and the shard's id.
_KEYS = int.from_bytes(b"Un") << 16
_BEGIN = (
    "BEGIN ISOLATION LEVEL READ COMMITTED;"
    f" SET LOCAL idle_in_transaction_session_timeout = '{ABANDONED_SECONDS}s'"
)
_SIGN = "SELECT set_config('application_name', $1, true)"
_LOCK = "SELECT pg_advisory_xact_lock_shared({:d}, {:d})"
# By name, so that a session of our own that the server has not yet missed is no rival.
_OTHERS = f"""
    SELECT classid::bigint - {_KEYS}, objid::bigint, application_name
    FROM pg_locks JOIN pg_stat_activity USING (pid)
    WHERE locktype = 'advisory' AND objsubid = 2 AND classid::bigint >> 16 = {_KEYS >> 16}
    AND datname = current_database() AND application_name <> current_setting('application_name')
"""


class InUse(Exception):
    def __init__(self, database: str, holder: str) -> None:
        super().__init__(f"{database} is in use by {holder}. Stop that one first.")


class Shard(NamedTuple):
    among: int
    id: int

    def overlaps(self, other: Shard) -> bool:
        """Whether any server is in both. Its shard is the remainder of dividing its number."""
        return (self.id - other.id) % gcd(self.among, other.among) == 0


EVERY_SHARD = (Shard(among=1, id=0),)


class ShardLock:
    def __init__(self, url: URL, name: str, shards: Collection[Shard]) -> None:
        self._url = url
        # Containers can share a host's name and a process's number.
        self._signature = f"{secrets.token_hex(3)} {name}"
        self._shards = shards
        self._engine = postgres.engine(url, isolation_level="AUTOCOMMIT", poolclass=NullPool)
        self._session = AsyncExitStack()
        self._driver: Any = None
        self._heard_at = 0.0
        self._renewing: asyncio.Task[None] | None = None
        self._rival: asyncio.Future[InUse] = asyncio.Future()
        self._beating: asyncio.Task[None] | None = None

    @classmethod
    async def take(cls, url: URL, name: str, shards: Collection[Shard], seconds: float) -> Self:
        lock = cls(url, name, shards)
        deadline = time.monotonic() + seconds
        while not lock._is_held:
            try:
                await lock._take()
            except InUse:
                if time.monotonic() > deadline:
                    raise
                # Two that come at once see each other, and must not come back at once.
                await asyncio.sleep(random.uniform(0, seconds / 4))
        lock._beating = asyncio.create_task(lock._beat())
        return lock

    @property
    def _is_held(self) -> bool:
        is_open = self._driver is not None and not self._driver.is_closed()
        return is_open and time.monotonic() < self._heard_at + TRUSTED_SECONDS

    async def _take(self) -> None:
        """Each locks and then looks, so of any two, at least one sees the other."""
        await self._let_go()
        async with AsyncExitStack() as session:
            connection = await session.enter_async_context(self._engine.connect())
            driver: Any = (await connection.get_raw_connection()).driver_connection
            # Hanging up frees the locks, and does not wait for a server that may be silent.
            session.push_async_callback(connection.invalidate)
            session.callback(driver.terminate)
            await driver.execute(_BEGIN)
            await driver.execute(_SIGN, self._signature)
            locks = (_LOCK.format(_KEYS + shard.among, shard.id) for shard in self._shards)
            await driver.execute("; ".join(locks))
            for among, shard_id, signature in await driver.fetch(_OTHERS):
                if any(shard.overlaps(Shard(among, shard_id)) for shard in self._shards):
                    part = f"Shard {shard_id} of {among} in the" if among > 1 else "The"
                    holder = signature.partition(" ")[2]
                    raise InUse(f"{part} database {self._url.database}", holder)
            await self._hear_from(driver)
            self._driver = driver
            self._session = session.pop_all()

    async def _hear_from(self, driver: Any) -> None:  # noqa: ANN401
        asked_at = time.monotonic()
        await driver.execute("SELECT 1")
        self._heard_at = asked_at

    async def _let_go(self) -> None:
        self._driver = None
        await self._session.aclose()

    async def _renew(self) -> None:
        try:
            async with asyncio.timeout(SILENCE_SECONDS):
                if self._is_held:
                    await self._hear_from(self._driver)
                elif not self._rival.done():
                    await self._take()
                    log.warning("The lock on the database was lost, and is held again.")
        except InUse as rival:
            self._rival.set_result(rival)
        except Exception as error:  # noqa: BLE001 - whatever the cause, it cannot be relied on
            log.warning("The lock on the database is lost. Changes wait for it: %r", error)
            await self._let_go()

    async def _renewed(self, within: float | None = None) -> None:
        if self._renewing is None or self._renewing.done():
            self._renewing = asyncio.create_task(self._renew())
        await asyncio.wait([self._renewing], timeout=within)

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            await self._renewed()

    def guard(self, database: Database) -> Database:
        return _Guarded(database, self)

    async def confirm(self) -> None:
        # The first may find it lost, and the second then takes it again.
        for _ in range(2):
            await self._renewed(within=ASKING_SECONDS)
            if self._is_held:
                return
        raise Unavailable("The lock on the database is lost.")

    async def watch(self) -> NoReturn:
        raise await asyncio.shield(self._rival)

    async def aclose(self) -> None:
        tasks = [task for task in (self._beating, self._renewing) if task]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self._let_go()


class _Guarded(Database):
    def __init__(self, database: Database, lock: ShardLock) -> None:
        self._database = database
        self._lock = lock

    def read(self) -> AbstractAsyncContextManager[Tx]:
        return self._database.read()

    @asynccontextmanager
    async def write(self, *guild_ids: int) -> AsyncIterator[Tx]:
        # Asked while the work goes on, so that nobody waits for another round trip.
        confirming = asyncio.create_task(self._lock.confirm())
        try:
            async with self._database.write(*guild_ids) as tx:
                yield tx
                await confirming
        finally:
            confirming.cancel()
            await asyncio.gather(confirming, return_exceptions=True)

    async def checkpoint(self) -> None:
        await self._database.checkpoint()

    async def aclose(self) -> None:
        await self._database.aclose()
