"""A route, and its custom_id: `name:argument:argument`."""

import inspect
import re
from collections.abc import Callable, Sequence
from typing import Annotated, Literal, NewType, get_args, get_origin
from urllib.parse import unquote

from bot.core.seat import Outdated
from rules.core.text import storable

CustomId = NewType("CustomId", str)
# Too large for an `int` argument, which is held to what a row's id can be. None is "nobody".
DiscordId = Annotated[int | None, "snowflake"]

UNKNOWN = "That button is from another version of the bot. Run the command again."
LARGEST_NUMBER = 2**31 - 1
LARGEST_DISCORD_ID = 2**63 - 1
# What follows it only tells one drawing of a picker or a form from another.
STAMP = "#"
# Goes before a view's custom_id, with a number, to draw another page of its card.
PAGE = "page"

_RESERVED = re.compile(f"[:%{STAMP}]")


def number(text: str, largest: int = LARGEST_NUMBER) -> int:
    if not (re.fullmatch(r"-?[0-9]{1,19}", text) and abs(int(text)) <= largest):
        raise Outdated(UNKNOWN)
    return int(text)


def _write(kind: object, value: object) -> str:
    if kind is DiscordId:
        return f"u{value or ''}"
    if isinstance(value, int):
        return f"{value:d}"
    return _RESERVED.sub(lambda mark: f"%{ord(mark[0]):X}", str(value))


def _read(kind: object, text: str) -> object:
    if kind is DiscordId:
        return None if text == "u" else number(text.removeprefix("u"), LARGEST_DISCORD_ID)
    if kind in (int, bool):
        return number(text) if kind is int else bool(number(text))
    if get_origin(kind) is Literal and text not in get_args(kind):
        raise Outdated(UNKNOWN)
    return storable(unquote(text))


class Route[**P]:
    def __init__(self, name: str, signature: Callable[P, None]) -> None:
        if name in ROUTES:
            raise ValueError(f"Two routes are called {name}")
        ROUTES[name] = self
        self.name = name
        parameters = inspect.signature(signature).parameters.values()
        self.kinds = {parameter.name: parameter.annotation for parameter in parameters}
        self.required = sum(parameter.default is parameter.empty for parameter in parameters)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> CustomId:
        named = [*self.kinds][len(args) :][: len(kwargs)] if kwargs else ()
        values = (*args, *map(kwargs.__getitem__, named))
        return CustomId(
            ":".join([self.name, *map(_write, self.kinds.values(), values, strict=False)])
        )

    def read(self, arguments: Sequence[str]) -> list[object]:
        if not self.required <= len(arguments) <= len(self.kinds):
            raise Outdated(UNKNOWN)
        return list(map(_read, self.kinds.values(), arguments, strict=False))


class View[**P](Route[P]):
    """Only reads, and gives a card."""


class Action[**P](Route[P]):
    """May change things, and gives a reply."""

    def __init__(self, name: str, signature: Callable[P, None], redraw: View[...] | None) -> None:
        super().__init__(name, signature)
        self.redraw = redraw
        needed = [*redraw.kinds.items()][: redraw.required] if redraw else []
        if needed != [*self.kinds.items()][: len(needed)]:
            raise TypeError(f"{name} must begin with the arguments of the view that it redraws")


ROUTES: dict[str, Route[...]] = {}


def view[**P](name: str) -> Callable[[Callable[P, None]], View[P]]:
    return lambda signature: View(name, signature)


def action[**P](
    name: str, *, redraw: View[...] | None = None
) -> Callable[[Callable[P, None]], Action[P]]:
    """`redraw` is the card that holds the button. It is drawn again if the button is outdated."""
    return lambda signature: Action(name, signature, redraw)


def page_of(card: CustomId, page: int) -> CustomId:
    return CustomId(f"{PAGE}:{page}:{card}")


def stamped(custom_id: str, stamp: int) -> CustomId:
    return CustomId(f"{custom_id.partition(STAMP)[0]}{STAMP}{stamp:x}")


def split(custom_id: str) -> list[str]:
    """The name, then the arguments."""
    return custom_id.partition(STAMP)[0].split(":")
