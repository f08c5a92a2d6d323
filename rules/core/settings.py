"""A ruleset's settings. Titles and descriptions on the fields are what the GM's panel shows."""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any, ClassVar, NamedTuple, Self

from rules.core.refusal import Refusal
from rules.core.text import fold
from rules.core.values import Value
from rules.parsing.lists import spell


@dataclass(frozen=True)
class Step:
    """What a milestone gives. Each ruleset takes the parts that mean something to it."""

    levels: int = 1
    points: int = 0
    slots: int = 0
    small: bool = False


class Setting(NamedTuple):
    key: str
    title: str
    help: str
    value: object
    text: str
    choices: tuple[str, ...]

    @property
    def shown(self) -> str:
        return self.text or self.help.partition("Standard: ")[2].rstrip(".")


class Settings(Value):
    # Changing one of these changes it for every ruleset of the same game.
    shared: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def of(cls, chosen: Mapping[str, Any]) -> Self:
        """The defaults, with whichever of a campaign's choices belong here."""
        return cls.parse({key: chosen[key] for key in cls.model_fields if key in chosen})

    def after(self, step: Step) -> Self:
        """The settings that a milestone leads to, for a character and for late joiners alike."""
        return self

    def at_least(self, other: "Settings", keys: Container[str]) -> Self:
        """These settings, but no lower than the other's in those keys."""
        higher = {
            key: max(value, getattr(other, key), key=_height)
            for key, value in self
            if key in keys and None not in (value, getattr(other, key))
        }
        return self.replace(**higher)

    def describe(self) -> list[Setting]:
        return [
            Setting(
                key,
                field.title or key,
                field.description or "",
                value := getattr(self, key),
                _text(value),
                tuple(map(str, type(value))) if isinstance(value, Enum) else (),
            )
            for key, field in type(self).model_fields.items()
        ]

    def change(self, key: str, text: str) -> Self:
        """Set one from typed text. A blank restores its default."""
        field = type(self).model_fields[key]
        word = fold(text)
        blank = word in ("", "standard", "default") or (word == "none" and not field.default)
        try:
            return self.replace(**{key: field.default if blank else text.strip()})
        except Refusal as refusal:
            raise Refusal(f"{field.title}: {str(refusal).removeprefix(f'{key}: ')}") from refusal

    def changes_from(self, other: "Settings") -> dict[str, Any]:
        before = other.as_json()
        return {key: value for key, value in self.as_json().items() if value != before[key]}


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple):
        return ", ".join(map(spell, value))
    return "" if value is None else str(value)


def _height(value: int | Enum) -> int:
    return list(type(value)).index(value) if isinstance(value, Enum) else value
