"""A ruleset's settings. Titles and descriptions on the fields are what the GM's panel shows."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any, ClassVar, NamedTuple, Self

from pydantic import ValidationError
from pydantic.fields import FieldInfo

from rules.core.faults import reason
from rules.core.refusal import Refusal
from rules.core.text import fold, listing, quote
from rules.core.values import Value


@dataclass(frozen=True)
class Step:
    """What a milestone gives. Each ruleset takes the parts that mean something to it."""

    levels: int = 1
    points: int = 0
    slots: int = 0
    small: bool = False


@dataclass(frozen=True)
class Standard:
    """Annotates a setting that may be blank with what then applies, such as "by tier"."""

    words: str


class Setting(NamedTuple):
    key: str
    title: str
    help: str
    value: object
    text: str
    choices: tuple[str, ...]
    standard: str

    @property
    def shown(self) -> str:
        return self.text or self.standard


class Settings(Value):
    # Changing one of these changes it for every ruleset of the same game.
    shared: ClassVar[tuple[str, ...]] = ()
    # The setting that gives the rank, then those that small steps add to. A before/after shows
    # them through the rank and the budgets.
    ranked_by: ClassVar[tuple[str, ...]] = ()
    has_small_steps: ClassVar[bool] = False

    @classmethod
    def of(cls, overrides: Mapping[str, Any]) -> Self:
        """The defaults, with whichever of a campaign's overrides belong here."""
        if not overrides:
            return cls.blank()
        return cls.model_validate(
            {key: overrides[key] for key in cls.model_fields if key in overrides}
        )

    def after(self, step: Step) -> Self:
        """The settings that a milestone leads to, for a character and for late joiners alike."""
        raised = self.raised_by(step)
        for key, value in raised.items():
            field = type(self).model_fields[key]
            most = _bound(field, "le")
            if most is not None and value is not None and value > most:
                raise Refusal(
                    f"That would take {field.title} to {value:,}, and the most is {most:,}. "
                    "Take a smaller step, or one of another kind."
                )
        return self.replace(**raised)

    def raised_by(self, step: Step) -> dict[str, Any]:
        """The new value of each setting that a milestone changes."""
        return {}

    def heights(self) -> dict[str, int]:
        """How high each setting stands that a milestone can raise."""
        values = {key: getattr(self, key) for key in self.raised_by(Step())}
        return {key: _height(value) for key, value in values.items() if value is not None}

    def at_least(self, heights: Mapping[str, int]) -> Self:
        higher = {
            key: _at_height(getattr(self, key), heights[key])
            for key, height in self.heights().items()
            if heights.get(key, height) > height
        }
        return self.replace(**higher)

    def describe(self) -> list[Setting]:
        fields = type(self).model_fields
        return [
            _setting(key, field, getattr(self, key), self.text_of(key))
            for key, field in fields.items()
        ]

    def change(self, key: str, text: str) -> Self:
        """Set one from typed text. A blank restores its default."""
        field = type(self).model_fields[key]
        word = fold(text)
        blank = word in ("", "standard", "default") or (word == "none" and not field.default)
        try:
            return self.replace(**{key: field.default if blank else text.strip()})
        except ValidationError as error:
            allowed = _allowed(field, getattr(self, key))
            why = f"Give {allowed}, not {quote(text)}." if allowed else reason(error.errors()[0])
            raise Refusal(f"{field.title}: {why}") from error
        except Refusal as refusal:
            raise Refusal(f"{field.title}: {refusal}") from refusal

    def text_of(self, key: str) -> str:
        """A setting as a GM would type it."""
        value = getattr(self, key)
        if isinstance(value, bool):
            return "on" if value else "off"
        return "" if value is None else str(value)

    def changes_from(self, other: Settings) -> dict[str, Any]:
        before = other.as_json()
        return {key: value for key, value in self.as_json().items() if value != before[key]}


def _setting(key: str, field: FieldInfo, value: object, text: str) -> Setting:
    standard = next((note.words for note in field.metadata if isinstance(note, Standard)), "")
    advice = (field.description, standard and f"Standard: {standard}.")
    return Setting(
        key=key,
        title=field.title or key,
        help=" ".join(filter(None, advice)),
        value=value,
        text=text,
        choices=tuple(map(str, type(value))) if isinstance(value, Enum) else (),
        standard=standard,
    )


def _bound(field: FieldInfo, name: str) -> int | None:
    """The `ge` or `le` that a field was declared with."""
    return next((getattr(rule, name) for rule in field.metadata if hasattr(rule, name)), None)


def _allowed(field: FieldInfo, value: object) -> str:
    """What a switch, a choice or a number can be set to."""
    if isinstance(value, bool):
        return "on or off"
    if isinstance(value, Enum):
        return listing(map(str, type(value)), "or")
    least, most = _bound(field, "ge"), _bound(field, "le")
    return "" if least is None or most is None else f"a whole number from {least:,} to {most:,}"


def _height(value: int | Enum) -> int:
    return list(type(value)).index(value) if isinstance(value, Enum) else value


def _at_height(like: int | Enum, height: int) -> int | Enum:
    return list(type(like))[height] if isinstance(like, Enum) else height
