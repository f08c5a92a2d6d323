"""One of every card, as the real bot sends them. Nobody keeps a list.

The manual's scenes are played on simcord. Then every command that needs no options is run, and
one of every kind of button and picker that turns up is pressed.
"""

import re
from collections import deque
from typing import NamedTuple

from discord import ButtonStyle, MessageFlags, app_commands
from simcord.components import walk_components

from bot.routes import route
from docs import screenshots
from tests.flows import simulator
from tests.flows.seen import BUTTON, SELECT, TEXT, Form
from tests.flows.table import set_table

# The rest of an answer's flags mean nothing in a channel.
KEPT_FLAGS = MessageFlags(components_v2=True, suppress_embeds=True).value


class Card(NamedTuple):
    title: str
    payload: dict
    files: dict[str, bytes]


def _kind(part):
    return part["type"], route.split(part.get("custom_id", ""))[0]


class Explorer:
    def __init__(self):
        self.safe, self.dangerous, self.kinds = deque(), deque(), set()

    async def see(self, _name, viewer, seen):
        if isinstance(seen, Form):
            return
        for message in (seen, *getattr(seen, "followups", ())):
            for part in walk_components(message.handle.components):
                if part["type"] in (BUTTON, SELECT) and "custom_id" in part:
                    is_dangerous = part.get("style") == ButtonStyle.danger.value
                    (self.dangerous if is_dangerous else self.safe).append((viewer, message, part))

    async def press_everything(self, table):
        # Erasing and deleting come last, or there would be less to see.
        while waiting := self.safe or self.dangerous:
            viewer, message, part = waiting.popleft()
            exists = message.handle.id in table.env.backend.messages[message.handle.channel_id]
            if exists and (kind := (viewer.id, *_kind(part))) not in self.kinds:
                self.kinds.add(kind)
                data = {"custom_id": part["custom_id"], "component_type": part["type"]}
                if part["type"] == SELECT:
                    data["values"] = [part["options"][0]["value"]]
                await self.see("", viewer, await viewer.send(message, data))


async def _explore(table):
    explorer = Explorer()
    for scene in screenshots.SCENES:
        await scene(table, explorer.see)
    for command in table.env.bot.tree.walk_commands():
        is_leaf = isinstance(command, app_commands.Command)
        if is_leaf and not any(option.required for option in command.parameters):
            for person in (table.ann, table.gm):
                await explorer.see("", person, await person.slash(command.qualified_name))
    await explorer.press_everything(table)


def _messages(requests):
    for request in requests:
        body = request.json if isinstance(request.json, dict) else {}
        body = (body.get("data") or {}) if request.path.endswith("/callback") else body
        # A form has a title, and opens only for a person.
        if (body.get("components") or body.get("content")) and "title" not in body:
            yield body


async def every_card(url) -> list[Card]:
    async with set_table(url) as table:
        await _explore(table)
        bodies = list(_messages(table.env.http_requests))
        uploads = simulator.uploads(table.env)
    cards = {}
    for body in bodies:
        parts = list(walk_components(body.get("components") or []))
        texts = [body.get("content"), *(part["content"] for part in parts if part["type"] == TEXT)]
        title = next(filter(None, texts), "").partition("\n")[0][:80]
        files = {
            each["filename"]: uploads[each["filename"]] for each in body.get("attachments", [])
        }
        payload = body | {
            "flags": body.get("flags", 0) & KEPT_FLAGS,
            "allowed_mentions": {"parse": []},
        }
        shape = (re.sub(r"\d+", "", title)[:20], frozenset(map(_kind, parts)), *files)
        cards.setdefault(shape, Card(title, payload, files))
    return list(cards.values())
