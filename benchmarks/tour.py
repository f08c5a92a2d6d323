"""Every command, button, form and autocomplete, on a small campaign and on one at the limits."""

import asyncio
from collections import defaultdict
from dataclasses import replace
from functools import cache
from io import BytesIO
from statistics import median

from discord import AppCommandOptionType, ComponentType
from PIL import Image

import bot.cogs  # noqa: F401 - registers the handlers that the tour must visit
from benchmarks import bench
from benchmarks.bench import FIGHTER, GM, server, timed
from bot.routes.route import split
from bot.ui import router
from tests.flows.table import VEX
from tests.process.actors import Channel, Discord, Upload

TOURS = 5
ANN, BOB, OTHERS = 2, 3, range(100, 110)
CLICKABLE = (ComponentType.button, ComponentType.select)
SUBCOMMAND = AppCommandOptionType.subcommand.value


@cache
def photo():
    Image.effect_noise((4000, 3000), 20).convert("RGB").save(file := BytesIO(), "JPEG")
    return Upload("photo.jpg", file.getvalue())


def name_of(interaction):
    data = interaction["data"]
    if "custom_id" in data:
        return split(data["custom_id"])[0]
    options = data.get("options", [])
    if options and options[0]["type"] == SUBCOMMAND:
        data, options = {"name": f"{data['name']} {options[0]['name']}"}, options[0]["options"]
    focused = "".join(f" ({option['name']})" for option in options if option.get("focused"))
    return f"/{data['name']}{focused}"


class Stopwatch:
    """A member whose every action is timed, up to the real answer if it is deferred."""

    def __init__(self, member, times):
        self.member, self.times, self.id = member, times, member.id

    def __getattr__(self, action):
        async def act(*arguments, **options):
            answer = await timed(getattr(self.member, action)(*arguments, **options))
            self.times[name_of(answer.exchange.interaction)].append(answer.seconds)
            return answer

        return act

    async def answer(self, card, label, **typed):
        return await self.submit(await self.click(card, label), typed)

    async def press(self, card, route, *values):
        """By the handler's name. A picker gets its first option unless others are given."""
        [found, *_] = [c for c in card.components(*CLICKABLE) if c["custom_id"].startswith(route)]
        if "options" not in found:
            return await self.click(card, custom_id=found["custom_id"])
        return await self.select(
            card, list(values) or [found["options"][0]["value"]], custom_id=found["custom_id"]
        )


async def building(gm, ann, bob):
    await ann.click(await ann.slash("char create", rules="sma", name="Gone"), "Discard")
    builder = await ann.answer(await ann.slash("char create"), "SMA", name="Temp")
    dial = await ann.click(await ann.click(builder, "Set by taps"), "0")
    builder = await ann.press(await ann.click(await ann.click(dial, "Done"), "Ladder"), "pick")
    builder = await ann.answer(await ann.click(builder, "Suggest"), "About", description="Tall.")
    await ann.click(builder, "Finish")
    await ann.slash("char portrait", image=photo())
    await ann.slash("char show")
    [file] = (await ann.slash("char export")).files.values()
    await ann.click(await ann.slash("char portrait"), "Remove the portrait")
    await gm.slash("char give", to=bob.id, character="Temp")
    await bob.click(await bob.slash("char retire", character="Temp"), "Return to play")
    await bob.click(await bob.slash("char delete", character="Temp"), "Delete")
    await bob.slash("char restore", character="Temp")
    await bob.click(await bob.slash("char delete", character="Temp"), "Delete")
    await ann.slash("char import", file=Upload("a.json", file))
    await ann.click(await ann.slash("pending"), "Withdraw")
    await ann.slash("char use", character="Vex")
    await ann.press(await ann.menu("Characters", bob.member), "sheet")
    await ann.slash("char list")


async def changing(gm, ann, bob):
    sheet = await bob.slash("char show")
    builder = await bob.answer(await bob.press(sheet, "edit"), "About", description="Changed.")
    await bob.click(await bob.click(builder, "Finish"), "Undo")
    await bob.click(
        await bob.answer(await bob.slash("char edit"), "About", description="Again."), "Finish"
    )
    await bob.press(await bob.click(sheet, "History"), "revision")
    await bob.click(await bob.slash("char history"), "Undo")
    await gm.click(await ann.slash("theme apply", theme="Sly", to="lies"), "Decline")
    card = await ann.answer(await ann.slash("char show"), "Reveal a Theme", theme="Spy")
    await ann.click(
        await ann.click(await gm.answer(card, "Counter", wording="Old spy"), "Accept"), "Roll it"
    )
    await gm.slash("char undo", character="Vex")
    await gm.click(await ann.slash("theme reveal", theme="Lost heir"), "Approve")
    await gm.slash("char undo", character="Vex")
    await gm.slash("pending")


async def advancing(gm, ann, bob):
    await bob.click(await bob.slash("levelup"), "Ask the GM")
    preview = await gm.click(await gm.click(await gm.slash("levelup"), "Small step"), "Full step")
    milestone = await (await gm.click(preview, "Confirm")).follow_up()
    await bob.click(
        await bob.press(await bob.click(milestone, "Spend points"), "spend_for"), "Discard"
    )
    await bob.click(
        milestone, custom_id=f"page:1:milestone:{milestone.buttons['Undo'].split(':')[1]}"
    )
    await gm.click(milestone, "Undo")
    await ann.slash("party")


async def playing(gm, ann, bob):
    await bob.press(await bob.slash("char show"), "roll_picked")
    await bob.slash("roll", what="STR + Brawn", against="Spare", save_as="Lift")
    await bob.slash("roll", what="20d6", against="70")
    await bob.click(await bob.slash("hp", change="1"), "Lose 1")
    await bob.slash("mp", change="-1")
    await bob.slash("use", ability="Roar")
    await gm.slash("rest", party=True)
    await ann.click(await ann.slash("contest start", what="Sly", against="Rival"), "Decline")
    card = await ann.answer(
        await ann.slash("contest start", what="Sly", against="9"), "Change approach"
    )
    card = await ann.click(card, "Roll")
    if "Accept defeat" in card.buttons:
        await ann.click(card, "Accept defeat")
    elif card.buttons:
        await ann.click(await ann.click(card, "Concede"), "Vex concedes")
    await gm.click(await gm.slash("checks", character="Vex", count=1), "Clear")
    await gm.slash("init start")
    await gm.click(await gm.slash("init add", name="Goblin", count=3), "Next")
    await gm.slash("hp", change="-1", character="Goblin 1")
    await gm.autocomplete("init remove", "name", "")
    await gm.slash("init remove", name="Goblin 1")
    await gm.click(await gm.slash("init next"), "End")
    await gm.slash("init start")
    await gm.slash("init end")


async def running_it(gm, ann, bob):
    await gm.slash("campaign gm", add=gm.id)
    await gm.slash("campaign gm", remove=gm.id)
    panel = await gm.click(await gm.slash("campaign show"), "Settings")
    await gm.press(panel, "allow", "themes", "theme-points", "classical", "sma")
    await gm.press(await gm.press(panel, "approval"), "approval")
    await gm.press(await gm.slash("campaign settings"), "clear_rolls")
    for limit in ("7", "6"):
        page = await gm.click(await gm.click(panel, "Themes"), "Advanced")
        form = await gm.press(page, "choose_setting:themes:0", "rating_limit")
        await gm.click(
            await gm.press(await gm.submit(form, {"value": limit}), "refit_preview"), "Confirm"
        )
    await gm.slash("library remove", kind="feats", name="Feat 0")
    added = await gm.answer(await gm.slash("library list"), "Add feats", entries='"Feat 0" 1')
    await gm.click(added, "See the library")
    await gm.slash("library add", kind="abilities", entries="Roar 1")
    annex = Stopwatch(replace(gm.member, channel_id=77), gm.times)
    await annex.press(await annex.slash("campaign create", name="Annex"), "bind_here")
    await gm.slash("campaign bind", campaign="Annex", channel=Channel(78))
    await annex.slash("campaign rename", name="Old annex")
    await annex.submit(await annex.slash("campaign delete"), {"name": "Old annex"})
    await gm.slash("campaign restore", campaign="Old annex")
    await annex.submit(await annex.slash("campaign delete"), {"name": "Old annex"})
    await ann.press(await ann.slash("help"), "help_topic")
    await ann.press(await ann.slash("rules", topic="Themes"), "rules_topic")
    await bob.click(await bob.click(await bob.slash("privacy"), "All servers"), "Download")
    await gm.click(await gm.click(await gm.slash("privacy"), "Erase"), "Erase for good")


def _leaves(commands):
    for command in commands:
        options = command.get("options", [])
        if options and options[0]["type"] == SUBCOMMAND:
            yield from (
                (f"{command['name']} {sub['name']}", sub.get("options", [])) for sub in options
            )
        else:
            yield command["name"], options


async def _set_the_table(discord, *, at_the_limits):
    gm = discord.member(server(1), GM, manage_server=True)
    ann, bob = discord.member(server(1), ANN), discord.member(server(1), BOB)
    feats = "\n".join(f'"Feat {n}" 1: HP +1' for n in range(100 if at_the_limits else 5))
    await timed(gm.slash("library add", kind="feats", entries=feats))
    await timed(bob.slash("char create", **VEX | {"name": "Rival"}))
    await timed(bob.slash("char create", **FIGHTER | {"name": "Spare"}))
    await timed(ann.slash("char create", **VEX))
    await timed(bob.slash("char create", **FIGHTER))
    if not at_the_limits:
        return gm, ann, bob
    # With the tour's own character there are 500, and Tulkoth's lists are full.
    for n in range(495):
        player = discord.member(server(1), OTHERS[n % 10])
        await timed(
            player.slash("char create", **(FIGHTER if n % 2 else VEX) | {"name": f"Hero {n}"})
        )
        if n < 100 and not n % 2:
            await timed(player.slash("theme reveal", theme="Lost heir"))
    await gm.click(await gm.slash("levelup", character="Tulkoth", levels=98), "Confirm")
    builder = await gm.slash("char edit", character="Tulkoth")
    for section, first in (("Skills", "Brawn 1"), ("Feats", "Grit 1"), ("Abilities", "Roar 0")):
        listed = "\n".join([first, *(f'"{section} entry {n}" 1' for n in range(99))])
        builder = await gm.submit(await gm.click(builder, section), {section.lower(): listed})
    await timed(gm.click(builder, "Finish"))
    for _ in range(500):
        await asyncio.gather(*(bob.slash("hp", change="+1") for _ in range(20)))
        discord.forget()
    return gm, ann, bob


async def measure(*, at_the_limits):
    """The median seconds of each, by its command or its handler's name."""
    times = defaultdict(list)
    async with (
        bench.scratch() as folder,
        Discord([server(1)]) as discord,
        bench.at_rest(discord, folder),
    ):
        people = await _set_the_table(discord, at_the_limits=at_the_limits)
        gm, ann, bob = (Stopwatch(member, times) for member in people)
        for _ in range(TOURS):
            for scene in (building, changing, advancing, playing, running_it):
                await scene(gm, ann, bob)
            for command, options in _leaves(discord.commands):
                for option in (each["name"] for each in options if each.get("autocomplete")):
                    await bob.autocomplete(command, option, "r")
        expected = {*router.ACTIONS, *(f"/{command}" for command, _ in _leaves(discord.commands))}
    if missed := expected - set(times):
        raise RuntimeError(f"The tour never came to {sorted(missed)}")
    return {name: median(each) for name, each in times.items()}
