"""Play state, which lives beside a sheet: lost HP and MP, conditions, loot and checks."""

from enum import StrEnum
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field

from rules.core.conditions import MOST_CONDITIONS, Condition
from rules.core.effects import Description
from rules.core.refusal import Refusal
from rules.core.text import fold
from rules.core.values import LARGEST, Count, EntryName, Named, Value, Versioned

PoolName = Literal["HP", "MP"]
MOST_OF_A_THING = 1_000_000
Loss = Annotated[int, Field(ge=0, le=1_000_000)]


# Severe checks held under this name hinder every roll.
EVERY_SPHERE = "All"


class Health(StrEnum):
    BLOODIED = "bloodied"
    UNCONSCIOUS = "unconscious"


class Pool(NamedTuple):
    name: PoolName
    current: int
    maximum: int
    bloodied_below: int = 0

    def at(self, value: int) -> Pool:
        return self._replace(current=max(0, min(value, self.maximum)))

    @property
    def health(self) -> Health | None:
        if self.name != "HP":
            return None
        if self.current == 0:
            return Health.UNCONSCIOUS
        return Health.BLOODIED if self.current < self.bloodied_below else None


class Loot(Value):
    # Besides the one that the sheet may list, so −1 says that that one is gone.
    count: Annotated[int, Field(ge=-1, le=MOST_OF_A_THING)]
    description: Description = ""


class PlayState(Versioned):
    """Stores what was lost, not what is left, so no change of maximum can heal a wound."""

    lost: dict[PoolName, Loss] = Field(default_factory=dict)
    unconscious: bool = False
    severe_checks: dict[EntryName, Count] = Field(default_factory=dict)
    conditions: Annotated[tuple[Condition, ...], Field(max_length=MOST_CONDITIONS)] = ()
    loot: Named[Loot] = Field(default_factory=dict)

    def pool(self, name: PoolName, maximum: int, bloodied_below: int = 0) -> Pool:
        left = maximum - self.lost.get(name, 0)
        if name == "HP":
            # A maximum that falls never knocks anyone out, and one that rises wakes nobody.
            return Pool(name, 0 if self.unconscious else max(1, left), maximum, bloodied_below)
        return Pool(name, max(0, left), maximum)

    def at(self, pool: Pool, value: int) -> Self:
        if (value := pool.at(value).current) == pool.current:
            return self
        unconscious = value == 0 if pool.name == "HP" else self.unconscious
        lost = {**self.lost, pool.name: pool.maximum - value}
        return self.replace(lost=lost, unconscious=unconscious)

    def rested(self) -> Self:
        return self.replace(lost={}, unconscious=False).without_timed_conditions()

    def condition(self, name: str) -> Condition | None:
        return next((each for each in self.conditions if fold(each.name) == fold(name)), None)

    def with_condition(self, condition: Condition) -> Self:
        """It replaces one of its name."""
        others = self.without_condition(condition.name).conditions
        if len(others) >= MOST_CONDITIONS:
            raise Refusal(
                f"Nobody bears more than {MOST_CONDITIONS} conditions. End one with "
                "/condition remove."
            )
        return self.replace(conditions=(*others, condition))

    def without_condition(self, name: str) -> Self:
        return self.replace(conditions=[c for c in self.conditions if fold(c.name) != fold(name)])

    def without_timed_conditions(self) -> Self:
        return self.replace(conditions=[each for each in self.conditions if not each.rounds])

    def after_a_turn(self) -> Self:
        return self.replace(conditions=[*filter(None, (c.after_a_turn() for c in self.conditions))])

    def with_severe_checks(self, sphere: str, count: int) -> Self:
        if not 0 <= count <= LARGEST:
            raise Refusal(f"A sphere holds from 0 to {LARGEST} severe checks, not {count:,}.")
        checks = {**self.severe_checks, sphere: count}
        return self.replace(severe_checks={where: n for where, n in checks.items() if n})
