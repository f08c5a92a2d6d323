"""Every click and form comes here, and is sent on to the handler of its route.

Nothing is remembered between interactions, so buttons work for as long as their rows exist.
"""

import dataclasses
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Concatenate, NamedTuple

import discord

from bot.core.caller import Caller
from bot.core.seat import Outdated
from bot.routes.route import PAGE, ROUTES, UNKNOWN, Action, View, number, split
from bot.ui import interactions, replies
from bot.ui.cards import Card, Place, Reply, show, whisper
from rules.core.refusal import Refusal


class Click(NamedTuple):
    caller: Caller
    is_private: bool
    # What was chosen in a picker, typed in a form, and chosen in a form's lists.
    values: Sequence[str]
    fields: dict[str, str]
    picks: dict[str, list[str]]

    @property
    def numbers(self) -> list[int]:
        return [number(value) for value in self.values]

    @property
    def number(self) -> int:
        return number("".join(self.values[:1]))

    def field(self, key: str) -> str:
        return self.fields.get(key, "")

    def pick(self, key: str) -> str:
        return "".join(self.picks.get(key, ())[:1])


type Drawer[**P] = Callable[Concatenate[Click, P], Awaitable[Card]]
type Handler[**P] = Callable[Concatenate[Click, P], Awaitable[Reply]]

VIEWS: dict[str, Drawer[...]] = {}
ACTIONS: dict[str, Handler[...]] = {}


def _require_unbound(name: str) -> None:
    if name in VIEWS or name in ACTIONS:
        raise ValueError(f"The route {name} has two handlers")


def draws[**P](route: View[P]) -> Callable[[Drawer[P]], Drawer[P]]:
    _require_unbound(route.name)
    return lambda drawer: VIEWS.setdefault(route.name, drawer)


def handles[**P](route: Action[P]) -> Callable[[Handler[P]], Handler[P]]:
    _require_unbound(route.name)
    return lambda handler: ACTIONS.setdefault(route.name, handler)


async def _draw(click: Click, name: str = "", *arguments: str) -> Card:
    if name not in VIEWS:
        raise Outdated(UNKNOWN)
    # A picker that leads to a view chooses its last argument.
    return await VIEWS[name](click, *ROUTES[name].read([*arguments, *click.values]))


def _with_choice(click: Click, name: str, arguments: Sequence[str]) -> Sequence[str]:
    """A menu's choice is the last argument. Any other picker's is for its handler to read."""
    return [*arguments, *click.values] if len(arguments) < ROUTES[name].required else arguments


async def _handle(click: Click, name: str, *arguments: str) -> Reply:
    if name == PAGE and arguments:
        card = await _draw(click, *arguments[1:])
        return show(dataclasses.replace(card, page=max(0, number(arguments[0]))))
    if name in ACTIONS:
        return await ACTIONS[name](click, *ROUTES[name].read(_with_choice(click, name, arguments)))
    return show(await _draw(click, name, *arguments))


def _view_holding(name: str) -> View[...] | None:
    return route.redraw if isinstance(route := ROUTES.get(name), Action) else None


async def _redrawn(click: Click, refusal: Refusal, name: str, *arguments: str) -> Reply:
    typed = "\n".join(filter(None, click.fields.values()))
    note = replies.with_what_was_typed(replies.notice(refusal), typed)
    if not isinstance(note, Card):
        return whisper(note)
    if view := _view_holding(name):
        with suppress(Refusal):
            card = await _draw(click._replace(values=()), view.name, *arguments[: view.required])
            return Reply(card, Place.REPLACE, private_followup=note)
    return show(note)


async def _reply(interaction: discord.Interaction, name: str, *arguments: str) -> Reply:
    click = Click(
        interactions.caller(interaction),
        interactions.is_private(interaction),
        interactions.payload(interaction).get("values", ()),
        interactions.fields(interaction),
        interactions.picks(interaction),
    )
    try:
        return await _handle(click, name, *arguments)
    except Refusal as refusal:
        # A picker stays on a refused choice until its card is drawn again.
        is_stuck = click.values and _view_holding(name)
        if not (isinstance(refusal, Outdated) or is_stuck):
            raise
        return await _redrawn(click, refusal, name, *arguments)


def is_routed(interaction: discord.Interaction) -> bool:
    return "custom_id" in interactions.payload(interaction)


async def dispatch(interaction: discord.Interaction) -> None:
    custom_id = interactions.payload(interaction)["custom_id"]
    await replies.respond(interaction, _reply(interaction, *split(custom_id)))
