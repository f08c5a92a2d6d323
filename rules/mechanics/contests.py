"""A full contest: two sides roll in turn and take checks, by rules that their game supplies."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import ClassVar, Self

from rules.core.checks import Check
from rules.core.dice import Chance
from rules.core.play_state import EVERY_SPHERE, PlayState
from rules.core.rolls import Fit, Formula, Term
from rules.core.sheet import Sheet, Situation
from rules.core.text import signed
from rules.core.values import Value

MOST_EFFECT = 10


class Approach(Value):
    """How a side goes about a contest. It serves as both attack and defence."""

    label: str
    modifier: int
    spheres: tuple[str, ...] = ()
    # As it would be typed, so that changing it starts from what it is.
    what: str = ""
    fit: Fit | None = None

    @classmethod
    def of(cls, terms: Sequence[Term], spheres: tuple[str, ...], fit: Fit | None) -> Self:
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


class Side(Value):
    approach: Approach
    checks: int = 0


class Exchange(Value):
    roller: int
    die: int
    total: int
    checks: int


class FullContest(Value):
    sides: tuple[Side, Side]
    effect: int = 1
    turn: int = 0
    loser: int | None = None
    conceded: bool = False
    latest: tuple[Exchange, ...] = ()

    def check(self, rules: "ContestRules", side: int, play_state: PlayState) -> Check:
        return rules.check(self.sides[side], self.sides[1 - side], play_state)

    def roll(self, rules: "ContestRules", play_states: Sequence[PlayState], chance: Chance) -> Self:
        roll = self.check(rules, self.turn, play_states[self.turn]).roll(chance)
        checks = rules.checks_given(roll.total, self.effect)
        die = roll.throws[0].total
        exchange = Exchange(roller=self.turn, die=die, total=roll.total, checks=checks)
        hurt = rules.hurt(exchange)
        contest = self._with(hurt, checks=self.sides[hurt].checks + checks)
        beaten = rules.is_hopeless(contest.check(rules, hurt, play_states[hurt]))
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


class ContestRules(ABC):
    """A game's dice, numbers and words for a full contest."""

    @abstractmethod
    def check(self, own: Side, other: Side, play_state: PlayState) -> Check:
        """What a side rolls on its turn."""

    @abstractmethod
    def checks_given(self, total: int, effect: int) -> int: ...

    @abstractmethod
    def hurt(self, exchange: Exchange) -> int:
        """The side that takes an exchange's checks."""

    @abstractmethod
    def outcome(self, exchange: Exchange) -> str: ...

    @abstractmethod
    def is_hopeless(self, check: Check) -> bool:
        """Whether a side that was just hurt, and would roll this next, has lost."""

    @abstractmethod
    def why_lost(self, contest: FullContest) -> str:
        """The rest of a sentence that starts with the loser's name."""

    @abstractmethod
    def severe_checks(self, side: Side) -> int:
        """How many a side keeps once the contest is over."""

    @abstractmethod
    def play_state_after(self, side: Side, play_state: PlayState) -> PlayState:
        """A side's play state with the severe checks that it keeps."""


class Contestant(Sheet):
    """A sheet from a game with full contests."""

    contest_rules: ClassVar[ContestRules]
    # Every sphere of the game that a severe check can be held in.
    spheres: ClassVar[tuple[str, ...]] = ()

    @abstractmethod
    def approach(self, formula: Formula, situation: Situation) -> Approach: ...

    def own_spheres(self) -> tuple[str, ...]:
        """The spheres that this character's rolls fall into, if any."""
        return ()

    def known_spheres(self) -> tuple[str, ...]:
        return (*self.spheres, EVERY_SPHERE)
