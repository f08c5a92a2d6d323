"""Romantic mode: characters made of Themes, in fixed slots or bought with points."""

from collections.abc import Mapping
from typing import Any, Literal, Self

from rules.core.refusal import Refusal
from rules.core.text import listing, plural, same_name, signed
from rules.core.view import Budget
from rules.mechanics.themes import Slotted, Theme, Themed, require_rating
from rules.samsara.samsara_settings import PlaySettings, ThemePointSettings, ThemeSettings
from rules.samsara.sheet import PARTS_FITTED, SamsaraSheet


class RomanticSheet(Themed, SamsaraSheet):
    weighs_fit = True

    def defences(self, overrides: Mapping[str, Any]) -> dict[str, int]:
        parts = PARTS_FITTED[PlaySettings.of(overrides).fit]
        best_first = sorted(self.themes, key=self.rating, reverse=True)
        return {name: self.rating(name) * parts for name in best_first} or {"No Theme": 0}


class ThemesSheet(Slotted, RomanticSheet):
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


class ThemePointsSheet(RomanticSheet):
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
        require_rating(rating)
        hidden = list(self.undetermined)
        if rating in hidden:
            hidden.remove(rating)
        elif (cost := self.settings.cost(rating)) > self.budgets()[0].left and not self.npc:
            raise Refusal(f"A new Theme at {signed(rating)} costs {cost}. {self._choices()}")
        return self.with_theme(name, Theme(raised=rating), undetermined=hidden).legal()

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
