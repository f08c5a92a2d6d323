"""Exact odds, found by counting the ways to roll each total."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from operator import add

from rules.core.dice import MOST_EXPLOSIONS, Dice
from rules.core.rolls import Formula, Part, Product, Term

# Odds are worked out while everyone else waits, so they get about this many steps.
ODDS_EFFORT = 12_000

Ways = Counter[int]


def odds(formula: Formula, at_least: int) -> Fraction | None:
    """The chance of totalling this much or more; None where that would be slow to find."""
    # Most rolls differ only in their numbers, and so share one count.
    rolled = tuple(part for part in formula.parts if not isinstance(part, Term))
    return _odds(rolled, at_least - formula.modifier)


@lru_cache(maxsize=256)
def _odds(parts: tuple[Part, ...], at_least: int) -> Fraction | None:
    if (ways := _ways(parts)) is None:
        return None
    return Fraction(sum(n for total, n in ways.items() if total >= at_least), ways.total())


@lru_cache(maxsize=64)
def _ways(parts: tuple[Part, ...]) -> Ways | None:
    with suppress(_TooSlow):
        return _Count().of_sum(parts)
    return None


class _TooSlow(Exception):
    pass


class _Count:
    def __init__(self) -> None:
        self.effort = 0

    def spend(self, steps: int) -> None:
        self.effort += steps
        if self.effort > ODDS_EFFORT:
            raise _TooSlow

    def joined(self, first: Ways, second: Ways, join: Callable[[int, int], int]) -> Ways:
        self.spend(len(first) * len(second))
        ways = Ways()
        for a, ways_a in first.items():
            for b, ways_b in second.items():
                ways[join(a, b)] += ways_a * ways_b
        return ways

    def of_sum(self, parts: Iterable[Part]) -> Ways:
        ways = Ways({0: 1})
        for part in parts:
            for addend in self.addends(part):
                ways = self.joined(ways, addend, add)
        return ways

    def addends(self, part: Part) -> list[Ways]:
        if isinstance(part, Term):
            return [Ways({part.value: 1})]
        if isinstance(part, Product):
            left, right = self.of_sum(part.left.parts), self.of_sum(part.right.parts)
            return [self.joined(left, right, part.of)]
        if part.keep is not None:
            return [self.of_kept(part)]
        return [Ways({part.sign * face: n for face, n in self.of_die(part).items()})] * part.count

    def of_die(self, dice: Dice) -> Ways:
        sides, low = dice.sides, dice.reroll_up_to
        self.spend(sides * (MOST_EXPLOSIONS + 1 if dice.explodes else 1))
        if dice.explodes:
            ways = Ways({sides * (MOST_EXPLOSIONS + 1): 1})
            for bursts in range(MOST_EXPLOSIONS + 1):
                last_faces = range(bursts * sides + 1, (bursts + 1) * sides)
                ways.update(dict.fromkeys(last_faces, sides ** (MOST_EXPLOSIONS - bursts)))
            return ways
        if low and dice.reroll_once:
            return Ways({face: low + sides * (face > low) for face in dice.faces})
        return Ways(dice.faces[low:])

    def of_kept(self, dice: Dice) -> Ways:
        if dice.explodes:
            # Each explosion adds a die to choose from.
            raise _TooSlow
        die = self.of_die(dice)
        self.spend(comb(len(die) + dice.count - 1, dice.count) * dice.count)
        ways = Ways()
        for faces in combinations_with_replacement(sorted(die, reverse=dice.highest), dice.count):
            orders = factorial(dice.count) // prod(map(factorial, Counter(faces).values()))
            ways[dice.sign * sum(faces[: dice.keep])] += orders * prod(die[face] for face in faces)
        return ways
