"""Romantic mode: characters made of Themes, in fixed slots or bought with points."""

import re
from collections.abc import Mapping
from typing import Any, Literal, Self

from rules.core import view
from rules.core.library import Library
from rules.core.refusal import Refusal
from rules.core.sheet import Question
from rules.core.text import listing, plural, same_name, signed
from rules.core.view import Block, Budget, Dial
from rules.mechanics.spread import spread
from rules.mechanics.themes import (
    UNDETERMINED,
    Slotted,
    Theme,
    Themed,
    beside_undetermined,
    example_themes,
    is_undetermined,
    spell_theme,
)
from rules.parsing import lists
from rules.samsara.settings import PlaySettings, ThemePointSettings, ThemeSettings
from rules.samsara.sheet import PARTS, SamsaraSheet


class RomanticSheet(Themed, SamsaraSheet):
    opening = ("name", "themes", "motives", "description")

    def blocks(self) -> list[Block]:
        return [self.theme_block(), view.ratings("Motives", self.motives)]

    def turn(self, dial: Dial, value: int) -> Self:
        # Checked here, since a finished sheet cannot show whether a raise or a tier came first.
        if not dial.low <= value <= dial.high:
            raise Refusal(f"{dial.name} can be from {signed(dial.low)} to {signed(dial.high)}.")
        theme = self.themes[dial.name]
        return self.with_theme(dial.name, theme.replace(raised=theme.raised + value - dial.value))

    def defences(self, chosen: Mapping[str, Any]) -> dict[str, int]:
        parts = PARTS[PlaySettings.of(chosen).fit]
        best_first = sorted(self.themes, key=self.rating, reverse=True)
        return {name: self.rating(name) * parts for name in best_first} or {"No Theme": 0}


class ThemesSheet(Slotted, RomanticSheet):
    title = "Themes"
    blurb = "A few phrases such as “Sly Rogue”. Leave some blank, and reveal them in play."

    rules: Literal["themes"] = "themes"
    settings: ThemeSettings = ThemeSettings()

    def slots(self) -> int:
        return (self.settings.slots or self.settings.tier.rating) + self.settings.extra_slots

    def slot_rating(self) -> int:
        return self.settings.rating or self.settings.tier.rating

    def allows_repeats(self) -> bool:
        return self.settings.repeats

    def most_undetermined(self) -> int | None:
        most = self.settings.most_undetermined
        return None if most is None else most + self.settings.extra_slots

    def budgets(self) -> list[Budget]:
        raised = sum(theme.raised for theme in self.themes.values())
        if not (raised or self.settings.raises):
            return []
        return [Budget("Theme raises", raised, self.settings.raises)]

    def hints(self) -> list[str]:
        how = ["A raise adds +1 to a Theme of your choice: press Set by taps."]
        return (how if self.unspent() else []) + super().hints()

    def dials(self) -> list[Dial]:
        if not self.settings.raises:
            return []
        # A tier may lift a raised Theme past the limit, so the limit binds only the raising.
        limit = self.settings.rating_limit
        return [
            Dial(name, rating := self.rating(name), rating - theme.raised, max(rating, limit))
            for name, theme in self.themes.items()
        ]

    def is_complete(self) -> bool:
        return super().is_complete() and self.slots_used() >= (1 if self.npc else self.slots())

    def suggest(self, library: Library, chosen: Mapping[str, Any]) -> Self:
        if self.npc and not self.themes:
            return self.with_theme(next(example_themes()), Theme()).replace(undetermined=(0,))
        return self.suggest_themes()


class ThemePointsSheet(RomanticSheet):
    title = "Theme points"
    blurb = "Themes again, but you buy each at the rating you like."
    buys_themes = True

    rules: Literal["theme-points"] = "theme-points"
    settings: ThemePointSettings = ThemePointSettings()

    def slot_rating(self) -> int:
        return 0

    def most_undetermined(self) -> int | None:
        return self.settings.most_undetermined

    def budgets(self) -> list[Budget]:
        ratings = (*map(self.rating, self.themes), *self.undetermined)
        return [
            Budget("Theme points", sum(map(self.settings.cost, ratings)), self.settings.points())
        ]

    def questions(self, library: Library, chosen: Mapping[str, Any]) -> list[Question]:
        lines = [
            f"{lists.in_quotes(name) if ',' in name else spell_theme(name)} {self.rating(name)}"
            for name in self.themes
        ]
        costs = ", ".join(f"+{n} costs {self.settings.cost(n)}" for n in (2, 3))
        themes = Question(
            "themes",
            "Themes",
            "Themes",
            "\n".join(lines + [f"{UNDETERMINED} {rating}" for rating in self.undetermined]),
            self._read,
            f"{plural(self.settings.points(), 'point')}: {costs}. A ? is revealed in play.",
            "Ex-Gladiator 3\nCunning Merchant 3\n? 3",
        )
        return [*super().questions(library, chosen), themes]

    def _read(self, text: str) -> Self:
        def comma_splits(before: str, after: str) -> bool:
            return beside_undetermined(before, after) or bool(re.search(r"\d\)?\s*$", before))

        pieces = lists.split(text, comma_splits)
        typed = [lists.numbered(lists.rated(p, numbers_in_names=True), "rating") for p in pieces]
        if low := [name for name, rating in typed if rating < 1]:
            raise Refusal(f"A Theme is +1 or more, and {listing(low)} is not.")
        named = lists.unique(entry for entry in typed if not is_undetermined(entry[0]))
        return self.replace(
            themes={n: t.replace(raised=named[n]) for n, t in self.retyped(list(named)).items()},
            undetermined=tuple(rating for name, rating in typed if is_undetermined(name)),
        )

    def dials(self) -> list[Dial]:
        return [Dial(n, self.rating(n), 1, self.settings.rating_limit) for n in self.themes]

    def is_complete(self) -> bool:
        return (
            super().is_complete() and bool(self.themes or self.undetermined) and not self.unspent()
        )

    def suggest(self, library: Library, chosen: Mapping[str, Any]) -> Self:
        count = max(1, self.settings.tier.rating - len(self.themes) - len(self.undetermined))
        names = self.unused(example_themes())[:count]
        if not self.undetermined and self.most_undetermined() != 0:
            names = [UNDETERMINED, *names[1:]]
        left, limit = self.budgets()[0].left, self.settings.rating_limit
        ratings = spread(names, left, limit, self.settings.cost)
        hidden = (ratings.pop(UNDETERMINED),) if UNDETERMINED in ratings else ()
        bought = {name: Theme(raised=rating) for name, rating in ratings.items()}
        return self.replace(themes=self.themes | bought, undetermined=self.undetermined + hidden)

    def problems(self) -> list[str]:
        found = self.outside_limit({name: self.rating(name) for name in self.themes}, 1)
        for rating in sorted(set(self.undetermined)):
            found += self.outside_limit({"An undetermined Theme": rating}, 1)
        found += [f"{n} is taken twice." for n, theme in self.themes.items() if theme.taken > 1]
        return found + super().problems()

    def reveal(self, name: str, rating: int | None = None) -> Self:
        """Determine the undetermined Theme of that rating, or else buy a new one."""
        if held := same_name(name, self.themes):
            raise Refusal(f"{self.name} already has {held}. Raise it with points, in /char edit.")
        rating = self._only_rating() if rating is None else rating
        hidden = list(self.undetermined)
        if rating in hidden:
            hidden.remove(rating)
        elif (cost := self.settings.cost(rating)) > self.budgets()[0].left and not self.npc:
            raise Refusal(f"A new Theme at {signed(rating)} costs {cost}. {self._choices()}")
        return self.with_theme(name, Theme(raised=rating)).replace(undetermined=hidden).legal()

    def _only_rating(self) -> int:
        if len(set(self.undetermined)) == 1:
            return self.undetermined[0]
        ask = (
            " Put a rating after the Theme, such as +2."
            if self.undetermined or self.unspent()
            else ""
        )
        raise Refusal(self._choices() + ask)

    def _choices(self) -> str:
        ratings = listing(map(signed, sorted(set(self.undetermined))))
        hidden = f"undetermined Themes at {ratings}" if ratings else "no undetermined Theme"
        return f"{self.name} has {hidden}, and {plural(self.budgets()[0].left, 'point')} unspent."
