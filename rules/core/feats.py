"""Feats, and the flat bonuses that they and equipment give."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.core.text import signed
from rules.core.values import Count, EntryName, Rating, Value

Statistic = Literal["HP", "MP", "Initiative", "Guard", "Armour", "Toughness", "Resolve"]
STATISTICS: tuple[Statistic, ...] = get_args(Statistic)
MOST_BONUSES = 12
# To a statistic, or else to the skill of that name.
Bonuses = Annotated[dict[EntryName, Rating], Field(max_length=MOST_BONUSES)]


class Feat(Value):
    cost: Count
    bonuses: Bonuses = Field(default_factory=dict)


def describe_bonuses(bonuses: Bonuses) -> str:
    return ", ".join(f"{name} {signed(value)}" for name, value in bonuses.items())
