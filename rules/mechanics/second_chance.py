"""Whether a reveal may take back a failure."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field

from rules.core.settings import Settings


class SecondChances(Settings):
    """A base for the play settings of any game that has Themes."""

    second_chance: bool = Field(
        True,
        title="Second chance",
        description="Revealing a Theme takes back a failed roll, or a defeat in a contest.",
    )


def allows_second_chance(overrides: Mapping[str, Any]) -> bool:
    return SecondChances.of(overrides).second_chance
