"""Every command, button, form and autocomplete, on a small campaign and on one at the limits."""

from statistics import median

import bot.cogs  # noqa: F401 - registers the handlers that the tour must visit
from benchmarks import bench, filling, scenes
from benchmarks.bench import GM, Failed, server, timed
from benchmarks.explorer import SUBCOMMAND, Explorer
from benchmarks.filling import FIGHTER, GIANT
from benchmarks.versions import WORKING_TREE
from bot.ui import router
from tests.flows.table import VEX

# Each tour has a server of its own, since it leaves little as it was.
SERVERS = [server(n + 1) for n in range(3)]
ANN, BOB, ASKERS = 2, 3, range(10, 15)
# With the table's own, and those that the tour makes, there are nearly 500.
GIANTS = 470


def _leaves(commands):
    for command in commands:
        options = command.get("options", [])
        if options and options[0]["type"] == SUBCOMMAND:
            yield from (
                (f"{command['name']} {sub['name']}", sub.get("options", [])) for sub in options
            )
        else:
            yield command["name"], options


def _people(discord, guild_id):
    gm = discord.member(guild_id, GM, manage_server=True)
    # Other people on each, since a tour ends by erasing one of them everywhere.
    return gm, discord.member(guild_id, guild_id + ANN), discord.member(guild_id, guild_id + BOB)


async def _set_the_table(discord, guild_id, *, at_the_limits):
    gm, ann, bob = _people(discord, guild_id)
    feats = "\n".join(f'"Feat {n}" 1: HP +1' for n in range(100 if at_the_limits else 5))
    await timed(gm.slash("library add", kind="feats", entries=feats))
    await timed(ann.slash("char create", **VEX))
    for sheet in (VEX | {"name": "Rival"}, FIGHTER | {"name": "Spare"}, FIGHTER):
        await timed(bob.slash("char create", **sheet))
    await timed(bob.slash("hp", change="-1"))
    if at_the_limits:
        await timed(discord.member(guild_id, 100).slash("char create", **GIANT))
        for asker in (discord.member(guild_id, user) for user in ASKERS):
            await timed(asker.slash("char create", **VEX | {"name": f"Wren {asker.id}"}))
            for n in range(10):
                await timed(asker.slash("theme apply", theme="Sly", to=f"lie number {n}"))


async def _tour(discord, guild_id):
    people = _people(discord, guild_id)
    explorer = Explorer(people, scenes.TYPED)
    for command, options in _leaves(discord.commands):
        for option in (each["name"] for each in options if each.get("autocomplete")):
            await explorer.do(people[-1].autocomplete(command, option, "r"))
    for scene in scenes.SCENES:
        await scene(explorer, *people)
    return explorer


async def _measure(*, at_the_limits):
    """The median time of each, by its command or its route."""
    async with bench.hosting(WORKING_TREE, SERVERS) as host:
        discord = host.discord
        async with filling.by_commands(host):
            for guild_id in SERVERS:
                await _set_the_table(discord, guild_id, at_the_limits=at_the_limits)
        if at_the_limits:
            filling.enlarge(host, "Giant", GIANTS)
            filling.enlarge(host, "Tulkoth")
            filling.repeat_play(host, 10_000)
            for guild_id in SERVERS:
                filling.crowd(host, guild_id, 1000)
        async with bench.at_rest(host):
            tours = [await _tour(discord, guild_id) for guild_id in SERVERS]
    names = {name for each in tours for name in each.said}
    times = {n: [a.seconds for each in tours for a in each.served(n)] for n in names}
    medians = {name: median(each) * 1000 for name, each in times.items() if each}
    expected = {*router.ACTIONS, *(f"/{command}" for command, _ in _leaves(discord.commands))}
    if missed := expected - medians.keys():
        raise Failed(f"The tour never came to {sorted(missed)}")
    figures = {f"The median of all {len(medians)}": median(medians.values())}
    figures |= {f"`{n}`": medians[n] for n in sorted(medians, key=medians.get, reverse=True)}
    return [{name: f"{each:,.1f}" for name, each in figures.items()}]


async def tour(plan):
    """Everything on a small campaign, in milliseconds"""
    return await _measure(at_the_limits=False)


async def limits(plan):
    """Everything on a campaign at the limits, in milliseconds"""
    return await _measure(at_the_limits=True)
