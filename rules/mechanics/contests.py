"""A full contest: sides roll in turn and take checks, by rules that their game supplies.

One side stands alone, and the rest are a party. Each of the party rolls in the order of joining,
and the lone side answers whoever has just rolled.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Sequence
from typing import Annotated, ClassVar, Self

from pydantic import Field

from rules.core.checks import Check
from rules.core.dice import Chance
from rules.core.play_state import EVERY_SPHERE, PlayState
from rules.core.rolls import Fit, Formula, Term
from rules.core.sheet import Sheet, Situation
from rules.core.text import signed
from rules.core.values import Value

MOST_EFFECT = 10
MOST_SIDES = 9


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
    is_out: bool = False


class Exchange(Value):
    roller: int
    die: int
    total: int
    checks: int
    # None in a contest that was stored when there were only ever two sides.
    against: int | None = None
    is_retaken: bool = False

    @property
    def defender(self) -> int:
        return 1 - self.roller if self.against is None else self.against


class FullContest(Value):
    sides: Annotated[tuple[Side, ...], Field(min_length=2, max_length=MOST_SIDES)]
    effect: int = 1
    turn: int = 0
    lone: int = 1
    # The one of the party whose bout it is.
    facing: int = 0
    # Whose defeat waits on a second chance. The turn stays with whoever rolled it.
    beaten: int | None = None
    is_retaking: bool = False
    # The lone side, or the last of the party to go out.
    loser: int | None = None
    conceded: bool = False
    latest: tuple[Exchange, ...] = ()

    def party(self) -> list[int]:
        return [side for side in range(len(self.sides)) if side != self.lone]

    def standing(self) -> list[int]:
        """Those who are still in it. Once it is over, nobody is."""
        sides = enumerate(self.sides) if self.loser is None else ()
        return [n for n, side in sides if not side.is_out]

    def winners(self) -> list[int]:
        return self.party() if self.loser == self.lone else [self.lone]

    def losers(self) -> list[int]:
        return [self.lone] if self.loser == self.lone else self.party()

    def rival(self, side: int) -> int:
        return self.facing if side == self.lone else self.lone

    def check(self, rules: ContestRules, side: int, play_state: PlayState) -> Check:
        return rules.check(self.sides[side], self.sides[self.rival(side)], play_state)

    def roll(
        self,
        rules: ContestRules,
        play_states: Sequence[PlayState],
        chance: Chance,
        hopeful: Container[int] = (),
    ) -> Self:
        """The defeat of a `hopeful` side waits, to be accepted or taken back."""
        roll = self.check(rules, self.turn, play_states[self.turn]).roll(chance)
        exchange = Exchange(
            roller=self.turn,
            against=self.rival(self.turn),
            die=roll.throws[0].total,
            total=roll.total,
            checks=rules.checks_given(roll.total, self.effect),
            is_retaken=self.is_retaking,
        )
        hurt = rules.hurt(exchange)
        contest = self._with(hurt, checks=self.sides[hurt].checks + exchange.checks)
        contest = contest.replace(latest=(*self.latest[-1:], exchange), is_retaking=False)
        if not rules.is_hopeless(contest.check(rules, hurt, play_states[hurt])):
            return (
                contest._next_bout() if self.turn == self.lone else contest.replace(turn=self.lone)
            )
        return contest.replace(beaten=hurt) if hurt in hopeful else contest._without(hurt)

    def taken_back(self) -> Self:
        """As it stood before the roll whose defeat is waiting."""
        assert self.beaten is not None
        checks = self.sides[self.beaten].checks - self.latest[-1].checks
        contest = self._with(self.beaten, checks=checks)
        return contest.replace(beaten=None, latest=self.latest[:-1], is_retaking=True)

    def defeat_accepted(self) -> Self:
        assert self.beaten is not None
        return self._without(self.beaten)

    def joined(self, approach: Approach, *, against: int) -> Self:
        facing = self.facing if against == self.lone else self.lone
        sides = (*self.sides, Side(approach=approach))
        return self.replace(sides=sides, lone=against, facing=facing)

    def approaching(self, side: int, approach: Approach) -> Self:
        return self._with(side, approach=approach)

    def goes_on_without(self, side: int) -> bool:
        return side != self.lone and len(self.standing()) > 2

    def concede(self, side: int) -> Self:
        contest = self._without(side)
        return contest.replace(conceded=contest.loser is not None)

    def _without(self, side: int) -> Self:
        contest = self._with(side, is_out=True)
        if side == self.lone or contest.standing() == [self.lone]:
            return contest.replace(loser=side, beaten=None)
        return contest.replace(beaten=None)._next_bout() if side == self.facing else contest

    def _next_bout(self) -> Self:
        party = [side for side in self.standing() if side != self.lone]
        up = next((side for side in party if side > self.facing), party[0])
        return self.replace(facing=up, turn=up)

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
