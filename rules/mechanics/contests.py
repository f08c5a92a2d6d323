"""Contests on the d12: one roll read by its descriptor, or an exchange of checks."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import ceil
from typing import Self

from rules.core.dice import Chance, Dice
from rules.core.play_state import PlayState, Sphere
from rules.core.rolls import Check, Fit, Formula, Term
from rules.core.sheet import Sheet, Situation
from rules.core.text import signed
from rules.core.values import LARGEST, Value

D12 = Dice(1, 12)
SUCCESS = 7
MOST_EFFECT = 10
CHECKS_PER_SEVERE = 3


def descriptor(margin: int) -> str:
    """Read a total by how far it lies from 7, in bands of three."""
    steps = margin if margin >= 0 else -margin - 1
    degree = ("Simple", "Full", "Spectacular")[min(steps // 3, 2)]
    return f"{degree} {'success' if margin >= 0 else 'failure'}"


def checks_given(total: int, effect: int) -> int:
    """Checks for the opponent after a success, or for the roller after a failure."""
    base = Fraction(total - 6 if total >= SUCCESS else 7 - total, 3)
    return ceil(min(base, Fraction(3)) * effect)


def simple_contest(terms: Sequence[Term], spheres: Sequence[Sphere], situation: Situation) -> Check:
    held = situation.condition.severe_checks
    severe = sum(n for sphere, n in held.items() if sphere in (*spheres, "All") or "All" in spheres)
    hindrances = (
        Term("Checks", -situation.checks),
        Term("Severe checks", -severe),
        Term("Opposition", -(situation.against or 0)),
    )
    return Check(Formula([*terms, *(t for t in hindrances if t.value)], [D12]), SUCCESS, descriptor)


class Approach(Value):
    """How a side goes about a contest. It serves as both attack and defence."""

    label: str
    modifier: int
    spheres: tuple[Sphere, ...] = ()
    # As it would be typed, so that changing it starts from what it is.
    what: str = ""
    fit: Fit | None = None

    @classmethod
    def of(cls, terms: Sequence[Term], spheres: tuple[Sphere, ...], fit: Fit | None) -> Self:
        return cls(
            label=_sum_of(terms, lambda term: term.label),
            modifier=sum(term.value for term in terms),
            spheres=spheres,
            what=_sum_of(terms, lambda term: term.trait.name if term.trait else ""),
            fit=fit,
        )


def _sum_of(terms: Sequence[Term], name: Callable[[Term], str]) -> str:
    words = (
        f"{'−' if term.against else '+'} {name(term)}" if term.trait else signed(term.value)
        for term in terms
    )
    return " ".join(words).removeprefix("+ ")


class Contestant(Sheet):
    """A sheet from a game with full contests."""

    @abstractmethod
    def approach(self, formula: Formula, situation: Situation) -> Approach: ...


class Side(Value):
    approach: Approach
    checks: int = 0

    @property
    def severe_checks(self) -> int:
        return self.checks // CHECKS_PER_SEVERE

    @property
    def sphere(self) -> Sphere:
        return self.approach.spheres[0] if self.approach.spheres else "All"

    def scarred(self, condition: PlayState) -> PlayState:
        """Its character's condition once the contest is over."""
        count = condition.severe_checks.get(self.sphere, 0) + self.severe_checks
        return condition.with_severe_checks(self.sphere, min(count, LARGEST))


class Exchange(Value):
    roller: int
    die: int
    total: int
    checks: int

    @property
    def hurt(self) -> int:
        return 1 - self.roller if self.total >= SUCCESS else self.roller

    @property
    def outcome(self) -> str:
        return descriptor(self.total - SUCCESS)


class FullContest(Value):
    sides: tuple[Side, Side]
    effect: int = 1
    turn: int = 0
    loser: int | None = None
    conceded: bool = False
    latest: tuple[Exchange, ...] = ()

    def check(self, side: int, condition: PlayState) -> Check:
        """Checks hinder their holder's rolls, and leave their defence alone."""
        own, other = self.sides[side], self.sides[1 - side]
        situation = Situation({}, condition, other.approach.modifier, checks=own.checks)
        return simple_contest([Term("", own.approach.modifier)], own.approach.spheres, situation)

    def roll(self, conditions: Sequence[PlayState], chance: Chance) -> Self:
        roll = self.check(self.turn, conditions[self.turn]).roll(chance)
        checks = checks_given(roll.total, self.effect)
        exchange = Exchange(roller=self.turn, die=roll.faces[0][0], total=roll.total, checks=checks)
        hurt = exchange.hurt
        contest = self._with(hurt, checks=self.sides[hurt].checks + checks)
        beaten = D12.sides + contest.check(hurt, conditions[hurt]).formula.modifier < SUCCESS
        latest = (*self.latest[-1:], exchange)
        return contest.replace(turn=1 - self.turn, loser=hurt if beaten else None, latest=latest)

    def approaching(self, side: int, approach: Approach) -> Self:
        return self._with(side, approach=approach)

    def concede(self, side: int) -> Self:
        return self.replace(loser=side, conceded=True)

    def _with(self, side: int, **changes: object) -> Self:
        sides = list(self.sides)
        sides[side] = sides[side].replace(**changes)
        return self.replace(sides=sides)
