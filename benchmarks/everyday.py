"""What a table does most, as ratios to the floor; then start-up, a burst and memory."""

import asyncio
import os
import sys
import time
from collections import defaultdict
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from statistics import median

from benchmarks import bench, filling
from benchmarks.bench import GM, Failed, server, timed
from benchmarks.filling import FIGHTERS, HEIRS, ROGUES
from tests.process.actors import Discord
from tests.process.running import running

FLOOR = (sys.executable, Path(__file__).with_name("floor.py"))
# Two processes of the same code differ by up to 15%, for as long as they live.
STARTS = 5
ROUNDS, BLOCK = 20, 15
MOST_CONNECTED = 1000
CROWD = 1000
BURST = 500


class Players:
    """Each action is by a random player, on a random one of the servers."""

    def __init__(self, discord, servers):
        self.discord = discord
        self.servers = servers
        self.chance = Random(1)

    def one_of(self, users, guild_id=None):
        guild_id = guild_id or self.chance.choice(self.servers)
        return self.discord.member(guild_id, self.chance.choice(users))

    def show(self, users=FIGHTERS, guild_id=None):
        return self.one_of(users, guild_id).slash("char show")

    async def autocomplete(self):
        answer = await self.one_of(FIGHTERS).autocomplete("char show", "character", "wre")
        if len(answer.choices) != 10:
            raise Failed(f"Ten names were to be offered, not {answer.choices}")
        return answer

    def roll(self):
        return self.one_of(FIGHTERS).slash("roll", what="STR + Blunt Weapons", against="14")

    def hp(self):
        return self.one_of(FIGHTERS).slash("hp", change=f"={self.chance.randint(1, 21)}")

    def mixed(self, count):
        actions = (self.show, self.autocomplete, self.roll, self.hp)
        return asyncio.gather(*(actions[n % 4]() for n in range(count)))

    async def reveals(self, count):
        """The answers to some reveals and to their approvals, which are then undone."""
        seats = self.chance.sample([(s, user) for s in self.servers for user in ROGUES], count)
        rogues = [self.discord.member(*seat) for seat in seats]
        gms = [self.discord.member(rogue.guild_id, GM, manage_server=True) for rogue in rogues]
        cards = [await timed(rogue.slash("theme reveal", theme="Lost heir")) for rogue in rogues]
        approvals = [
            await timed(gm.click(card, "Approve"), "is revealed as")
            for gm, card in zip(gms, cards, strict=True)
        ]
        for gm, rogue in zip(gms, rogues, strict=True):
            await undo(gm, rogue)
        return {"A reveal": cards, "An approval": approvals}


async def undo(gm, player):
    [name] = (await player.autocomplete("char edit", "character", "")).choices
    answer = await timed(gm.slash("char undo", character=name))
    # Not every version asks first.
    if answer.private and "Undo" in answer.buttons:
        await timed(gm.click(answer, "Undo"))


def _actions(players, crowded):
    return {
        "Show a sheet": players.show,
        "Autocomplete": players.autocomplete,
        "Roll from the sheet": players.roll,
        "`/hp`": players.hp,
        "Show a Samsara sheet with reveals": lambda: players.show(HEIRS),
        f"Show, with {CROWD:,} members' names": lambda: players.show(guild_id=crowded),
    }


async def _round(floor, tables, crowded):
    """Short blocks by turns, so that all are as warm as each other, and share the same noise."""
    yield None, "floor", [await timed(floor.slash("ping")) for _ in range(BLOCK)]
    for name in _actions(tables[0], crowded):
        for players in tables:
            act = _actions(players, crowded)[name]
            yield players, name, [await timed(act()) for _ in range(BLOCK)]
    for players in tables:
        for name, answers in (await players.reveals(BLOCK)).items():
            yield players, name, answers


@asynccontextmanager
async def _floor():
    with bench.scratch() as folder:
        async with Discord([server(1)]) as discord, running(discord, folder, FLOOR):
            yield discord.member(server(1), GM)


def _sync_seconds(folder):
    """What the disk takes to make one page durable."""
    times = []
    with (folder / "sync").open("wb", buffering=0) as file:
        for _ in range(200):
            file.write(bytes(4096))
            began = time.perf_counter()
            os.fsync(file.fileno())
            times.append(time.perf_counter() - began)
    return median(times)


async def _one_start(hosts, tables, crowded, samples):
    """Adds to the samples, by whose they are and of what."""
    async with _floor() as floor, bench.together(map(bench.at_rest, hosts)) as bots:
        for number in range(ROUNDS + 1):
            order = tables[:: 1 if number % 2 else -1]
            async for players, name, answers in _round(floor, order, crowded):
                # The first round only warms them up.
                samples[players][name] += [each.seconds for each in answers if number]
        for players, bot in zip(tables, bots, strict=True):
            samples[players]["memory"].append(bench.mebibytes(bot))
            samples[players]["ready"].append(bot.ready_seconds)
            samples[players]["burst"] += await players.mixed(BURST)
            players.discord.forget()


def _figures(own, unit, sync_seconds):
    memory, ready, burst = map(own.pop, ("memory", "ready", "burst"))
    return {name: f"{median(times) / unit:.2f}" for name, times in own.items()} | {
        "Memory at rest": f"{median(memory):.1f} MiB",
        "Ready after start": f"{median(ready):.2f} s",
        f"{BURST} at once": bench.how_it_went(burst),
        "The floor": f"{unit * 1000:.2f} ms",
        "The disk's sync": f"{sync_seconds * 1000:.2f} ms",
    }


async def _measure(plan, characters):
    total = characters // 10
    servers = [server(n) for n in range(1, total + 1, max(1, total // MOST_CONNECTED))]
    *usual, crowded = servers
    samples = defaultdict(lambda: defaultdict(list))
    async with bench.together(bench.hosting(each, servers) for each in plan.versions) as hosts:
        for host in hosts:
            await filling.many_servers(host, characters)
            filling.crowd(host, crowded, CROWD)
            # After this the day's backup is made, as on most starts.
            async with bench.at_rest(host):
                pass
        tables = [Players(host.discord, usual) for host in hosts]
        for _ in range(STARTS):
            await _one_start(hosts, tables, crowded, samples)
        unit, sync = median(samples[None]["floor"]), _sync_seconds(hosts[0].folder)
    return [_figures(samples[players], unit, sync) for players in tables]


async def few(plan):
    """Everyday commands over the floor, with 100 characters"""
    return await _measure(plan, 100)


async def many(plan):
    """Everyday commands over the floor, with a large database"""
    return await _measure(plan, plan.characters)
