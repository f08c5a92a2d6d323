"""Stored values that come in kinds. The feature that makes a kind is the one that defines it."""

from abc import abstractmethod
from typing import Annotated, ClassVar

from pydantic import BeforeValidator, SerializeAsAny

from rules.core.values import Versioned


class Kinded(Versioned):
    """A subclass that gives `kind` a default can be read back by it. Stored kinds never change."""

    kinds: ClassVar[dict[str, type[Kinded]]]

    kind: str

    @classmethod
    def __pydantic_init_subclass__(cls, **options: object) -> None:
        super().__pydantic_init_subclass__(**options)
        if isinstance(kind := cls.model_fields["kind"].default, str):
            if kind in cls.kinds:
                raise TypeError(f"Two classes are of the kind {kind}")
            cls.kinds[kind] = cls

    @classmethod
    def load(cls, data: object) -> object:
        if not isinstance(data, dict):
            return data
        if (kind := cls.kinds.get(str(data.get("kind")))) is None:
            raise ValueError(f"“kind” should be one of {', '.join(cls.kinds)}")
        return kind.model_validate(data)


class Event(Kinded):
    """Something that happened to a character. Facts are stored, and worded when they are drawn."""

    kinds = {}  # noqa: RUF012 - a ClassVar of Kinded
    # The small change of play, such as HP, which is pruned in time.
    is_play: ClassVar[bool] = False
    # Whether a character's open requests may lapse with it.
    lapses_requests: ClassVar[bool] = False
    # Whether what was told stays with those who can read the channel where it was told.
    is_told_in_confidence: ClassVar[bool] = True

    @abstractmethod
    def headline(self) -> str:
        """In plain text."""

    def told(self) -> str:
        """What a player wrote about it, such as the story of a reveal."""
        return ""


class Tale(Event):
    """An event that belongs in the campaign's chronicle."""

    icon: ClassVar[str]
    # Whether its sentence says no more than /char show would, to anyone in any channel.
    is_on_the_sheet: ClassVar[bool] = False

    @abstractmethod
    def tale(self, who: str) -> str:
        """One plain sentence, given the names of the characters that it is about."""


class Change(Kinded):
    """What a request asks a GM for."""

    kinds = {}  # noqa: RUF012 - a ClassVar of Kinded


AnyEvent = Annotated[SerializeAsAny[Event], BeforeValidator(Event.load)]
AnyChange = Annotated[SerializeAsAny[Change], BeforeValidator(Change.load)]
