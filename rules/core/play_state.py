"""Play state, which lives beside a sheet: lost HP and MP, and severe checks."""

from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field

from rules.core.values import Count, Value

PoolName = Literal["HP", "MP"]
Sphere = Literal["Physical", "Mental", "Social", "All"]
Loss = Annotated[int, Field(ge=0, le=1_000_000)]


class Pool(NamedTuple):
    name: PoolName
    current: int
    maximum: int

    @property
    def state(self) -> str:
        if self.name != "HP":
            return ""
        if self.current == 0:
            return "unconscious"
        return "bloodied" if self.current < bloodied_threshold(self.maximum) else ""


def bloodied_threshold(max_hp: int) -> int:
    return max_hp // 4


class PlayState(Value):
    """Stores what was lost, not what is left, so no change of maximum can heal a wound."""

    lost: dict[PoolName, Loss] = Field(default_factory=dict)
    unconscious: bool = False
    severe_checks: dict[Sphere, Count] = Field(default_factory=dict)

    def pool(self, name: PoolName, maximum: int) -> Pool:
        left = maximum - self.lost.get(name, 0)
        if name == "HP":
            # A maximum that falls never knocks anyone out, and one that rises wakes nobody.
            return Pool(name, 0 if self.unconscious else max(1, left), maximum)
        return Pool(name, max(0, left), maximum)

    def at(self, pool: Pool, value: int) -> Self:
        value = max(0, min(value, pool.maximum))
        if value == pool.current:
            return self
        unconscious = value == 0 if pool.name == "HP" else self.unconscious
        lost = {**self.lost, pool.name: pool.maximum - value}
        return self.replace(lost=lost, unconscious=unconscious)

    def rested(self) -> Self:
        return self.replace(lost={}, unconscious=False)

    def with_severe_checks(self, sphere: Sphere, count: int) -> Self:
        checks = {**self.severe_checks, sphere: count}
        return self.replace(severe_checks={where: n for where, n in checks.items() if n})
