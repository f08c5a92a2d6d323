"""What a table does most, as ratios to the floor; then start-up, a burst and memory."""

import asyncio
from collections import defaultdict
from random import Random
from statistics import median

from benchmarks import bench
from benchmarks.bench import FIGHTERS, GM, ROGUES, server, timed
from tests.process.actors import Discord
from tests.process.running import running

ROUNDS, BLOCK = 20, 25
MOST_CONNECTED = 1000
BURST, LONG_RUN = 500, 100_000


class Players:
    """Each action is by a random player, on a random one of servers from all over the database."""

    def __init__(self, characters):
        total, self.chance = characters // 10, Random(1)
        self.servers = [server(n) for n in range(1, total + 1, max(1, total // MOST_CONNECTED))]
        self.discord = Discord(self.servers)

    def one_of(self, users):
        return self.discord.member(self.chance.choice(self.servers), self.chance.choice(users))

    def show(self):
        return self.one_of(FIGHTERS).slash("char show")

    def autocomplete(self):
        return self.one_of(FIGHTERS).autocomplete("char show", "character", "her")

    def roll(self):
        return self.one_of(FIGHTERS).slash("roll", what="STR + Blunt Weapons", against="14")

    def hp(self):
        return self.one_of(FIGHTERS).slash("hp", change=f"={self.chance.randint(1, 22)}")

    def mixed(self, count):
        actions = (self.show, self.autocomplete, self.roll, self.hp)
        return asyncio.gather(*(actions[n % 4]() for n in range(count)))

    async def round(self, floor):
        """A block of each, so that the floor is as warm as the bot and shares the same noise."""
        actions = {
            "floor": lambda: floor.slash("ping"),
            "Show a sheet": self.show,
            "Autocomplete": self.autocomplete,
            "Roll from the sheet": self.roll,
            "`/hp`": self.hp,
        }
        answers = {
            name: [await timed(act()) for _ in range(BLOCK)] for name, act in actions.items()
        }
        seats = self.chance.sample([(s, user) for s in self.servers for user in ROGUES], BLOCK)
        rogues = [self.discord.member(*seat) for seat in seats]
        gms = [self.discord.member(rogue.guild_id, GM, manage_server=True) for rogue in rogues]
        cards = [await timed(rogue.slash("theme reveal", theme="Lost heir")) for rogue in rogues]
        approvals = [
            await timed(gm.click(card, "Approve")) for gm, card in zip(gms, cards, strict=True)
        ]
        for gm, rogue in zip(gms, rogues, strict=True):
            await timed(gm.slash("char undo", character=f"Hero {rogue.id}"))
        return answers | {"A reveal": cards, "An approval": approvals}


async def measure(characters, *, long_run):
    players, times, figures = Players(characters), defaultdict(list), {}
    async with bench.scratch() as folder, players.discord as discord, bench.floor(folder) as floor:
        await bench.fill(folder, characters)
        starts = []
        for _ in range(5):
            async with running(discord, folder) as bot:
                starts.append(bot.ready_seconds)
                await bot.terminate()
        async with bench.at_rest(discord, folder) as bot:
            await players.round(floor)
            for _ in range(ROUNDS):
                for name, answers in (await players.round(floor)).items():
                    times[name] += [answer.seconds for answer in answers]
            medians = {name: median(each) for name, each in times.items()}
            unit = medians.pop("floor")
            figures |= {name: f"{t / unit:.1f} ({t * 1000:.2f} ms)" for name, t in medians.items()}
            figures["The floor"] = f"{unit * 1000:.2f} ms"
            figures["The disk's sync"] = f"{bench.sync_seconds(folder) * 1000:.2f} ms"
            figures["Memory at rest"] = f"{bench.mebibytes(bot):.0f} MiB"
            figures["Ready after start"] = f"{median(starts):.2f} s"
            burst = await players.mixed(BURST)
            refused = sum(answer.is_unavailable for answer in burst)
            slowest = max(answer.seconds for answer in burst)
            figures[f"Slowest of {BURST} at once"] = f"{slowest:.2f} s, {refused} refused"
            if long_run:
                figures[f"Memory over {LONG_RUN:,} more"] = await _memory_in_use(players, bot)
    return figures


async def _memory_in_use(players, bot):
    sizes = []
    for done in range(0, LONG_RUN + 1, 20):
        if done % (LONG_RUN // 4) == 0:
            sizes.append(f"{bench.mebibytes(bot):.0f}")
        await players.mixed(20)
        players.discord.forget()
    return f"{', '.join(sizes)} MiB"
