"""Choosing at random, with whatever dice are passed in."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from rules.core.dice import Chance

T = TypeVar("T")


def one_of(choices: Sequence[T], chance: Chance) -> T:
    return choices[chance.randint(1, len(choices)) - 1]


def shuffled(items: Iterable[T], chance: Chance) -> list[T]:
    left = list(items)
    return [left.pop(chance.randint(1, count) - 1) for count in range(len(left), 0, -1)]


class Ones:
    """Dice that always show 1, and so take the first of everything."""

    def randint(self, low: int, high: int, /) -> int:
        return low
