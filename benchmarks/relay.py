"""PostgreSQL: a database for one measurement, and a way to put it at a distance."""

import asyncio
from contextlib import asynccontextmanager, suppress
from uuid import uuid4

from sqlalchemy import make_url, text

from benchmarks.bench import Failed
from bot.db import postgres


@asynccontextmanager
async def new_database(plan):
    if not plan.postgres:
        raise Failed("This part needs a PostgreSQL server on this machine, in TEST_POSTGRES_URL.")
    url, name = make_url(plan.postgres), f"benchmark_{uuid4().hex}"
    engine = postgres.engine(url.set(drivername="postgresql+asyncpg"), isolation_level="AUTOCOMMIT")
    async with engine.connect() as connection:
        await connection.execute(text(f"CREATE DATABASE {name}"))
        try:
            yield url.set(database=name)
        finally:
            await connection.execute(text(f"DROP DATABASE {name} WITH (FORCE)"))
    await engine.dispose()


class Relay:
    """Holds back all that the bot sends by a round trip's time, and counts the trips."""

    def __init__(self, target):
        self.target = target
        self.url = None
        self.delay = 0.0
        # When each trip began and ended, by the event loop's clock.
        self.trips = []

    def waits(self):
        """The trips that came one after another. Those that overlap cost one wait."""
        count, free_at = 0, 0.0
        for began, ended in self.trips:
            if began >= free_at:
                count, free_at = count + 1, ended
        return count

    async def connect(self, from_bot, to_bot):
        loop, asked_at = asyncio.get_running_loop(), []
        from_database, to_database = await asyncio.open_connection(
            self.target.host, self.target.port or 5432
        )
        on_the_way = asyncio.Queue()

        async def listen():
            while data := await from_bot.read(1 << 16):
                asked_at.append(loop.time())
                on_the_way.put_nowait((loop.time() + self.delay, data))

        async def pass_on():
            while not to_database.is_closing():
                due, data = await on_the_way.get()
                await asyncio.sleep(due - loop.time())
                to_database.write(data)

        async def answer():
            while data := await from_database.read(1 << 16):
                if asked_at:
                    self.trips.append((asked_at[0], loop.time()))
                    asked_at.clear()
                to_bot.write(data)

        tasks = [asyncio.create_task(each()) for each in (listen, pass_on, answer)]
        with suppress(asyncio.CancelledError):
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        to_bot.close()
        to_database.close()


@asynccontextmanager
async def relayed(url):
    relay = Relay(url)
    async with await asyncio.start_server(relay.connect, "127.0.0.1", 0) as listener:
        relay.url = url.set(host="127.0.0.1", port=listener.sockets[0].getsockname()[1])
        yield relay
