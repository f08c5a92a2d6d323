"""A roll as data: its terms and dice, the check that they make, and what came of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from rules.core.dice import Chance, Dice, odds
from rules.core.refusal import Refusal
from rules.core.text import listing


class Kind(StrEnum):
    ATTRIBUTE = "attribute"
    SKILL = "skill"
    ABILITY = "ability"
    THEME = "Theme"
    MOTIVE = "motive"


class Fit(StrEnum):
    """How well a Theme fits what is being tried."""

    FULLY = "fully"
    PARTLY = "partly"
    BARELY = "barely"


class Trait(NamedTuple):
    """Something on a sheet that can be added to a roll."""

    name: str
    value: int
    kind: Kind
    aliases: Sequence[str] = ()


class Term(NamedTuple):
    label: str
    value: int
    trait: Trait | None = None
    against: bool = False


@dataclass
class Formula:
    terms: list[Term] = field(default_factory=list)
    dice: list[Dice] = field(default_factory=list)

    @property
    def modifier(self) -> int:
        return sum(term.value for term in self.terms)

    def limit(self, most: Mapping[Kind, int]) -> None:
        """Refuse a check that adds more traits of a kind than its game allows."""
        used = [(term.trait, term.against) for term in self.terms if term.trait]
        for trait, against in used:
            if against and trait.kind not in (Kind.THEME, Kind.MOTIVE):
                raise Refusal(f"Only a motive or a Theme is subtracted, not {trait.name}.")
            if trait.kind is not Kind.ATTRIBUTE and used.count((trait, against)) > 1:
                raise Refusal(f"{trait.name} counts only once in a check.")
        for kind, allowed in most.items():
            names = [trait.name for trait, against in used if trait.kind is kind and not against]
            if len(names) > allowed:
                raise Refusal(f"A check adds at most {allowed} of {listing(names)}.")


def meets_or_beats(margin: int) -> str:
    return "Success" if margin >= 0 else "Failure"


@dataclass(frozen=True)
class Check:
    """A formula ready to roll, and how to read its total."""

    formula: Formula
    target: int | None = None
    describe: Callable[[int], str] = meets_or_beats

    def with_dice(self, extra: Sequence[Dice]) -> "Check":
        """Dice like the game's own replace them, as 2d20kh1 does a d20. Others are a bonus."""
        sides = {dice.sides for dice in extra}
        own = [dice for dice in self.formula.dice if dice.sides not in sides]
        return Check(Formula(self.formula.terms, [*own, *extra]), self.target, self.describe)

    def roll(self, chance: Chance) -> "Roll":
        faces = [dice.roll(chance) for dice in self.formula.dice]
        total = sum(map(Dice.total, self.formula.dice, faces)) + self.formula.modifier
        return Roll(self, faces, total)

    def odds(self) -> Fraction | None:
        if self.target is None:
            return None
        return odds(self.formula.dice, self.target - self.formula.modifier)


@dataclass(frozen=True)
class Roll:
    check: Check
    faces: list[tuple[int, ...]]
    total: int

    @property
    def succeeded(self) -> bool | None:
        return None if self.check.target is None else self.total >= self.check.target

    @property
    def outcome(self) -> str:
        target = self.check.target
        return "" if target is None else self.check.describe(self.total - target)
