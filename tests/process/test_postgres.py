"""What only PostgreSQL brings: several processes, and a network between them and the data."""

import asyncio
from contextlib import AsyncExitStack, suppress

import pytest

from bot.db import postgres
from bot.db.database import Unavailable, connect
from tests.db.notes import ADD, KEYS, add, keys
from tests.process.stored import stored
from tests.process.test_faults import assert_turned_away, locked, seat_tulkoth
from tests.process.test_races import RACES, Track


class Cable:
    """A relay on loopback between the bot and its database, which can be cut or fall silent."""

    def __init__(self, url):
        self.target, self.ends, self.is_cut = url, [], False
        self.trips = 0
        self.carries = asyncio.Event()
        self.carries.set()

    async def connect(self, reader, writer):
        if self.is_cut:
            writer.transport.abort()
            return
        far = await asyncio.open_connection(self.target.host, self.target.port or 5432)
        self.ends += [writer, far[1]]
        spoke_last = [None]
        await asyncio.gather(
            self._carry(reader, far[1], "bot", spoke_last),
            self._carry(far[0], writer, "database", spoke_last),
        )

    async def _carry(self, reader, writer, speaker, spoke_last):
        with suppress(ConnectionError):
            while data := await reader.read(1 << 16):
                await self.carries.wait()
                self.trips += (spoke_last[0], speaker) == ("bot", "database")
                spoke_last[0] = speaker
                writer.write(data)
        writer.close()

    def cut(self):
        self.is_cut = True
        for end in self.ends:
            end.transport.abort()


@pytest.fixture
async def cable(postgres_url):
    cable = Cable(postgres_url)
    async with await asyncio.start_server(cable.connect, "127.0.0.1", 0) as server:
        cable.url = postgres_url.set(host="127.0.0.1", port=server.sockets[0].getsockname()[1])
        yield cable
        cable.carries.set()
        cable.cut()


async def test_two_processes_start_together_on_an_empty_database(host, discord, empty_postgres):
    host, discord.shard_count = host.on(empty_postgres), 2
    async with AsyncExitStack() as stack:
        shards = [host.bot(SHARD_COUNT="2", SHARD_IDS=shard) for shard in "01"]
        bots = await asyncio.gather(*map(stack.enter_async_context, shards))
        assert sorted(session.shard for session in discord.sessions) == [0, 1]
        assert discord.syncs == 1
        for race in RACES:
            servers = [await discord.new_server(shard=shard) for shard in (0, 1)]
            await asyncio.gather(*(race(Track(empty_postgres), server) for server in servers))
        for bot in bots:
            assert await bot.terminate() == 0
            assert "Traceback" not in bot.log
    assert "22 characters in 18 campaigns" in await host.run("check")


async def test_one_servers_held_lock_does_not_hold_up_another(host, discord, postgres_url):
    async with host.on(postgres_url).bot():
        stuck, other = await seat_tulkoth(discord), await seat_tulkoth(discord)
        async with locked(postgres_url, stuck):
            *_, answer = await asyncio.gather(
                assert_turned_away(*(stuck.bob.slash("hp", change="-1") for _ in range(60))),
                after_a_moment(other.bob.slash("hp", change="-1")),
            )
        assert "21/22" in answer


async def after_a_moment(action):
    await asyncio.sleep(0.05)
    return await action


async def test_a_lost_connection_changes_nothing_says_so_and_recovers(
    host, discord, postgres_url, cable
):
    async with host.on(cable.url).bot() as bot:
        *_, bob = server = await seat_tulkoth(discord)
        async with locked(postgres_url, server):
            # This one loses its connection in the middle of its transaction.
            waiting = asyncio.create_task(bob.slash("hp", change="-5"))
            await asyncio.sleep(0.2)
            cable.cut()
            await assert_turned_away(waiting, bob.slash("hp", change="-7"), bob.slash("char show"))
        cable.is_cut = False
        assert "21/22" in await bob.slash("hp", change="-1")
        assert "21/22" in await bob.slash("char show")

        cable.carries.clear()
        await assert_turned_away(bob.slash("hp", change="-7"), bob.slash("char show"))
        cable.carries.set()
        assert "20/22" in await bob.slash("hp", change="-1")
        assert await bot.terminate() == 0
    assert (await stored(postgres_url, server)).lines("HP") == ["HP 22 → 21", "HP 21 → 20"]


async def test_a_database_that_does_not_exist_is_explained(host, empty_postgres):
    missing = empty_postgres.set(database=f"{empty_postgres.database}_missing")
    assert "does not exist" in await host.on(missing).run(status=1)


async def test_a_user_that_the_server_refuses_is_a_wrong_setting(host, empty_postgres):
    stranger = empty_postgres.set(username="untold_stranger", password="hunter2")
    output = await host.on(stranger).run(status=78)
    assert "refused the login" in output
    assert "hunter2" not in output


async def test_silence_in_mid_transaction_is_given_up_on(cable, monkeypatch):
    async def write_into_silence():
        async with database.write(1) as tx:
            await tx.rows(ADD, key="lost", value="")
            with monkeypatch.context() as patch:
                patch.setattr(postgres, "STUCK_SECONDS", 0.05)
                cable.carries.clear()
                await tx.rows(KEYS)

    async with connect(cable.url) as database:
        with pytest.raises(Unavailable):
            await write_into_silence()
        cable.carries.set()
        await add(database, "kept")
        assert await keys(database) == ["kept"]


async def test_a_connection_dropped_while_idle_is_replaced_unnoticed(cable):
    async with connect(cable.url) as database:
        await add(database, "a")
        cable.cut()
        cable.is_cut = False
        await add(database, "b")
        assert await keys(database) == ["a", "b"]


async def test_a_read_waits_for_two_round_trips_and_many_rows_take_one(cable):
    async with connect(cable.url) as database:
        await add(database, "first")
        before = cable.trips
        await add(database, *map(str, range(150)))
        # To begin and lock, to write, and to commit.
        assert cable.trips - before == 3

        await keys(database)
        # Its ROLLBACK follows the answer.
        await asyncio.sleep(0.2)
        before = cable.trips
        await keys(database)
        assert cable.trips - before == 2
