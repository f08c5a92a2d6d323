"""What the bot knows of any game. A ruleset is a subclass of `Sheet`.

A sheet is immutable and stores choices, never derived numbers. Its shape is checked when it is
loaded and its legality only by `problems`, so a change of rules never makes one unreadable.
"""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, StringConstraints

from rules.core.dice import Chance
from rules.core.library import Library
from rules.core.play_state import PlayState
from rules.core.refusal import Refusal
from rules.core.rolls import Check, Fit, Formula, Trait
from rules.core.settings import Settings, Step
from rules.core.text import NAME_LENGTH, PROSE_LENGTH, fold, prose, quote, tidy
from rules.core.values import ONE_LINE, Entry, Prose, Rating, Value
from rules.core.view import Block, Budget, Dial, Row


@dataclass(frozen=True)
class Question:
    """One box of a builder's form: what it holds now, and the sheet that an answer leads to."""

    key: str
    section: str
    label: str
    text: str
    answer: Callable[[str], "Sheet"]
    help: str = ""
    example: str = ""
    # None marks a list, which has a section to itself because it may need several boxes.
    length: int | None = None
    # What the library offers for it: a label, and the whole answer if that is picked.
    picks: Callable[[], Mapping[str, str]] = dict


@dataclass(frozen=True)
class Situation:
    """Everything besides the sheet that bears on a check."""

    chosen: Mapping[str, Any] = field(default_factory=dict)
    condition: PlayState = field(default_factory=PlayState)
    against: int | None = None
    fit: Fit | None = None
    checks: int = 0


class Sheet(Value):
    title: ClassVar[str]
    game: ClassVar[str]
    blurb: ClassVar[str]
    colour: ClassVar[int] = 0x99AAB5
    # The questions of the first form, five at most.
    opening: ClassVar[tuple[str, ...]] = ("name", "description")
    # Play settings apply at once; a sheet keeps the creation settings that it was built under.
    play_settings: ClassVar[type[Settings]] = Settings
    # The setting that gives the rank, then those that small steps add to. A before/after shows
    # them through the rank and the budgets.
    ranked_by: ClassVar[tuple[str, ...]] = ()
    has_small_steps: ClassVar[bool] = False
    topics: ClassVar[Mapping[str, str]] = {}

    rules: str
    version: Literal[1] = 1
    name: Annotated[str, StringConstraints(max_length=NAME_LENGTH, pattern=ONE_LINE)] = ""
    description: Prose = ""
    npc: bool = False
    settings: Settings
    # The settings that milestones have changed, which a GM's new settings leave alone.
    earned: Annotated[tuple[Entry, ...], Field(max_length=20)] = ()
    rolled: Annotated[tuple[Rating, ...], Field(max_length=20)] = ()

    @classmethod
    def creation_settings(cls, chosen: Mapping[str, Any]) -> Settings:
        default: Settings = cls.model_fields["settings"].default
        return default.of(chosen)

    # Showing

    @abstractmethod
    def rank(self) -> str:
        """Such as "Hero" or "Level 3"."""

    @abstractmethod
    def blocks(self) -> list[Block]: ...

    def budgets(self) -> list[Budget]:
        return []

    def unspent(self) -> list[Budget]:
        return [] if self.npc else [budget for budget in self.budgets() if budget.left > 0]

    def prose_rows(self) -> list[Row]:
        return [Row("Description", self.description)]

    def facts(self) -> list[Block]:
        """Everything that a before/after compares."""
        settings = [
            Row(s.title, s.shown) for s in self.settings.describe() if s.key not in self.ranked_by
        ]
        left = [Row(f"{budget.label} left", str(budget.left)) for budget in self.budgets()]
        return [
            Block("", [Row("Name", self.name), Row("", self.rank())]),
            *self.blocks(),
            Block("To spend", [] if self.npc else left),
            Block("About", [row for row in self.prose_rows() if row.value]),
            Block("Rules", settings),
        ]

    # Building

    def creation_roll(self, chance: Chance) -> tuple[int, ...]:
        """The dice that a new character is built from, in games that have any."""
        return ()

    def questions(self, library: Library, chosen: Mapping[str, Any]) -> list[Question]:
        def named(text: str) -> Sheet:
            return self.replace(name=tidy(text, "The name", NAME_LENGTH))

        return [
            Question("name", "About", "Name", self.name, named, length=NAME_LENGTH),
            self.prose_question("description", "Who are they, at a glance?"),
        ]

    def prose_question(self, key: str, example: str) -> Question:
        def answer(text: str) -> Sheet:
            return self.replace(**{key: prose(text, f"The {key}")})

        text = getattr(self, key)
        return Question(key, "About", key.title(), text, answer, "", example, PROSE_LENGTH)

    def dials(self) -> list[Dial]:
        return []

    def turn(self, dial: Dial, value: int) -> Self:
        return self

    def filled(self) -> Self:
        """The sheet with whatever was left blank made explicit."""
        return self

    def is_complete(self) -> bool:
        """Whether nothing essential is open, so that one command may save it."""
        return bool(self.name)

    @abstractmethod
    def suggest(self, library: Library, chosen: Mapping[str, Any]) -> Self:
        """Fill what is empty with a legal spread."""

    def unused(self, names: Iterable[str]) -> list[str]:
        """Those that Suggest can add without putting a name on the sheet twice."""
        taken = {fold(trait.name) for trait in self.traits()}
        return [name for name in names if fold(name) not in taken]

    def problems(self) -> list[str]:
        """What makes the sheet illegal."""
        found = [] if fold(self.name) else ["The character needs a name."]
        traits = self.traits()
        uses = Counter(fold(trait.name) for trait in traits)
        twice = {fold(trait.name): trait.name for trait in traits if uses[fold(trait.name)] > 1}
        found += [f"{quote(name)} is on the sheet twice." for name in twice.values()]
        return found + [
            f"{budget.label}: {budget.spent} spent of {budget.total}. Take {-budget.left} back."
            for budget in self.budgets()
            if budget.left < 0 and not self.npc
        ]

    def starting_problems(self) -> list[str]:
        """What only a new character may not have."""
        return []

    def hints(self) -> list[str]:
        """The book's advice. It never blocks."""
        return []

    def legal(self) -> Self:
        if problems := self.problems():
            raise Refusal(" ".join(problems[:5]))
        return self

    # Changing

    def beyond_spending(self, before: Self) -> list[str]:
        """What a change does besides describing and spending. These need the GM, once in play."""
        return []

    def always_asks(self, before: Self | None, library: Library) -> list[str]:
        """What needs the GM even in a new character, for which `before` is None."""
        if before and (self.settings, self.rolled) != (before.settings, before.rolled):
            return ["It takes back a milestone or a change of rules."]
        return []

    def advance(self, step: Step) -> Self:
        settings = self.settings.after(step)
        earned = dict.fromkeys((*self.earned, *settings.changes_from(self.settings)))
        return self.under(settings).replace(earned=tuple(earned))

    def advance_notes(self, step: Step) -> list[str]:
        """What a preview should say besides the gains."""
        return []

    def refit(self, settings: Settings) -> Self:
        """The sheet under a campaign's present settings, keeping what milestones gave."""
        return self.under(settings.at_least(self.settings, self.earned))

    def under(self, settings: Settings) -> Self:
        return self.replace(settings=settings).filled()

    # Playing

    def traits(self) -> list[Trait]:
        return []

    def check(self, formula: Formula, situation: Situation) -> Check:
        """Add the game's dice and rules to a formula that has no dice of its own."""
        raise Refusal(f"{self.title} has no checks. Roll dice, such as 2d6+1.")

    def defences(self, chosen: Mapping[str, Any]) -> dict[str, int]:
        """What others roll against; the first is the usual one."""
        return {}

    def common_defences(self) -> list[str]:
        """The defences that every character has, whose names give nothing away."""
        return []

    def opposition(self) -> dict[str, int]:
        """Numbers worth rolling against, each with a word for how hard it is."""
        return {}


def lowered(before: Mapping[str, int], after: Mapping[str, int]) -> list[str]:
    """A reason for each rating that goes down, counting a missing one as 0."""
    old = {fold(name): value for name, value in before.items()}
    new = {fold(name): value for name, value in after.items()}
    names = {fold(name): name for name in (*after, *before)}
    return [
        f"It {'lowers' if key in new else 'removes'} {name}."
        for key, name in names.items()
        if new.get(key, 0) < old.get(key, 0)
    ]
