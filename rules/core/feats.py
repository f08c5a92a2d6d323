"""Feats, and the flat bonuses that they and equipment give."""

from typing import Literal

from pydantic import Field

from rules.core.text import signed
from rules.core.values import Count, Rating, Value

Statistic = Literal["HP", "MP", "Initiative", "Guard", "Armour", "Toughness", "Resolve"]
Bonuses = dict[Statistic, Rating]


class Feat(Value):
    cost: Count
    bonuses: Bonuses = Field(default_factory=dict)


def describe_bonuses(bonuses: Bonuses) -> str:
    return ", ".join(f"{name} {signed(value)}" for name, value in bonuses.items())
