"""The real bot on a simulated Discord, with people who can do only what users can."""

import json
import re
from collections import deque
from contextlib import asynccontextmanager
from io import BytesIO
from random import Random

import discord
import simcord
from PIL import Image

from bot.client import Untold
from bot.db.database import connect
from tests.flows import simulator
from tests.flows.seen import Answer, Form, Message, units

VEX = {"rules": "themes", "name": "Vex", "themes": "Sly Rogue; ?; ?"}
TULKOTH = {
    "rules": "sma",
    "name": "Tulkoth",
    "attributes": "AGI 1, END 1, SIZ 2, STR 3, CHA -1, INT -1, PER 1, WIL -2",
    "skills": "Blunt Weapons 2, Unarmed 1, Brawn 1, Profession (fisher) 1, Culture (tribal) 1",
}
WIZARD = "Apprentice to a drunken, washed-up wizard"
HOUR, DAY = 60 * 60, 24 * 60 * 60


def picture(size=(40, 20), kind="PNG", **options):
    """Red on the left, blue on the right."""
    image, file = Image.new("RGB", size, "blue"), BytesIO()
    image.paste("red", (0, 0, size[0] // 2, size[1]))
    image.save(file, kind, **options)
    return file.getvalue()


class LoadedDice:
    """Shows the faces that a test has called for, and then seeded ones."""

    def __init__(self):
        self.faces, self.random = deque(), Random(1)

    def will_show(self, *faces):
        self.faces = deque(faces)

    def randint(self, low, high):
        face = self.faces.popleft() if self.faces else self.random.randint(low, high)
        assert low <= face <= high
        return face


class Person:
    def __init__(self, env, actor, channel):
        self.env, self.actor, self.channel, self.id = env, actor, channel, actor.id
        self.interactions = 0

    def at(self, channel):
        return Person(self.env, self.actor, channel)

    def _seen(self, result, clicked=None):
        self.interactions += 1
        return Form(result, clicked) if result.modal else Answer(self.env, result, clicked=clicked)

    def sees(self, message):
        """An earlier message, as it is now."""
        return Message(self.env, simulator.as_it_is_now(self.env, message.handle), is_new=False)

    async def slash(self, command, /, **options):
        options = {k: v.actor if isinstance(v, Person) else v for k, v in options.items()}
        return self._seen(await self.actor.slash(self.channel, command, **options))

    async def menu(self, name, other):
        return self._seen(await self.actor.context_menu(self.channel, name, other.actor))

    async def suggestions(self, command, option, typed="", /, **filled):
        choices = await self.actor.autocomplete(self.channel, command, option, typed, **filled)
        assert len(choices) <= 25
        assert all(units(each["name"]) <= 100 >= units(each["value"]) for each in choices)
        return {each["name"]: each["value"] for each in choices}

    async def send(self, message, data, kind=3):
        """Straight to the gateway, as from a phone whose screen still shows an older message."""
        result = await simulator.interact(
            self.env, self.actor, self.channel, message.handle, kind, data
        )
        return self._seen(result, message)

    async def press(self, message, label):
        if label not in message.buttons and "All sections" in message.buttons:
            message = await self.press(message, "All sections")
        assert label in message.buttons, message
        return await self.send(message, {"custom_id": message.buttons[label], "component_type": 2})

    async def pick(self, message, *starts):
        """Choose the options whose labels start so, in the picker that has them."""
        for picker in message.pickers:
            found = [
                [o["value"] for o in picker["options"] if o["label"].startswith(s)] for s in starts
            ]
            if all(found):
                assert len(starts) <= picker["max_values"]
                data = {"custom_id": picker["custom_id"], "component_type": 3}
                return await self.send(message, data | {"values": [each[0] for each in found]})
        raise AssertionError(f"No picker offers {starts}: {message}")

    async def fill(self, form, **typed):
        """Boxes that are left alone keep what they came with."""
        assert set(typed) <= set(form.boxes), form.boxes
        kept = {key: text for key, text in form.values.items() if text}
        return self._seen(await self.actor.submit_modal(form.result, kept | typed), form.clicked)

    async def answer(self, message, label, **typed):
        return await self.fill(await self.press(message, label), **typed)

    async def pages(self, message):
        """The text of a card, to its last page."""
        texts = [message.text]
        while "More" in message.buttons:
            message = await self.press(message, "More")
            texts.append(message.text)
        return "\n".join(texts)

    async def sheet(self, character=None):
        return await self.slash("char show", **({"character": character} if character else {}))

    async def edit(self, section, character=None, **typed):
        builder = await self.slash("char edit", **({"character": character} if character else {}))
        return await self.press(await self.answer(builder, section, **typed), "Finish")

    async def set(self, ruleset, setting, value=None):
        """Change a setting through the panel, and give the panel back."""
        panel = await self.press(await self.slash("campaign settings"), ruleset)
        if not any(label.startswith(setting) for label in (*panel.buttons, *panel.options)):
            panel = await self.press(panel, "Advanced")
        if value is None:
            return await self.pick(panel, setting)
        [label] = (label for label in panel.buttons if label.startswith(setting))
        return await self.answer(panel, label, value=value)

    async def level_up(self, **options):
        return (await self.press(await self.slash("levelup", **options), "Confirm")).then


class Server:
    """The GM owns it, and so is the GM with no set-up. The bot's role grants nothing."""

    def __init__(self, env, users):
        self.env = env
        self.guild = env.create_guild("Server", owner=users["GM"])
        self.channel = self.guild.create_text_channel("table")
        self.gm = Person(env, simcord.MemberActor(env, self.guild, users["GM"]), self.channel)
        self.ann, self.bob = self.join(users["Ann"]), self.join(users["Bob"])
        simulator.strip_the_bots_role(env, self.guild)

    def join(self, user, *, roles=(), manages_server=False):
        user = self.env.create_user(user) if isinstance(user, str) else user
        if manages_server:
            rights = discord.Permissions(manage_guild=True)
            roles = [*roles, self.guild.create_role("Admins", permissions=rights)]
        return Person(self.env, self.guild.add_member(user, roles=roles), self.channel)


class Table(Server):
    def __init__(self, env, database, dice):
        self.users = {name: env.create_user(name) for name in ("GM", "Ann", "Bob")}
        self.database, self.dice = database, dice
        super().__init__(env, self.users)

    def another_server(self):
        """With the same three people."""
        return Server(self.env, self.users)

    @property
    def routes(self):
        """Every custom_id that the bot has sent."""
        sent = json.dumps([request.json for request in self.env.http_requests])
        return set(re.findall(r'"custom_id": "(.*?)["#]', sent))

    async def restart(self):
        await self.env.restart_bot(Untold(self.database, chance=self.dice, shard_count=1))

    async def wait(self, seconds):
        await self.env.advance_time(seconds)


@asynccontextmanager
async def set_table(url):
    dice = LoadedDice()
    async with connect(url) as database:
        env = simcord.Env(Untold(database, chance=dice, shard_count=1), settle_timeout=30)
        simulator.stop_resting(env)
        await env.start()
        try:
            yield Table(env, database, dice)
        finally:
            await env.shutdown()
        assert not env.errors
