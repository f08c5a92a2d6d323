"""Tiers, the cost of ratings, and what a GM may change."""

from enum import StrEnum
from math import ceil
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, field_validator

from rules.core.rolls import Fit
from rules.core.settings import Settings, Standard, Step
from rules.core.text import fold
from rules.core.values import EntryName
from rules.mechanics.ideas import GenreSettings
from rules.mechanics.second_chance import SecondChances
from rules.parsing import lists

MOST_SLOTS = 40


class Tier(StrEnum):
    BOLD = "Bold Adventurer"
    COMPETENT = "Competent Adventurer"
    HERO = "Hero"
    GREAT = "Great Hero"
    SUPER = "Super-Hero"

    @property
    def rating(self) -> int:
        """Both the number of fixed Themes and their rating."""
        return TIERS.index(self) + 1


TIERS = list(Tier)
SHARED = (
    "tier",
    "rating_limit",
    "straight_numbers",
    "most_undetermined",
    "fit",
    "genre",
    "second_chance",
)

MostUndetermined = Annotated[
    int | None,
    Field(
        ge=0,
        le=100,
        title="Most undetermined Themes",
        description="How many Themes may start undetermined.",
    ),
    Standard("all"),
]


class PlaySettings(SecondChances, GenreSettings):
    shared = SHARED

    fit: Fit = Field(
        Fit.FULLY,
        title="Default fit",
        description="A Theme counts three times if it fits fully, twice if partly, once if barely.",
    )


class SamsaraSettings(Settings):
    shared = SHARED
    ranked_by = ("tier", "extra_points", "extra_slots", "raises")
    has_small_steps = True

    tier: Tier = Field(Tier.HERO, title="Tier", description="Where new characters start.")
    rating_limit: int = Field(
        6, ge=1, le=20, title="Rating limit", description="The highest rating that can be bought."
    )

    def change(self, key: str, text: str) -> Self:
        # Elsewhere "none" means no limit, but here it is the strictest one.
        words = {"none": "0", "all": ""} if key == "most_undetermined" else {}
        return super().change(key, words.get(fold(text), text))

    def tiers_gained(self, step: Step) -> int:
        return 0 if step.small else min(step.levels, len(TIERS) - self.tier.rating)

    def small_steps(self, step: Step) -> int:
        """Levels that cannot be tiers are small steps."""
        return step.levels - self.tiers_gained(step)

    def tier_after(self, step: Step) -> Tier:
        return TIERS[TIERS.index(self.tier) + self.tiers_gained(step)]


class ThemeSettings(SamsaraSettings):
    slots: Annotated[int | None, Standard("by tier")] = Field(
        None, ge=1, le=MOST_SLOTS, title="Number of Themes"
    )
    rating: Annotated[int | None, Standard("by tier")] = Field(
        None, ge=1, le=40, title="Theme rating"
    )
    repeats: bool = Field(
        True, title="Repeats", description="Taking a Theme again uses a slot and adds +1."
    )
    most_undetermined: MostUndetermined = None
    extra_slots: int = Field(
        0, ge=0, le=60, title="Extra slots", description="Slots that small steps have given."
    )
    raises: int = Field(
        0, ge=0, le=999, title="Raises", description="+1s to a Theme that small steps have given."
    )

    def raised_by(self, step: Step) -> dict[str, Any]:
        tiers = self.tiers_gained(step)
        return {
            "tier": self.tier_after(step),
            "slots": self.slots and self.slots + tiers,
            "rating": self.rating and self.rating + tiers,
            "extra_slots": self.extra_slots + step.slots,
            "raises": self.raises + self.small_steps(step),
        }


class PointSettings(SamsaraSettings):
    points_by_tier: ClassVar[tuple[int, ...]]

    pool: Annotated[int | None, Standard("by tier")] = Field(
        None, ge=0, le=9999, title="Custom pool", description="Points to spend."
    )
    straight_numbers: bool = Field(
        False, title="Straight Numbers", description="A rating costs its own number: +4 costs 4."
    )
    extra_points: int = Field(
        0, ge=0, le=99_999, title="Extra points", description="Points that small steps have given."
    )

    def points(self) -> int:
        pool = self.points_by_tier[TIERS.index(self.tier)] if self.pool is None else self.pool
        return pool + self.extra_points

    def cost(self, rating: int) -> int:
        """+3 costs 3+2+1, and −3 refunds as much."""
        size = abs(rating)
        cost = size if self.straight_numbers else size * (size + 1) // 2
        return cost if rating > 0 else -cost

    def tiers_gained(self, step: Step) -> int:
        return super().tiers_gained(step) if self.pool is None else 0

    def raised_by(self, step: Step) -> dict[str, Any]:
        tier = self.tier_after(step)
        # Nothing lies past Super-Hero, so the last gain stands in.
        upper = min(tier.rating, len(TIERS) - 1)
        small_step = ceil((self.points_by_tier[upper] - self.points_by_tier[upper - 1]) / 4)
        points = step.points + small_step * self.small_steps(step)
        return {"tier": tier, "extra_points": self.extra_points + points}


class ThemePointSettings(PointSettings):
    points_by_tier = (1, 6, 18, 40, 75)

    most_undetermined: MostUndetermined = None


class ClassicalSettings(PointSettings):
    points_by_tier = (10, 30, 72, 120, 210)

    refund_cap: Annotated[int | None, Standard("no cap")] = Field(
        None,
        ge=0,
        le=9999,
        title="Refund cap",
        description="The most that negative ratings give back.",
    )
    attributes: Annotated[tuple[EntryName, ...], Standard("the book's twelve")] = Field(
        (),
        max_length=12,
        title="Attribute list",
        description="1 to 12 names, split by commas.",
    )

    def text_of(self, key: str) -> str:
        if key == "attributes":
            return ", ".join(map(lists.spell, self.attributes))
        return super().text_of(key)

    @field_validator("attributes", mode="before")
    @classmethod
    def _from_text(cls, names: object) -> object:
        if not isinstance(names, str):
            return names
        return tuple(lists.unique((lists.name_of(p), None) for p in lists.split(names)))
