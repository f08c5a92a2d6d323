"""Every click and form comes here, and is sent on by its custom_id: `name:argument:argument`.

Nothing is remembered between interactions, so buttons work for as long as their rows exist.
A view only reads, and gives a card. An action may change things, and gives a reply.

A handler's name and arguments are on every button ever posted. Changing them outdates those.
"""

import dataclasses
import inspect
import re
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeVar

import discord

from bot.services.seat import Caller, Outdated
from bot.ui import interactions, replies
from bot.ui.cards import Card, Place, Reply, show, whisper
from rules.core.refusal import Refusal

T = TypeVar("T")
View = TypeVar("View", bound=Callable[..., Awaitable[Card]])
Action = TypeVar("Action", bound=Callable[..., Awaitable[Reply]])

UNKNOWN = "That button is from another version of the bot. Run the command again."
LARGEST_ID = 2**31 - 1


class Click(NamedTuple):
    caller: Caller
    is_private: bool
    # What was chosen in a picker, and typed in a form.
    values: Sequence[str]
    fields: dict[str, str]

    @property
    def numbers(self) -> list[int]:
        return [_number(value) for value in self.values]

    @property
    def number(self) -> int:
        return _number("".join(self.values[:1]))

    def field(self, key: str) -> str:
        return self.fields.get(key, "")


def _number(text: str) -> int:
    if not (re.fullmatch(r"-?[0-9]{1,10}", text) and int(text) <= LARGEST_ID):
        raise Outdated(UNKNOWN)
    return int(text)


class Handler(Generic[T]):
    """A function, called with a custom_id's arguments as its annotations describe them."""

    def __init__(self, function: Callable[..., Awaitable[T]]) -> None:
        self.function = function
        parameters = list(inspect.signature(function).parameters.values())[1:]
        self.kinds = [parameter.annotation for parameter in parameters]
        self.needs = sum(parameter.default is parameter.empty for parameter in parameters)

    async def __call__(self, click: Click, arguments: Sequence[str]) -> T:
        if not self.needs <= len(arguments) <= len(self.kinds):
            raise Outdated(UNKNOWN)
        values = (
            text if kind is str else kind(_number(text))
            for kind, text in zip(self.kinds, arguments, strict=False)
        )
        return await self.function(click, *values)


VIEWS: dict[str, Handler[Card]] = {}
ACTIONS: dict[str, Handler[Reply]] = {}
_REDRAWS: dict[str, str] = {}
_SLOW: set[str] = set()


def _register(handlers: dict[str, Handler[Any]], function: Callable[..., Any]) -> None:
    if function.__name__ in VIEWS or function.__name__ in ACTIONS:
        raise ValueError(f"Two handlers are called {function.__name__}")
    handlers[function.__name__] = Handler(function)


def view(function: View) -> View:
    _register(VIEWS, function)
    return function


def action(*, redraw: str = "", slow: bool = False) -> Callable[[Action], Action]:
    """`redraw` names the view of the card that holds the button. It gets the first arguments."""

    def register(function: Action) -> Action:
        _register(ACTIONS, function)
        _REDRAWS[function.__name__] = redraw
        if slow:
            _SLOW.add(function.__name__)
        return function

    return register


async def _draw(click: Click, name: str = "", *arguments: str) -> Card:
    if name not in VIEWS:
        raise Outdated(UNKNOWN)
    # A picker that leads to a view chooses its last argument.
    return await VIEWS[name](click, [*arguments, *click.values])


async def _handle(click: Click, name: str, *arguments: str) -> Reply:
    if name == "page" and arguments:
        card = await _draw(click, *arguments[1:])
        return show(dataclasses.replace(card, page=max(0, _number(arguments[0]))))
    if name in ACTIONS:
        return await ACTIONS[name](click, arguments)
    return show(await _draw(click, name, *arguments))


async def _redrawn(click: Click, outdated: Outdated, name: str, *arguments: str) -> Reply:
    typed = "\n".join(filter(None, click.fields.values()))
    note = replies.with_what_was_typed(replies.notice(outdated), typed)
    if not isinstance(note, Card):
        return whisper(note)
    if redraw := VIEWS.get(_REDRAWS.get(name, "")):
        with suppress(Refusal):
            return Reply(await redraw(click, arguments[: redraw.needs]), Place.REPLACE, aside=note)
    return show(note)


async def _reply(interaction: discord.Interaction, name: str, *arguments: str) -> Reply:
    if name in _SLOW:
        await replies.defer(interaction)
    click = Click(
        interactions.caller(interaction),
        interactions.is_private(interaction),
        interactions.payload(interaction).get("values", ()),
        interactions.fields(interaction),
    )
    try:
        return await _handle(click, name, *arguments)
    except Outdated as outdated:
        return await _redrawn(click, outdated, name, *arguments)


async def dispatch(interaction: discord.Interaction) -> None:
    if custom_id := interactions.payload(interaction).get("custom_id"):
        await replies.respond(interaction, _reply(interaction, *custom_id.split(":")))
