"""Attacks and healing, for games with hit points: what can be done, and what one of them did."""

from typing import NamedTuple, Self

from rules.core.checks import Roll
from rules.core.conditions import Condition
from rules.core.effects import NO_EFFECT, Effect, EntryKind
from rules.core.play_state import Pool
from rules.core.values import Value, Versioned


class Action(NamedTuple):
    """An entry of a sheet, as it is used."""

    kind: EntryKind
    name: str
    effect: Effect
    mana: int = 0


class Tally(Value):
    """As much of a roll as its card shows."""

    total: int
    faces: tuple[int, ...]
    terms: str

    @classmethod
    def of(cls, roll: Roll) -> Self:
        return cls(total=roll.total, faces=roll.faces, terms=str(roll.check.formula))


class Participant(Value):
    """An attacker or a target, as they were called at the time."""

    key: int = 0
    name: str = ""
    # An NPC or a foe, whose numbers are for GMs alone.
    is_secret: bool = False


class Shift(Value):
    before: Pool
    after: Pool


class Blow(Value):
    """What came to one target."""

    target: Participant
    # Help is not rolled.
    roll: Tally | None = None
    defence: str = ""
    needed: int = 0
    # None for a miss, and while a hit waits for the GM.
    hp: Shift | None = None
    # The condition of the same name that the target had before.
    replaced: Condition | None = None

    @property
    def hits(self) -> bool:
        return self.roll is None or self.roll.total >= self.needed

    @property
    def waits(self) -> bool:
        return self.hits and self.hp is None


class AttackOutcome(Versioned):
    attacker: Participant = Participant()
    action: str = ""
    effect: Effect = NO_EFFECT
    mana: Shift | None = None
    # Rolled once, for everyone who was hit.
    amount: Tally | None = None
    blows: tuple[Blow, ...] = ()
    fight_id: int | None = None
    turns_taken: int = 0
    felled_the_last_foe: bool = False

    @property
    def points(self) -> int:
        """Of damage or healing. A poor roll with a penalty still does 1."""
        return max(1, self.amount.total) if self.amount else 0
