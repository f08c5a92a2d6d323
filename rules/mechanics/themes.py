"""Themes, which any game's sheet can hold, and undetermined ones that are revealed in play."""

import re
from abc import abstractmethod
from itertools import zip_longest
from typing import Annotated, ClassVar, Self

from pydantic import Field

from rules.core.library import Library
from rules.core.refusal import Refusal
from rules.core.rolls import Fit, Kind, Trait
from rules.core.settings import Settings
from rules.core.sheet import Sheet, lowered
from rules.core.text import LIST_LENGTH, choose, fold, plural, quote, required, same_name, signed
from rules.core.values import LARGEST, Count, EntryName, Named, Rating, Value

TOO_MANY_THEMES = f"A sheet holds at most {LIST_LENGTH} Themes."
TOO_MANY_RULINGS = f"A sheet holds at most {LIST_LENGTH} rulings."


class Theme(Value):
    taken: Annotated[int, Field(ge=1, le=LIST_LENGTH)] = 1
    # What points or small steps have added to the rating of its slot.
    raised: Rating = 0
    covers: Annotated[tuple[EntryName, ...], Field(max_length=LIST_LENGTH)] = ()
    # Those of `covers` that it was ruled to fit only partly.
    partly: tuple[EntryName, ...] = Field(
        (), max_length=LIST_LENGTH, exclude_if=lambda held: not held
    )

    def fully_covers(self) -> tuple[str, ...]:
        if not self.partly:
            return self.covers
        return tuple(what for what in self.covers if what not in self.partly)


def is_undetermined(text: str) -> bool:
    return bool(re.fullmatch(r"\?+|undetermined", fold(text)))


def theme_name(text: str) -> str:
    name = required(text, "The Theme")
    if is_undetermined(name):
        raise Refusal("Say what the Theme is, such as “Disgraced court wizard”.")
    return name


def require_rating(rating: int) -> None:
    if not 1 <= rating <= LARGEST:
        raise Refusal(f"A Theme is from +1 to +{LARGEST}, not {signed(rating)}.")


class Themed(Sheet):
    """A sheet that holds Themes."""

    buys_themes: ClassVar[bool] = False
    # Whether a Theme counts for less where it fits less well.
    weighs_fit: ClassVar[bool] = False
    # A Theme that two edits both gained took a slot from each, so it cannot count as one change.
    never_coalesce = ("themes",)

    themes: Named[Theme]
    # How far each undetermined Theme is raised.
    undetermined: Annotated[tuple[Count, ...], Field(max_length=LIST_LENGTH)] = ()

    @abstractmethod
    def slot_rating(self) -> int: ...

    @abstractmethod
    def reveal(self, name: str, rating: int | None = None) -> Self: ...

    def most_undetermined(self) -> int | None:
        return None

    def rating(self, name: str) -> int:
        theme = self.themes[self.held(name)]
        return self.slot_rating() + theme.taken - 1 + theme.raised

    def with_rating(self, typed: str) -> tuple[str, int | None]:
        """A Theme to reveal, and the rating that was typed after it."""
        name = theme_name(typed)
        if found := re.fullmatch(r"(.*\S) \+([1-9])", name):
            return theme_name(found[1]), int(found[2])
        if self.buys_themes and re.search(r" [1-9]$", name):
            raise Refusal(
                f"Is the number in {quote(name)} its rating? Then write +{name[-1]}. If it is part "
                "of the Theme, give the rating as well."
            )
        return name, None

    def asked_rating(self, rating: int) -> int | None:
        """What to hold a waiting reveal to. A slot's rating follows the tier meanwhile."""
        return rating if self.buys_themes or self.npc else None

    def held(self, typed: str) -> str:
        if typed in self.themes:
            return typed
        return choose(typed, self.themes, f"Theme of {self.name}", "See /char show.")

    def with_theme(self, name: str, theme: Theme, **also: object) -> Self:
        if name not in self.themes and len(self.themes) >= LIST_LENGTH:
            raise Refusal(TOO_MANY_THEMES)
        return self.replace(themes={**self.themes, name: theme}, **also)

    def covering(self, name: str, what: str, *, partly: bool = False) -> Self:
        """The sheet after a ruling that a Theme applies to something."""
        name = self.held(name)
        what = required(what, "What it covers")
        for holder, theme in self.themes.items():
            if same_name(what, (holder, *theme.covers)):
                raise Refusal(f"{holder} already covers {quote(what)}.")
        theme = self.themes[name]
        if len(theme.covers) >= LIST_LENGTH:
            raise Refusal(TOO_MANY_RULINGS)
        fitting_partly = (*theme.partly, what) if partly else theme.partly
        theme = theme.replace(covers=(*theme.covers, what), partly=fitting_partly)
        return self.with_theme(name, theme).legal()

    def partial_rulings(self) -> dict[str, str]:
        """Each as the text of a roll, since a trait's other names would count in full."""
        return {
            what: f"{name} {Fit.PARTLY}"
            for name, theme in self.themes.items()
            for what in theme.partly
            if what in theme.covers
        }

    def traits(self) -> list[Trait]:
        themes = [
            Trait(name, self.rating(name), Kind.THEME, theme.fully_covers())
            for name, theme in self.themes.items()
        ]
        return [*themes, *super().traits()]

    def problems(self) -> list[str]:
        found = super().problems()
        for name in self.themes:
            if self.rating(name) < 1:
                found.append(f"{name} is {signed(self.rating(name))}, but a Theme is +1 or more.")
            if is_undetermined(name):
                found.append(f"A Theme cannot be called {name}.")
        if sum(len(theme.covers) for theme in self.themes.values()) > LIST_LENGTH:
            found.append(TOO_MANY_RULINGS)
        if sum(t.taken for t in self.themes.values()) + len(self.undetermined) > LIST_LENGTH:
            found.append(TOO_MANY_THEMES)
        return found

    def starting_problems(self) -> list[str]:
        most = self.most_undetermined()
        count = len(self.undetermined)
        if most is None or count <= most or self.npc:
            return []
        return [f"At most {plural(most, 'Theme')} may start undetermined here, not {count}."]

    def beyond_spending(self, before: Self) -> list[str]:
        found = super().beyond_spending(before)
        found += lowered(*({n: s.rating(n) for n in s.themes} for s in (before, self)))
        for name, theme in self.themes.items():
            old = same_name(name, before.themes)
            if old is None:
                found.append(f"It names the Theme {name}.")
            elif theme.replace(raised=0) != before.themes[old].replace(raised=0):
                found.append(f"It changes the Theme {name}.")
        return found

    def always_asks(self, before: Self | None, library: Library) -> list[str]:
        found = super().always_asks(before, library)
        if before is None:
            return found
        old, new = (sorted(sheet.undetermined, reverse=True) for sheet in (before, self))
        shrunk = any(now < then for then, now in zip_longest(old, new, fillvalue=-1))
        if shrunk or len(self.themes) > len(before.themes):
            found.append("It determines a Theme, or changes an undetermined one.")
        old_rulings, rulings = (
            {what for theme in sheet.themes.values() for what in theme.covers}
            for sheet in (before, self)
        )
        return found + [f"It adds a ruling on {what}." for what in sorted(rulings - old_rulings)]


def count_undetermined(sheet: Sheet) -> int:
    return len(sheet.undetermined) if isinstance(sheet, Themed) else 0


class Slotted(Themed):
    """A sheet with a fixed number of slots, each holding a Theme at one rating."""

    @abstractmethod
    def slots(self) -> int: ...

    def allows_repeats(self) -> bool:
        return True

    def slots_used(self) -> int:
        return sum(theme.taken for theme in self.themes.values()) + len(self.undetermined)

    def filled(self) -> Self:
        blank = 0 if self.npc else self.slots() - self.slots_used()
        return self.replace(undetermined=self.undetermined + (0,) * blank) if blank > 0 else self

    def under(self, settings: Settings) -> Self:
        sheet = self.replace(settings=settings)
        count = max(0, len(self.undetermined) + sheet.slots() - self.slots())
        return sheet.replace(undetermined=(0,) * min(count, LIST_LENGTH)).filled()

    def reveal(self, name: str, rating: int | None = None) -> Self:
        if not (self.undetermined or self.npc):
            raise Refusal(f"{self.name} has no undetermined Theme left. A milestone can give one.")
        held = same_name(name, self.themes)
        if held and self.themes[held].taken >= LIST_LENGTH:
            raise Refusal(TOO_MANY_THEMES)
        theme = self.themes[held].replace(taken=self.themes[held].taken + 1) if held else Theme()
        if self.npc and rating:
            require_rating(rating)
            theme = theme.replace(raised=rating - self.slot_rating() - theme.taken + 1)
        sheet = self.with_theme(held or name, theme, undetermined=self.undetermined[1:])
        if rating is not None and rating != sheet.rating(name):
            raise Refusal(f"That Theme would be {signed(sheet.rating(name))}. Leave rating out.")
        return sheet.legal()

    def problems(self) -> list[str]:
        found = super().problems()
        if self.npc:
            return found
        if self.slots_used() != self.slots():
            found.append(f"Themes: {self.slots_used()} listed for {plural(self.slots(), 'slot')}.")
        if any(self.undetermined) or any(theme.raised < 0 for theme in self.themes.values()):
            found.append(f"Themes: every slot here is {signed(self.slot_rating())}.")
        if not self.allows_repeats():
            repeated = [name for name, theme in self.themes.items() if theme.taken > 1]
            found += [f"{name} cannot be taken twice in this campaign." for name in repeated]
        return found
