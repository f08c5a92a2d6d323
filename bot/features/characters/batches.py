"""Cards of what many characters gain take them a batch at a time, since each is slow to compare."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from bot.routes.route import CustomId
from bot.ui.cards import Button

T = TypeVar("T")

SIZE = 20


def batch(everyone: Sequence[T], first: int) -> Sequence[T]:
    return everyone[max(0, first) :][:SIZE]


def buttons(count: int, first: int, route: Callable[[int], CustomId]) -> list[Button]:
    """To the batches on either side, if there are any."""
    return [
        Button(f"Characters {start + 1}–{min(start + SIZE, count)} of {count}", route(start))
        for start in (first - SIZE, first + SIZE)
        if 0 <= start < count
    ]
