"""What a request can ask a GM for."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from rules.core.play_state import PlayState
from rules.core.settings import Step
from rules.core.values import ONE_LINE, Named, Prose, Value
from rules.parsing.notation import ROLL_LENGTH
from rules.registry import AnySheet


class Reveal(Value):
    kind: Literal["reveal"] = "reveal"
    theme: str
    rating: int
    story: str = ""
    # The player's own wording, once the GM has countered it.
    first_wording: str = ""
    rolled: bool = False


class Ruling(Value):
    kind: Literal["ruling"] = "ruling"
    theme: str
    covers: str
    first_wording: str = ""


class Edit(Value):
    kind: Literal["edit"] = "edit"
    base: AnySheet
    proposed: AnySheet
    reasons: tuple[str, ...]
    # The history entry that it takes back, if it is an undo.
    undoes: int | None = None


class LevelUp(Value):
    kind: Literal["level-up"] = "level-up"
    step: Step


class Belongings(Value):
    """All of a character that travels between tables."""

    sheet: AnySheet
    condition: PlayState = PlayState()
    saved_rolls: Named[Annotated[str, StringConstraints(max_length=ROLL_LENGTH, pattern=ONE_LINE)]]
    retired: bool = False
    note: Prose = ""
    # Base64.
    portrait: str = ""


class Arrival(Value):
    """A new character, built here or imported."""

    kind: Literal["arrival"] = "arrival"
    belongings: Belongings
    imported: bool = False
    reasons: tuple[str, ...] = ()


Change = Annotated[Reveal | Ruling | Edit | LevelUp | Arrival, Field(discriminator="kind")]
