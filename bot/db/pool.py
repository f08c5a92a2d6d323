"""Lending connections, which are opened only when all the others are in use."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Protocol


class Closable(Protocol):
    async def close(self) -> None: ...


class Pool[C: Closable]:
    def __init__(self, open_one: Callable[[], Awaitable[C]], most: int) -> None:
        self._open_one = open_one
        self._places = asyncio.Semaphore(most)
        self._idle: list[C] = []
        self._tidying: set[asyncio.Task[None]] = set()

    async def take(self, deadline: float) -> C:
        """Raises TimeoutError at the deadline, which is by the event loop's clock."""
        if self._idle and not self._places.locked():
            # Nothing to wait for, and a timer would cost a tenth of a query.
            await self._places.acquire()
            return self._idle.pop()
        async with asyncio.timeout_at(deadline):
            await self._places.acquire()
            try:
                return self._idle.pop() if self._idle else await self._open_one()
            except BaseException:
                self._places.release()
                raise

    def give_back(self, connection: C) -> None:
        self._idle.append(connection)
        self._places.release()

    def give_back_after(self, connection: C, tidying: Coroutine[None, None, object]) -> None:
        """The borrower does not wait for this. A connection that fails it is closed."""

        async def tidy() -> None:
            try:
                await tidying
            except Exception:  # noqa: BLE001
                self._places.release()
                await connection.close()
            else:
                self.give_back(connection)

        self._tidying.add(task := asyncio.create_task(tidy()))
        task.add_done_callback(self._tidying.discard)

    async def close(self) -> None:
        await asyncio.gather(*self._tidying)
        while self._idle:
            await self._idle.pop().close()
