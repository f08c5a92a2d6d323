"""Whole commands, with PostgreSQL across a network."""

import asyncio
from collections import defaultdict
from statistics import median_high

from benchmarks import bench, filling
from benchmarks.bench import GM, server, timed
from benchmarks.everyday import Players, undo
from benchmarks.filling import FIGHTER, FIGHTERS, ROGUES
from benchmarks.relay import new_database, relayed

ROUND_TRIP = 0.010
REPEATS = 5
PARTIES = (10, 150)


async def _play(discord, count):
    players = Players(discord, [server(1)])
    gm = discord.member(server(1), GM, manage_server=True)
    await count("Show a sheet", players.show())
    await count("Show another's", players.one_of(FIGHTERS).slash("char show", character="Wren 16"))
    await count("Autocomplete", players.autocomplete())
    await count("Roll from the sheet", players.roll())
    await count("`/hp`", players.hp())
    rogue = discord.member(server(1), ROGUES[0])
    card = await count("A reveal", rogue.slash("theme reveal", theme="Lost heir"))
    await count("An approval", gm.click(card, "Approve"))
    await undo(gm, rogue)


async def _confirm(discord, count, size):
    gm = discord.member(server(size), GM, manage_server=True)
    preview = await timed(gm.slash("levelup"))
    done = await count(f"Confirm a milestone for {size}", gm.click(preview, "Confirm"))
    await timed(gm.click(await done.follow_up(), "Undo"))


async def _measure(plan, version):
    samples = defaultdict(list)

    async def count(name, answering):
        # Whatever follows the last answer is not this one's wait.
        await asyncio.sleep(12 * relay.delay)
        relay.trips.clear()
        answer = bench.checked(await answering)
        samples[name].append((answer.seconds, relay.waits()))
        return answer

    async with (
        new_database(plan) as url,
        relayed(url) as relay,
        bench.hosting(version, map(server, (1, *PARTIES))) as host,
        bench.at_rest(host.on(relay.url)),
    ):
        await filling.seat_ten(host.discord, server(1))
        for size in PARTIES:
            for n in range(size):
                player = host.discord.member(server(size), 100 + n)
                await timed(player.slash("char create", **FIGHTER | {"name": f"Wren {n}"}))
        # A connection prepares each statement once, which takes a trip. That is left out.
        for relay.delay in (0, ROUND_TRIP):
            samples.clear()
            for _ in range(REPEATS):
                await _play(host.discord, count)
            for size in PARTIES:
                await _confirm(host.discord, count, size)
    return {
        name: f"{median_high(trips for _, trips in each)} trips, "
        f"{median_high(seconds for seconds, _ in each) * 1000:,.0f} ms"
        for name, each in samples.items()
    }


async def distant(plan):
    """PostgreSQL 10 ms away"""
    return [await _measure(plan, version) for version in plan.versions]
