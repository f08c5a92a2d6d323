"""How a sheet is filled in, in any game: by questions, by dials or by Suggest."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from rules.core.chance import Ones
from rules.core.dice import Chance
from rules.core.library import Library
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from rules.core.text import LIST_LENGTH, NAME_LENGTH, PROSE_LENGTH, fold, prose, signed, tidy
from rules.core.view import Dial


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

    def salvage(self, text: str) -> tuple[Sheet | None, list[str]]:
        """The sheet with as much of a refused list as can be read, and the entries that cannot."""
        # Spaces alone part the entries of “STR 3 AGI 1”, but not those of “3 STR, 1 AGI”.
        parting = r"[,;\n]" if re.match(r"\W*\d", text) else r"[,;\n]|(?<=\d) +(?=[^\W\d])"
        sheet = None
        kept: list[str] = []
        left_out = []
        entries = list(filter(None, map(str.strip, re.split(parting, text))))
        for entry in entries[:LIST_LENGTH]:
            try:
                sheet = self.answer("\n".join([*kept, entry]))
                kept.append(entry)
            except Refusal:
                left_out.append(entry)
        return sheet, left_out + entries[LIST_LENGTH:]


class Muse(NamedTuple):
    """What makes one suggestion differ from the next."""

    chance: Chance = Ones()
    themes_held: Sequence[str] = ()


UNINSPIRED = Muse()


class Builder[S: Sheet](ABC):
    """Changes nothing itself: each answer, dial and suggestion gives a new sheet."""

    # The questions of the first form, five at most.
    opening: ClassVar[tuple[str, ...]] = ("name", "description")

    def __init__(
        self, sheet: S, library: Library, overrides: Mapping[str, Any], muse: Muse = UNINSPIRED
    ) -> None:
        self.sheet = sheet
        self.library = library
        self.overrides = overrides
        self.muse = muse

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

    def dialled(self) -> list[str]:
        """The keys of the questions that the dials answer, if any does the same job."""
        dial = next((dial for dial in self.dials() if dial.low < dial.high), None)
        if dial is None:
            return []
        turned = self.with_dial_at(dial, dial.high if dial.value == dial.low else dial.low)
        return list(self.answers_for(turned))

    def answers_for(self, other: S) -> dict[str, str]:
        """By key, what another sheet says to each question that it answers differently."""
        own = {question.key: question.text for question in self.questions()}
        theirs = type(self)(other, self.library, self.overrides).questions()
        return {each.key: each.text for each in theirs if each.text != own.get(each.key)}

    def in_order(self) -> list[Question]:
        """The questions, with those of the first form first."""
        order = {key: n for n, key in enumerate(self.opening)}
        return sorted(self.questions(), key=lambda each: order.get(each.key, len(order)))

    def next_questions(self) -> list[Question]:
        """Where to turn next: to what is wrong, or else to the first blank that points can fill."""
        questions = self.in_order()
        if not self.sheet.name:
            return [each for each in questions if each.key == "name"]
        if at_fault := self._at_fault(questions):
            return at_fault
        if self.is_complete() and not self.sheet.unspent():
            return []
        blank = [each for each in questions if not each.text]
        first = [each for each in blank if each.length is None][:1]
        # A single choice, such as a ladder, may fill the later lists at one tap.
        is_later = all(each.key not in self.opening for each in first)
        return first + [each for each in blank if is_later and each.length and each.picks()]

    def _at_fault(self, questions: list[Question]) -> list[Question]:
        """The lists without which the first problem would be gone."""
        found = []
        for problem in self.sheet.filled().problems()[:1]:
            for question in questions:
                if question.text and question.length is None:
                    with suppress(Refusal):
                        if problem not in question.answer("").filled().problems():
                            found.append(question)
        return found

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
