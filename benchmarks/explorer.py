"""Presses whatever a card offers that has not been pressed yet, and times it."""

import asyncio
from collections import defaultdict

from discord import AppCommandOptionType, ButtonStyle, ComponentType

from benchmarks import bench
from bot.routes.route import split
from tests.process.actors import SELECTS, Answer, Channel
from tests.process.standin import Kind

SUBCOMMAND = AppCommandOptionType.subcommand.value
# For the messages that follow an answer to come in.
SETTLING_SECONDS = 0.05


def name_of(interaction):
    data = interaction["data"]
    if "custom_id" in data:
        return split(data["custom_id"])[0]
    options = data.get("options", [])
    if options and options[0]["type"] == SUBCOMMAND:
        data, options = {"name": f"{data['name']} {options[0]['name']}"}, options[0]["options"]
    focused = "".join(f" ({option['name']})" for option in options if option.get("focused"))
    return f"/{data['name']}{focused}"


def _controls(card):
    """Those that end something come last, so that the others still work."""
    found = [
        each for each in card.components(ComponentType.button, *SELECTS) if "custom_id" in each
    ]
    endings = (ButtonStyle.success.value, ButtonStyle.danger.value)
    return sorted(found, key=lambda control: control.get("style") in endings)


class Explorer:
    def __init__(self, people, typed):
        self.people = people
        # What is typed in a form's boxes, by their keys.
        self.typed = typed
        # All that was said to each interaction, by its command or its route.
        self.said = defaultdict(list)
        self._reached = []
        self._read = set()

    def _messages(self, answers):
        exchange = answers[0].exchange
        while not exchange.replies.empty():
            answers.append(Answer(exchange, exchange.replies.get_nowait()))
        return answers

    def served(self, name):
        """A refusal is no measurement, even one that follows a redrawn card."""
        said = map(self._messages, self.said[name])
        return [each[0] for each in said if not any(map(bench.is_refusal, each))]

    async def _time(self, answering):
        answers = [await answering]
        self.said[name_of(answers[0].exchange.interaction)].append(answers)
        await asyncio.sleep(bench.PAUSE)
        return answers

    async def do(self, answering):
        """Something that must work. Its buttons are left alone."""
        return bench.checked((await self._time(answering))[0])

    async def explore(self, answering, **typed):
        """Something that must work, and all that is new of where it leads."""
        self._reached = [await self._time(answering)]
        bench.checked(self._reached[0][0])
        while cards := [card for each in self._reached for card in self._unread(each)]:
            for card in cards:
                await self._press_all(card, self.typed | typed)
            await asyncio.sleep(SETTLING_SECONDS)

    def _unread(self, answers):
        return [card for card in self._messages(answers) if card not in self._read]

    async def _press_all(self, card, typed):
        self._read.add(card)
        asker = int(card.exchange.interaction["member"]["user"]["id"])
        people = sorted(self.people, key=lambda person: person.id != asker)
        is_form = card.kind is Kind.FORM
        for control in [card.data] if is_form else _controls(card):
            name = split(control["custom_id"])[0]
            for person in people[: 1 if is_form or card.private else None]:
                if not self.served(name):
                    answers = await self._time(self._use(person, card, control, typed))
                    self._reached.append(answers)
                    if self.served(name):
                        await self._press_all(answers[0], typed)
                    else:
                        self._read.update(answers)

    def _use(self, person, card, control, typed):
        if card.kind is Kind.FORM:
            boxes = card.fields.items()
            firsts = {k: b["options"][0]["value"] for k, b in boxes if b.get("min_values")}
            texts = {k: typed[k] for k, b in boxes if k in typed and "options" not in b}
            return person.submit(card, firsts | texts)
        kind, custom_id = ComponentType(control["type"]), control["custom_id"]
        if kind is ComponentType.button:
            return person.click(card, custom_id=custom_id)
        if kind is ComponentType.select:
            values = [each["value"] for each in control["options"] if each.get("default")]
            return person.select(
                card, values or [control["options"][0]["value"]], custom_id=custom_id
            )
        picked = Channel(79) if kind is ComponentType.channel_select else person
        return person.select(card, [picked], custom_id=custom_id)
