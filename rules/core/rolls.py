"""What a roll is made of, as data: dice, numbers, traits, and products of these."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from rules.core.dice import MOST_DICE, Chance, Dice, Edge, Throw
from rules.core.refusal import Refusal
from rules.core.text import listing, numeral, signed

MOST_TERMS = 100
MOST_MULTIPLIED_TERMS = 20
LARGEST_PRODUCT = 1_000_000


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

    @classmethod
    def named(cls, word: str | None) -> Fit | None:
        return next((fit for fit in cls if fit == word), None) if word else None


class Trait(NamedTuple):
    """Something on a sheet that can be added to a roll."""

    name: str
    value: int
    kind: Kind
    aliases: tuple[str, ...] = ()


class Term(NamedTuple):
    label: str
    value: int
    trait: Trait | None = None
    against: bool = False

    @property
    def span(self) -> tuple[int, int]:
        return self.value, self.value

    def __str__(self) -> str:
        if self.trait:
            return f"{self.label} [{signed(-self.value if self.against else self.value)}]"
        return f"{abs(self.value)} {self.label}".rstrip()


@dataclass(frozen=True)
class Product:
    """One formula times another, or divided by it and rounded down."""

    left: Formula
    right: Formula
    divides: bool = False
    sign: int = 1

    def __post_init__(self) -> None:
        if len([*(self.left + self.right).leaves()]) > MOST_MULTIPLIED_TERMS:
            raise Refusal(f"At most {MOST_MULTIPLIED_TERMS} terms are multiplied or divided.")
        low, high = self.right.span
        if self.divides and low <= 0 <= high:
            raise Refusal("That could divide by zero. Divide by a number such as 2.")
        if max(map(abs, self.span)) > LARGEST_PRODUCT:
            raise Refusal(f"That could multiply to more than {LARGEST_PRODUCT:,}, the limit.")

    def __str__(self) -> str:
        left, right = (side.as_factor() for side in (self.left, self.right))
        return f"{left} {'÷' if self.divides else '×'} {right}"

    def of(self, left: int, right: int) -> int:
        return self.sign * (left // right if self.divides else left * right)

    @property
    def span(self) -> tuple[int, int]:
        lefts, rights = self.left.span, self.right.span
        corners = [self.of(left, right) for left in lefts for right in rights]
        return min(corners), max(corners)


Part = Term | Dice | Product


class Result(NamedTuple):
    """What one part of a formula came to."""

    part: Part
    value: int
    throws: tuple[Throw, ...] = ()


@dataclass(frozen=True)
class Formula:
    """A sum of parts, in the order in which they were written."""

    parts: tuple[Part, ...] = ()

    @classmethod
    def of(cls, *traits: Trait) -> Formula:
        return cls(tuple(Term(trait.name, trait.value, trait) for trait in traits))

    def __add__(self, other: Formula) -> Formula:
        return Formula(self.parts + other.parts)

    def __neg__(self) -> Formula:
        return Formula(tuple(map(_negated, self.parts)))

    def __str__(self) -> str:
        words = (f"{'−' if is_subtracted(part) else '+'} {part}" for part in self.parts)
        return " ".join(words).removeprefix("+ ") or numeral(0)

    def as_factor(self) -> str:
        first, *others = self.parts
        return f"({self})" if others or isinstance(first, Product) else str(self)

    def leaves(self) -> Iterator[Term | Dice]:
        for part in self.parts:
            if isinstance(part, Product):
                yield from (part.left + part.right).leaves()
            else:
                yield part

    @property
    def terms(self) -> list[Term]:
        """Every number and trait, inside products too."""
        return [leaf for leaf in self.leaves() if isinstance(leaf, Term)]

    @property
    def dice(self) -> list[Dice]:
        """All the dice, inside products too."""
        return [leaf for leaf in self.leaves() if isinstance(leaf, Dice)]

    @property
    def modifier(self) -> int:
        """What the numbers and traits outside any product add."""
        return sum(part.value for part in self.parts if isinstance(part, Term))

    @property
    def span(self) -> tuple[int, int]:
        spans = [part.span for part in self.parts]
        return sum(low for low, _ in spans), sum(high for _, high in spans)

    def with_terms(self, changed: Callable[[Term], Term]) -> Formula:
        def change(part: Part) -> Part:
            if isinstance(part, Product):
                left, right = (side.with_terms(changed) for side in (part.left, part.right))
                return replace(part, left=left, right=right)
            return changed(part) if isinstance(part, Term) else part

        return Formula(tuple(map(change, self.parts)))

    def with_edge(self, edge: Edge) -> Formula:
        """Advantage and disadvantage go to the first dice."""
        for place, part in enumerate(self.parts):
            if isinstance(part, Dice):
                before, after = self.parts[:place], self.parts[place + 1 :]
                return Formula((*before, part.with_edge(edge), *after))
        raise Refusal(f"For {edge} there, write out the dice, such as 2d20kh1 or 2d20kl1.")

    def on(self, own: Formula) -> Formula:
        """This on top of a game's own dice, or of whichever dice here stand for them."""
        first, rest = [], list(self.parts)
        for part in own.parts:
            typed = (n for n, each in enumerate(rest) if stands_for(each, part))
            place = next(typed, None)
            first.append(part if place is None else rest.pop(place))
        return Formula((*first, *rest))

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

    def roll(self, chance: Chance) -> tuple[Result, ...]:
        return tuple(_rolled(part, chance) for part in self.parts)


class Expression(NamedTuple):
    """All that the text of a roll can say, as in `2#STR + Brawn adv vs 15 # the gate`."""

    formula: Formula
    label: str = ""
    edge: Edge | None = None
    fit: Fit | None = None
    against: int | None = None
    repeats: int | None = None

    def plus(self, other: Expression) -> Expression:
        """Both formulas added. Where both say something else, this one's word stands."""
        require_few([self.formula, other.formula])
        return self.or_else(other)._replace(formula=self.formula + other.formula)

    def or_else(self, other: Expression) -> Expression:
        """This, with whatever it leaves unsaid taken from the other."""
        return Expression(
            self.formula,
            label=self.label or other.label,
            edge=self.edge or other.edge,
            fit=self.fit or other.fit,
            against=other.against if self.against is None else self.against,
            repeats=self.repeats or other.repeats,
        )


def require_few(formulas: Sequence[Formula]) -> None:
    leaves = [leaf for formula in formulas for leaf in formula.leaves()]
    if len(leaves) > MOST_TERMS:
        raise Refusal(f"A roll has at most {MOST_TERMS} terms, with those of its saved rolls.")
    if (count := sum(leaf.count for leaf in leaves if isinstance(leaf, Dice))) > MOST_DICE:
        raise Refusal(f"Roll at most {MOST_DICE} dice, not {count:,}.")


def stands_for(typed: Part, own: Part) -> bool:
    return isinstance(typed, Dice) and isinstance(own, Dice) and typed.stands_for(own)


def is_subtracted(part: Part) -> bool:
    if isinstance(part, Term):
        return part.against if part.trait else part.value < 0
    return part.sign < 0


def _negated(part: Part) -> Part:
    if isinstance(part, Term):
        return part._replace(value=-part.value, against=bool(part.trait) and not part.against)
    return replace(part, sign=-part.sign)


def _rolled(part: Part, chance: Chance) -> Result:
    if isinstance(part, Term):
        return Result(part, part.value)
    if isinstance(part, Dice):
        throw = part.roll(chance)
        return Result(part, throw.total, (throw,))
    sides = part.left.roll(chance), part.right.roll(chance)
    left, right = (sum(result.value for result in side) for side in sides)
    throws = (throw for side in sides for result in side for throw in result.throws)
    return Result(part, part.of(left, right), tuple(throws))
