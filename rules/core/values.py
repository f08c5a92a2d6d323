"""Immutable values whose shape is checked whenever one is made."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, ClassVar, Self, TypeVar

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
    field_validator,
    model_validator,
)

from rules.core.faults import reason
from rules.core.refusal import Refusal
from rules.core.text import ENTRY_LENGTH, LIST_LENGTH, PROSE_LENGTH, storable

T = TypeVar("T")
Json = dict[str, Any]
LARGEST = 999

ONE_LINE = r"^([^\s\x00-\x1f]([^\x00-\x1f]*[^\s\x00-\x1f])?)?$"
EntryName = Annotated[
    str, StringConstraints(min_length=1, max_length=ENTRY_LENGTH, pattern=ONE_LINE)
]
Prose = Annotated[str, StringConstraints(max_length=PROSE_LENGTH, pattern=r"^[^\x00]*$")]
Rating = Annotated[int, Field(ge=-LARGEST, le=LARGEST)]
Count = Annotated[int, Field(ge=0, le=LARGEST)]
# No `type` statement: through one, pydantic would overlook the default.
Named = Annotated[dict[EntryName, T], Field(max_length=LIST_LENGTH, default_factory=dict)]


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @classmethod
    def parse(cls, data: object) -> Self:
        """Make one from what a user sent, or refuse with the name of the field at fault."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise Refusal(explain(error)) from error

    @classmethod
    @cache
    def blank(cls) -> Self:
        """One with every field at its default."""
        return cls()

    def replace(self, **changes: object) -> Self:
        """A changed copy. A wrong shape is a bug here, and raises ValidationError."""
        # Checked, unlike model_copy, so that nothing is stored that could not be read back.
        return self.model_validate({**self.__dict__, **changes})

    def as_json(self) -> Json:
        return self.model_dump(mode="json", serialize_as_any=True)


class Versioned(Value):
    """A stored value whose shape may change between releases.

    To change it, append to `upgrades` a function from the last version's JSON to the new one's.
    A new field with a default needs none.
    """

    upgrades: ClassVar[tuple[Callable[[Json], Json], ...]] = ()

    version: int = Field(default=1, ge=1, strict=True)

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # This validator slows the reading of JSON, so only a class with upgrades gets it.
        if cls.upgrades:
            cls._upgrade = model_validator(mode="before")(classmethod(_upgraded))  # type: ignore[attr-defined, arg-type]

    def __init__(self, /, **fields: object) -> None:
        """What code makes is current, whereas JSON that names no version is version 1."""
        super().__init__(**{"version": self.current_version(), **fields})

    # Without this mark, pydantic would send stored JSON through __init__ too.
    __init__.__pydantic_base_init__ = True  # type: ignore[attr-defined]

    @classmethod
    def current_version(cls) -> int:
        return len(cls.upgrades) + 1

    @field_validator("version")
    @classmethod
    def _is_known(cls, version: int) -> int:
        if version > len(cls.upgrades) + 1:
            raise ValueError(
                f"A newer release wrote this, and this one reads up to version "
                f"{cls.current_version()}. Ask the host to update the bot"
            )
        return version


def _upgraded(cls: type[Versioned], data: object) -> object:
    if not isinstance(data, dict):
        return data
    version = data.get("version", 1)
    # Any other version is current, or is reported by the field's own checks.
    if type(version) is not int or not 1 <= version < cls.current_version():
        return data
    fields = dict(data)
    for upgrade in cls.upgrades[version - 1 :]:
        try:
            fields = upgrade(fields)
        except (LookupError, TypeError, AttributeError) as error:
            # A file is upgraded before its shape is checked, so it may hold anything.
            raise ValueError(f"It does not have the shape of version {version}") from error
    return {**fields, "version": cls.current_version()}


def explain(error: ValidationError) -> str:
    """The first fault, with the path to its field."""
    fault = error.errors()[0]
    path = ".".join(storable(str(part))[:ENTRY_LENGTH] for part in fault["loc"] if part != "[key]")
    return f"{path or 'The top level'}: {reason(fault)}"
