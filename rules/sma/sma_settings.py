"""What a GM may change."""

from functools import lru_cache
from typing import Any

from pydantic import Field, field_validator

from rules.core.rolls import Formula
from rules.core.settings import Settings, Step
from rules.core.text import storable
from rules.mechanics.ideas import GenreSettings
from rules.mechanics.second_chance import SecondChances
from rules.parsing import notation
from rules.sma.levels import HIGHEST_LEVEL


@lru_cache(maxsize=64)
def check_dice(text: str) -> Formula:
    """Read once, since every check and builder needs it."""
    return notation.read(text).with_terms(lambda term: term._replace(label="Campaign dice"))


class PlaySettings(SecondChances, GenreSettings):
    dice: str = Field("1d20", title="Dice", description="What a check rolls, such as 2d10.")
    example_ladders: bool = Field(
        True, title="Example ladders", description="Offer the four ladders that come with the bot."
    )

    @field_validator("dice")
    @classmethod
    def _are_dice(cls, text: str) -> str:
        if not check_dice(text).dice:
            raise ValueError("Name some dice, such as 1d20 or 2d10")
        return " ".join(storable(text).split())


class SmaSettings(Settings):
    ranked_by = ("level", "extra_slots")

    level: int = Field(
        1, ge=1, le=HIGHEST_LEVEL, title="Starting level", description="Where new characters start."
    )
    two_at_three: bool = Field(
        False, title="At most two at +3", description="Limits freely chosen attributes."
    )
    positives_to_eight: bool = Field(
        False, title="Positives sum to at most 8", description="Limits freely chosen attributes."
    )
    rolled_attributes: bool = Field(
        False,
        title="Rolled attributes",
        description="3d3−6 eight times, assigned freely, then 4 more points.",
    )
    checklist_gains: bool = Field(
        False,
        title="Checklist gains",
        description="Each level after the first gives 6+INT skill points and 6+END+WIL mana.",
    )
    theme_slots: int = Field(
        0, ge=0, le=40, title="Theme slots", description="Themes to name, or to reveal in play."
    )
    theme_rating: int = Field(
        1, ge=1, le=20, title="Theme rating", description="What a Theme adds to a check."
    )
    extra_slots: int = Field(
        0, ge=0, le=60, title="Extra slots", description="Theme slots that milestones have given."
    )

    def raised_by(self, step: Step) -> dict[str, Any]:
        level = min(self.level + step.levels, HIGHEST_LEVEL)
        return {"level": level, "extra_slots": self.extra_slots + step.slots}
