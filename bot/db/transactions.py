"""Transactions, on either database. Writers take turns, and readers never wait for them."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from typing import Any, NamedTuple, Protocol

from sqlalchemy import Executable, Update

from bot.db.statements import Compiler, Parameters

# Together these leave time to say no inside Discord's three seconds. A commit is never cut short.
TURN_SECONDS = 1.5
BUSY_SECONDS = 0.8
# To fetch a connection, for a writer whose turn comes at the last moment.
LEAST_SECONDS = 0.2
# No honest statement takes this long.
STUCK_SECONDS = 10

Rows = Sequence[Sequence[Any]]


class Unavailable(Exception):
    """The database is locked, full or out of reach, and nothing was changed."""


class Unusable(Exception):
    """A database or a backup that must be left alone, with the reason."""


class Held(NamedTuple):
    """An update that waits to share the next statement's trip."""

    sql: str
    parameters: Parameters
    table: str


class Connection(Protocol):
    compiler: Compiler

    async def fetch(self, sql: str, parameters: Parameters, first: Sequence[Held], /) -> Rows:
        """As if the held updates had been run first, one by one."""

    async def apply(self, updates: Sequence[Held], /) -> None: ...

    async def run_many(self, sql: str, rows: Sequence[Parameters], /) -> None: ...


class Tx:
    """Runs SQLAlchemy Core statements straight on the driver, which takes the fewest trips."""

    def __init__(self, connection: Connection) -> None:
        self._lent: Connection | None = connection
        self._held: list[Held] = []

    async def __aenter__(self) -> Tx:
        return self

    async def __aexit__(self, failure: object, *_: object) -> None:
        try:
            if self._held and not failure:
                await self._send_held()
        finally:
            self._lent = None

    @property
    def _connection(self) -> Connection:
        if self._lent is None:
            raise RuntimeError("This transaction has ended, and another may have its connection.")
        return self._lent

    async def rows(self, statement: Executable, /, **values: object) -> Rows:
        connection = self._connection
        plan = connection.compiler.plan(statement, values)
        parameters = plan.parameters(values)
        held, self._held = self._held, []
        return plan.typed(await connection.fetch(plan.sql, parameters, held))

    def update_soon(self, statement: Update, /, **values: object) -> None:
        """It goes with the next statement, or at the end, and any failure is raised there.

        The update must be of one row, read no other table, and change no id.
        """
        plan = self._connection.compiler.plan(statement, values)
        self._held.append(Held(plan.sql, plan.parameters(values), statement.table.description))

    async def _send_held(self) -> None:
        held, self._held = self._held, []
        await self._connection.apply(held)

    async def run_many(self, statement: Executable, rows: Iterable[Mapping[str, object]]) -> None:
        """Run it once for each row of values, all in one trip. Every row has the same names."""
        connection = self._connection
        if not (rows := list(rows)):
            return
        plan = connection.compiler.plan(statement, rows[0])
        if plan.has_lists or any(row.keys() != rows[0].keys() for row in rows):
            raise TypeError("Every row must name the same values, and none may be a list.")
        if self._held:
            await self._send_held()
        await connection.run_many(plan.sql, [plan.parameters(row) for row in rows])


class Database(ABC):
    @abstractmethod
    def read(self) -> AbstractAsyncContextManager[Tx]:
        """Every query sees the database as the first one did, and none can write."""

    @abstractmethod
    def write(self, *guild_ids: int) -> AbstractAsyncContextManager[Tx]:
        """A transaction that no other writer for these servers overlaps."""

    @abstractmethod
    async def checkpoint(self) -> None:
        """Empty the write-ahead log, which holds copies of what players have erased."""

    @abstractmethod
    async def aclose(self) -> None: ...


@asynccontextmanager
async def taking_turns(*locks: asyncio.Lock) -> AsyncIterator[float]:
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
