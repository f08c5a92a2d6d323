"""Dice: their notation, their rolls and their exact odds."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import Protocol, Self

from rules.core.refusal import Refusal

MOST_DICE = 100
MOST_SIDES = 1000
# Odds are worked out while everyone else waits, so they get about this many steps.
ODDS_EFFORT = 12_000

_NOTATION = re.compile(r"(\d*)d(\d+|%)(?:k([hl]?)(\d*))?", re.ASCII)


class Chance(Protocol):
    def randint(self, low: int, high: int, /) -> int: ...


@dataclass(frozen=True)
class Dice:
    count: int
    sides: int
    keep: int | None = None
    highest: bool = True
    sign: int = 1

    @classmethod
    def read(cls, text: str, sign: int = 1) -> Self | None:
        """`d12`, `2d6` or `2d20kh1`; None if the text is not dice."""
        if not (found := _NOTATION.fullmatch(text)):
            return None
        count, sides = int(found[1] or 1), 100 if found[2] == "%" else int(found[2])
        keep = None if found[3] is None else int(found[4] or 1)
        if not 1 <= count <= MOST_DICE:
            raise Refusal(f"Roll from 1 to {MOST_DICE} dice, not {count:,}.")
        if not 1 <= sides <= MOST_SIDES:
            raise Refusal(f"A die has from 1 to {MOST_SIDES:,} sides, not {sides:,}.")
        if keep is not None and not 1 <= keep <= count:
            raise Refusal(f"{text} can keep from 1 to {count} of its dice, not {keep:,}.")
        return cls(count, sides, keep, found[3] != "l", sign)

    def __str__(self) -> str:
        keep = f"k{'h' if self.highest else 'l'}{self.keep}" if self.keep else ""
        return f"{self.count if self.count > 1 else ''}d{self.sides}{keep}"

    def roll(self, chance: Chance) -> tuple[int, ...]:
        return tuple(chance.randint(1, self.sides) for _ in range(self.count))

    def total(self, faces: Sequence[int]) -> int:
        return self.sign * sum(sorted(faces, reverse=self.highest)[: self.keep])


def odds(dice: Sequence[Dice], at_least: int) -> Fraction | None:
    """The chance of totalling this much or more; None where that would be slow to find."""
    if (ways := _ways(tuple(dice))) is None:
        return None
    return Fraction(sum(n for total, n in ways.items() if total >= at_least), ways.total())


@lru_cache(maxsize=64)
def _ways(dice: tuple[Dice, ...]) -> Counter[int] | None:
    """How many ways there are to roll each total."""
    ways, effort = Counter({0: 1}), 0
    for group in dice:
        # Dice that are all kept can be added one at a time.
        part, times = (
            (group, 1) if group.keep else (Dice(1, group.sides, sign=group.sign), group.count)
        )
        effort += comb(part.sides + part.count - 1, part.count) * part.count
        if effort > ODDS_EFFORT:
            return None
        totals = _totals(part)
        for _ in range(times):
            effort += len(ways) * len(totals)
            if effort > ODDS_EFFORT:
                return None
            ways = _added(ways, totals)
    return ways


def _totals(dice: Dice) -> Counter[int]:
    totals: Counter[int] = Counter()
    for faces in combinations_with_replacement(range(1, dice.sides + 1), dice.count):
        repeats = prod(map(factorial, Counter(faces).values()))
        totals[dice.total(faces)] += factorial(dice.count) // repeats
    return totals


def _added(first: Counter[int], second: Counter[int]) -> Counter[int]:
    ways: Counter[int] = Counter()
    for a, ways_a in first.items():
        for b, ways_b in second.items():
            ways[a + b] += ways_a * ways_b
    return ways
