"""A roll that is ready to be made, and what came of it."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from rules.core.dice import Chance, Throw
from rules.core.odds import odds
from rules.core.rolls import Formula, Result


def meets_or_beats(margin: int) -> str:
    return "Success" if margin >= 0 else "Failure"


@dataclass(frozen=True)
class Check:
    """A formula ready to roll, and how to read its total."""

    formula: Formula
    against: int | None = None
    # In some games the opposition comes off the total, which must then reach this number.
    threshold: int | None = None
    describe: Callable[[int], str] = meets_or_beats
    # Why something counts for more or less than the sheet says.
    note: str = ""
    # A plain sum is rolled as written, with none of a game's rules.
    is_plain: bool = False

    @property
    def opposition(self) -> int:
        """What comes off the total."""
        return 0 if self.threshold is None else self.against or 0

    @property
    def modifier(self) -> int:
        return self.formula.modifier - self.opposition

    @property
    def target(self) -> int | None:
        """The total that succeeds. Against nothing, none does."""
        return self.against if None in (self.against, self.threshold) else self.threshold

    def roll(self, chance: Chance) -> Roll:
        results = self.formula.roll(chance)
        return Roll(self, results, sum(result.value for result in results) - self.opposition)

    def odds(self) -> Fraction | None:
        return None if self.target is None else odds(self.formula, self.target + self.opposition)


@dataclass(frozen=True)
class Roll:
    check: Check
    results: tuple[Result, ...]
    total: int

    @property
    def throws(self) -> list[Throw]:
        return [throw for result in self.results for throw in result.throws]

    @property
    def faces(self) -> tuple[int, ...]:
        """Those that count."""
        return tuple(face.value for throw in self.throws for face in throw.faces if face.counts)

    @property
    def succeeded(self) -> bool | None:
        return None if self.check.target is None else self.total >= self.check.target

    @property
    def outcome(self) -> str:
        target = self.check.target
        return "" if target is None else self.check.describe(self.total - target)
