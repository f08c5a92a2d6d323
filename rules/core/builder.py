"""How a sheet is filled in, in any game: by questions, by dials or by Suggest."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from rules.core.dice import Chance
from rules.core.library import Library
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from rules.core.text import NAME_LENGTH, PROSE_LENGTH, fold, prose, signed, tidy
from rules.core.view import Dial

S = TypeVar("S", bound=Sheet)


@dataclass(frozen=True, kw_only=True)
class Question:
    """One box of a builder's form: what it holds now, and the sheet that an answer leads to."""

    key: str
    section: str
    label: str
    text: str
    answer: Callable[[str], Sheet]
    help: str = ""
    example: str = ""
    # None marks a list, which has a section to itself because it may need several boxes.
    length: int | None = None
    # What the library offers for it: a label, and the whole answer if that is picked.
    picks: Callable[[], Mapping[str, str]] = dict


class Builder(ABC, Generic[S]):
    """Changes nothing itself: each answer, dial and suggestion gives a new sheet."""

    # The questions of the first form, five at most.
    opening: ClassVar[tuple[str, ...]] = ("name", "description")

    def __init__(self, sheet: S, library: Library, overrides: Mapping[str, Any]) -> None:
        self.sheet = sheet
        self.library = library
        self.overrides = overrides

    def creation_roll(self, chance: Chance) -> tuple[int, ...]:
        """The dice that a new character is built from, in games that have any."""
        return ()

    def questions(self) -> list[Question]:
        name = Question(
            key="name",
            section="About",
            label="Name",
            text=self.sheet.name,
            answer=lambda text: self.sheet.replace(name=tidy(text, "The name", NAME_LENGTH)),
            length=NAME_LENGTH,
        )
        return [name, self.prose_question("description", "Who are they, at a glance?")]

    def prose_question(self, key: str, example: str) -> Question:
        return Question(
            key=key,
            section="About",
            label=key.title(),
            text=getattr(self.sheet, key),
            answer=lambda text: self.sheet.replace(**{key: prose(text, f"The {key}")}),
            example=example,
            length=PROSE_LENGTH,
        )

    @abstractmethod
    def suggest(self) -> S:
        """Fill what is empty with a legal spread."""

    def dials(self) -> list[Dial]:
        return []

    def set_dial(self, dial: Dial, value: int) -> S:
        # Checked here, since a finished sheet cannot show whether a raise or a tier came first.
        if not dial.low <= value <= dial.high:
            raise Refusal(f"{dial.name} can be from {signed(dial.low)} to {signed(dial.high)}.")
        return self.with_dial_at(dial, value)

    def with_dial_at(self, dial: Dial, value: int) -> S:
        """The sheet with one of its `dials` at a value within its range."""
        return self.sheet

    def is_complete(self) -> bool:
        """Whether nothing essential is open, so that one command may save it."""
        return bool(self.sheet.name)

    def hints(self) -> list[str]:
        """The book's advice. It never blocks."""
        return []


def unused(sheet: Sheet, names: Iterable[str]) -> list[str]:
    """Those that Suggest can add without putting a name on the sheet twice."""
    taken = {fold(trait.name) for trait in sheet.traits()}
    return [name for name in names if fold(name) not in taken]
