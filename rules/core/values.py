"""Immutable values whose shape is checked whenever one is made."""

from typing import Annotated, Any, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from rules.core.refusal import Refusal
from rules.core.text import ENTRY_LENGTH, LIST_LENGTH, PROSE_LENGTH

T = TypeVar("T")
LARGEST = 999

ONE_LINE = r"^([^\s\x00-\x1f]([^\x00-\x1f]*[^\s\x00-\x1f])?)?$"
Entry = Annotated[str, StringConstraints(min_length=1, max_length=ENTRY_LENGTH, pattern=ONE_LINE)]
Prose = Annotated[str, StringConstraints(max_length=PROSE_LENGTH, pattern=r"^[^\x00]*$")]
Rating = Annotated[int, Field(ge=-LARGEST, le=LARGEST)]
Count = Annotated[int, Field(ge=0, le=LARGEST)]
Named = Annotated[dict[Entry, T], Field(max_length=LIST_LENGTH, default_factory=dict)]


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    @classmethod
    def parse(cls, data: object) -> Self:
        """Make one from outside data, or refuse with the name of the field at fault."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise Refusal(explain(error)) from error

    def replace(self, **changes: object) -> Self:
        # Checked, unlike model_copy, so that nothing is stored that could not be read back.
        return self.parse({**self.__dict__, **changes})

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", serialize_as_any=True)


def explain(error: ValidationError) -> str:
    first = error.errors()[0]
    field = ".".join(str(part)[:ENTRY_LENGTH] for part in first["loc"]) or "The top level"
    reason = {
        "string_pattern_mismatch": "It has stray spaces or control characters",
        "extra_forbidden": "There is no such field",
    }.get(first["type"], first["msg"].removeprefix("Value error, "))
    return f"{field}: {reason.rstrip('.')}."
