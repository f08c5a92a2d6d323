"""A handful of like dice, and how they fell."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple, Protocol, Self

from rules.core.refusal import Refusal

MOST_DICE = 100
MOST_SIDES = 1000
MOST_EXPLOSIONS = 20


class Chance(Protocol):
    def randint(self, low: int, high: int, /) -> int: ...


class Edge(StrEnum):
    ADVANTAGE = "advantage"
    DISADVANTAGE = "disadvantage"


class Face(NamedTuple):
    value: int
    # False for a die that was dropped or rolled again.
    counts: bool = True


@dataclass(frozen=True)
class Dice:
    count: int
    sides: int
    # How many count. Below zero it is how many do not, as in a slice.
    keep: int | None = None
    highest: bool = True
    sign: int = 1
    # Fate dice show −1, 0 or +1.
    fate: bool = False
    explodes: bool = False
    reroll_up_to: int = 0
    reroll_once: bool = True
    label: str = ""

    def __post_init__(self) -> None:
        if not 1 <= self.count <= MOST_DICE:
            raise Refusal(f"Roll from 1 to {MOST_DICE} dice, not {self.count:,}.")
        if not 1 <= self.sides <= MOST_SIDES:
            raise Refusal(f"A die has from 1 to {MOST_SIDES:,} sides, not {self.sides:,}.")
        if self.keep is not None and not (self.keep and -self.count < self.keep <= self.count):
            raise Refusal(f"{self} must keep from 1 to {self.count} of its dice.")
        if self.reroll_up_to >= self.sides or (self.explodes and self.sides == 1):
            raise Refusal(f"{self} would roll every face again. Leave one that stands.")

    def __str__(self) -> str:
        text = f"{self.count if self.count > 1 else ''}d{'F' if self.fate else self.sides}"
        if self.reroll_up_to:
            faces = "1" if self.reroll_up_to == 1 else f"<{self.reroll_up_to + 1}"
            text += f"{'ro' if self.reroll_once else 'rr'}{faces}"
        if self.explodes:
            text += "!"
        if self.keep is None:
            return text
        if self.keep < 0:
            return f"{text}d{'l' if self.highest else 'h'}{-self.keep}"
        return f"{text}k{'h' if self.highest else 'l'}{self.keep}"

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.fate else range(1, self.sides + 1)

    @property
    def kept(self) -> int:
        return len(range(self.count)[: self.keep])

    @property
    def span(self) -> tuple[int, int]:
        """No total lies outside these two."""
        most = self.count * (MOST_EXPLOSIONS + 1) if self.explodes else self.kept
        low, high = self.kept * self.faces[0], most * self.faces[-1]
        return (low, high) if self.sign > 0 else (-high, -low)

    def stands_for(self, other: Dice) -> bool:
        """Whether as many dice of the same kind count, as 2d20kh1 stands for a d20."""
        return (self.faces, self.kept, self.sign) == (other.faces, other.kept, other.sign)

    def with_edge(self, edge: Edge) -> Self:
        """One more die is rolled, and the worst or the best is left out."""
        if self.keep is not None:
            raise Refusal(f"{self} already leaves dice out. Roll it without {edge}.")
        return replace(self, count=self.count + 1, keep=self.count, highest=edge is Edge.ADVANTAGE)

    def roll(self, chance: Chance) -> Throw:
        faces = [face for _ in range(self.count) for face in self._roll_one(chance)]
        if self.keep is not None:
            standing = [place for place, face in enumerate(faces) if face.counts]
            standing.sort(key=faces.__getitem__, reverse=self.highest)
            for place in standing[self.keep :]:
                faces[place] = Face(faces[place].value, counts=False)
        return Throw(self, tuple(faces))

    def _roll_one(self, chance: Chance) -> Iterator[Face]:
        value = chance.randint(self.faces[0], self.faces[-1])
        if 0 < value <= self.reroll_up_to:
            yield Face(value, counts=False)
            # Rolling until a face stands has the same odds as one roll among those that do.
            value = chance.randint(1 if self.reroll_once else self.reroll_up_to + 1, self.sides)
        for _ in range(MOST_EXPLOSIONS):
            if not (self.explodes and value == self.sides):
                break
            yield Face(value)
            value = chance.randint(1, self.sides)
        yield Face(value)


class Throw(NamedTuple):
    dice: Dice
    faces: tuple[Face, ...]

    @property
    def total(self) -> int:
        return self.dice.sign * sum(face.value for face in self.faces if face.counts)
