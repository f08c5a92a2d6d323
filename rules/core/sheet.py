"""A character in any game: what it stores, and the rules that judge, advance and roll it.

A sheet is immutable and stores choices, never derived numbers. Its shape is checked when it is
loaded and its legality only by `problems`, so a change of rules never makes one unreadable.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, PositiveInt, StringConstraints

from rules.core.checks import Check
from rules.core.library import Library
from rules.core.play_state import EVERY_SPHERE, PlayState
from rules.core.refusal import Refusal
from rules.core.rolls import Fit, Formula, Trait
from rules.core.settings import Settings, Step
from rules.core.text import NAME_LENGTH, fold, listing, quote
from rules.core.values import ONE_LINE, EntryName, Prose, Rating, Value, Versioned
from rules.core.view import Budget


@dataclass(frozen=True)
class Situation:
    """Everything besides the sheet that bears on a check."""

    overrides: Mapping[str, Any] = field(default_factory=dict)
    play_state: PlayState = field(default_factory=PlayState)
    against: int | None = None
    fit: Fit | None = None
    checks: int = 0


class _OfRuleset(Value):
    """A base of its own, so that `rules` comes before `version` in a file."""

    rules: str


class Sheet(Versioned, _OfRuleset):
    # Fields in which the same change, made by two edits, is two changes and so a conflict.
    never_coalesce: ClassVar[tuple[str, ...]] = ()

    name: Annotated[str, StringConstraints(max_length=NAME_LENGTH, pattern=ONE_LINE)] = ""
    description: Prose = ""
    npc: bool = False
    settings: Settings
    # The settings that milestones have changed, which a GM's new settings leave alone.
    earned: Annotated[tuple[EntryName, ...], Field(max_length=20)] = ()
    # How far a GM's new settings have raised each of them, and so may lower them again.
    unearned: Annotated[dict[EntryName, PositiveInt], Field(max_length=20, default_factory=dict)]
    rolled: Annotated[tuple[Rating, ...], Field(max_length=20)] = ()

    def replace(self, **changes: object) -> Self:
        """Checks only what changes, since no field's shape depends on another's."""
        new = {field: v for field, v in changes.items() if not _is_copy(v, vars(self).get(field))}
        checked = self.model_validate({"version": self.version, **new})
        return self.model_copy(update={field: getattr(checked, field) for field in new})

    # Judging

    def budgets(self) -> list[Budget]:
        return []

    def unspent(self) -> list[Budget]:
        return [] if self.npc else [budget for budget in self.budgets() if budget.left > 0]

    def filled(self) -> Self:
        """The sheet with whatever was left blank made explicit."""
        return self

    def problems(self) -> list[str]:
        """What makes the sheet illegal."""
        found = [] if fold(self.name) else ["The character needs a name."]
        names = [trait.name for trait in self.traits()]
        uses = Counter(map(fold, names))
        if len(uses) < len(names):
            twice = {fold(name): name for name in names if uses[fold(name)] > 1}
            found += [f"{quote(name)} is on the sheet twice." for name in twice.values()]
        return found + [
            f"{budget.label}: {budget.spent} spent of {budget.total}. Take {-budget.left} back."
            for budget in self.budgets()
            if budget.left < 0 and not self.npc
        ]

    def starting_problems(self) -> list[str]:
        """What only a new character may not have."""
        return []

    def play_problems(self, play_state: PlayState) -> list[str]:
        """What this character cannot have in a play state that comes from a file."""
        known = self.known_spheres()
        return [
            f"severe_checks: {quote(sphere)} is no sphere here. Use {listing(known, 'or')}."
            for sphere in play_state.severe_checks
            if sphere not in known
        ]

    def known_spheres(self) -> tuple[str, ...]:
        return (EVERY_SPHERE,)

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
            return ["It changes what a milestone or the campaign's rules have given."]
        return []

    def advance(self, step: Step) -> Self:
        settings = self.settings.after(step)
        keys = dict.fromkeys((*self.earned, *settings.changes_from(self.settings)))
        earned = [key for key in keys if key in type(settings).model_fields]
        return self.under(settings).replace(earned=earned)

    def advance_notes(self, step: Step) -> list[str]:
        """What a preview should say besides the gains."""
        return []

    def refit(self, settings: Settings) -> Self:
        """The sheet under a campaign's present settings, keeping what milestones gave."""
        own = {
            key: height - self.unearned.get(key, 0)
            for key, height in self.settings.heights().items()
        }
        settings = settings.at_least({key: own[key] for key in self.earned if key in own})
        unearned = {
            key: height - own[key]
            for key, height in settings.heights().items()
            if height > own.get(key, height)
        }
        return self.under(settings).replace(unearned=unearned)

    def under(self, settings: Settings) -> Self:
        return self.replace(settings=settings).filled()

    # Playing

    def traits(self) -> list[Trait]:
        return []

    def game_dice(self, situation: Situation) -> Formula:
        """What every check rolls."""
        return Formula()

    def check(self, formula: Formula, situation: Situation) -> Check:
        """Add the game's dice and rules to a formula, which may name those dice itself."""
        raise Refusal(f"{self.name}'s game has no checks. Roll dice, such as 2d6+1.")

    def defences(self, overrides: Mapping[str, Any]) -> dict[str, int]:
        """What others roll against; the first is the usual one."""
        return {}

    def common_defences(self) -> list[str]:
        """The defences that every character has, whose names give nothing away."""
        return []

    def opposition(self) -> dict[str, int]:
        """Numbers worth rolling against, each with a word for how hard it is."""
        return {}


def _is_copy(value: object, of: object) -> bool:
    """Of a list by name, whose order counts."""
    return isinstance(value, dict) and isinstance(of, dict) and [*value.items()] == [*of.items()]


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
