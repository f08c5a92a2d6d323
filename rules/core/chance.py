"""Choosing at random, with whatever dice are passed in."""

from collections.abc import Iterable, Sequence

from rules.core.dice import Chance


def one_of[T](choices: Sequence[T], chance: Chance) -> T:
    return choices[chance.randint(1, len(choices)) - 1]


def shuffled[T](items: Iterable[T], chance: Chance) -> list[T]:
    left = list(items)
    return [left.pop(chance.randint(1, count) - 1) for count in range(len(left), 0, -1)]


class Ones:
    """Dice that always show 1, and so take the first of everything."""

    def randint(self, low: int, high: int, /) -> int:
        return low


class Replayable:
    """Dice that fall the same way again once `place` is set back, if the same ones are thrown."""

    def __init__(self, chance: Chance) -> None:
        self.place = 0
        self._chance = chance
        self._fallen: dict[tuple[int, int, int], int] = {}

    def randint(self, low: int, high: int, /) -> int:
        throw = self.place, low, high
        self.place += 1
        if throw not in self._fallen:
            self._fallen[throw] = self._chance.randint(low, high)
        return self._fallen[throw]
