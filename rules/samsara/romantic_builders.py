"""Filling in a Romantic sheet, with Themes in slots or bought with points."""

import re

from rules.core.builder import Question
from rules.core.refusal import Refusal
from rules.core.text import LIST_LENGTH, listing, plural
from rules.core.view import Dial
from rules.mechanics.spread import spread
from rules.mechanics.theme_builders import (
    UNDETERMINED,
    SlottedBuilder,
    ThemedBuilder,
    beside_undetermined,
    spell_theme,
)
from rules.mechanics.themes import Theme, is_undetermined
from rules.parsing import lists
from rules.samsara.builder import SamsaraBuilder
from rules.samsara.romantic import RomanticSheet, ThemePointsSheet, ThemesSheet


class RomanticBuilder[R: RomanticSheet](ThemedBuilder[R], SamsaraBuilder[R]):
    opening = ("name", "themes", "motives", "description")

    def with_dial_at(self, dial: Dial, value: int) -> R:
        theme = self.sheet.themes[dial.name]
        raised = theme.raised + value - dial.value
        return self.sheet.with_theme(dial.name, theme.replace(raised=raised))


class ThemesBuilder(SlottedBuilder[ThemesSheet], RomanticBuilder[ThemesSheet]):
    def hints(self) -> list[str]:
        how = ["A raise adds +1 to a Theme of your choice: press Set by taps."]
        return (how if self.sheet.unspent() else []) + super().hints()

    def dials(self) -> list[Dial]:
        if not self.sheet.settings.raises:
            return []
        # A tier may lift a raised Theme past the limit, so the limit binds only the raising.
        limit = self.sheet.settings.rating_limit
        return [
            Dial(name, rating := self.sheet.rating(name), rating - theme.raised, max(rating, limit))
            for name, theme in self.sheet.themes.items()
        ]

    def is_complete(self) -> bool:
        return super().is_complete() and self.sheet.slots_used() >= (
            1 if self.sheet.npc else self.sheet.slots()
        )

    def suggest(self) -> ThemesSheet:
        if self.sheet.npc and not self.sheet.themes:
            return self.with_idea(self.fresh_themes()[0]).replace(undetermined=(0,))
        return self.suggest_themes()


class ThemePointsBuilder(RomanticBuilder[ThemePointsSheet]):
    def questions(self) -> list[Question]:
        sheet = self.sheet
        lines = [
            f"{lists.in_quotes(name) if ',' in name else spell_theme(name)} {sheet.rating(name)}"
            for name in sheet.themes
        ]
        costs = ", ".join(f"+{n} costs {sheet.settings.cost(n)}" for n in (2, 3))
        themes = Question(
            key="themes",
            section="Themes",
            label="Themes",
            text="\n".join(lines + [f"{UNDETERMINED} {rating}" for rating in sheet.undetermined]),
            answer=self._read,
            help=f"{plural(sheet.settings.points(), 'point')}: {costs}. A ? is revealed in play.",
            example="Ex-Gladiator 3\nCunning Merchant 3\n? 3",
        )
        return [*super().questions(), themes]

    def _read(self, text: str) -> ThemePointsSheet:
        def comma_splits(before: str, after: str) -> bool:
            return beside_undetermined(before, after) or bool(re.search(r"\d\)?\s*$", before))

        pieces = lists.split(text, comma_splits)
        typed = [lists.numbered(lists.rated(p, numbers_in_names=True), "rating") for p in pieces]
        if low := [name for name, rating in typed if rating < 1]:
            raise Refusal(f"A Theme is +1 or more, and {listing(low)} is not.")
        named = lists.unique(entry for entry in typed if not is_undetermined(entry[0]))
        return self.sheet.replace(
            themes={n: t.replace(raised=named[n]) for n, t in self.retyped(list(named)).items()},
            undetermined=tuple(rating for name, rating in typed if is_undetermined(name)),
        )

    def dials(self) -> list[Dial]:
        return [
            Dial(n, self.sheet.rating(n), 1, self.sheet.settings.rating_limit)
            for n in self.sheet.themes
        ]

    def is_complete(self) -> bool:
        return (
            super().is_complete()
            and bool(self.sheet.themes or self.sheet.undetermined)
            and not self.sheet.unspent()
        )

    def has_room(self) -> bool:
        can_buy = bool(self.sheet.unspent()) and len(self.sheet.themes) < LIST_LENGTH
        return can_buy or super().has_room()

    def with_idea(self, name: str) -> ThemePointsSheet:
        """At the tier's rating, or as near as the points go. With none, it takes a ?'s place."""
        sheet, settings = self.sheet, self.sheet.settings
        usual = min(settings.tier.rating, settings.rating_limit)
        points = settings.cost(usual) if sheet.npc else sheet.budgets()[0].left
        if bought := spread([name], points, usual, settings.cost):
            return sheet.with_theme(name, Theme(raised=bought[name]))
        rating, *others = sheet.undetermined
        return sheet.with_theme(name, Theme(raised=rating)).replace(undetermined=others)

    def suggest(self) -> ThemePointsSheet:
        count = max(
            1,
            self.sheet.settings.tier.rating - len(self.sheet.themes) - len(self.sheet.undetermined),
        )
        names = self.fresh_themes()[:count]
        if not self.sheet.undetermined and self.sheet.most_undetermined() != 0:
            names = [UNDETERMINED, *names[1:]]
        names = names[: LIST_LENGTH - len(self.sheet.themes)]
        left = self.sheet.budgets()[0].left
        limit = self.sheet.settings.rating_limit
        ratings = spread(names, left, limit, self.sheet.settings.cost)
        hidden = (ratings.pop(UNDETERMINED),) if UNDETERMINED in ratings else ()
        bought = {name: Theme(raised=rating) for name, rating in ratings.items()}
        return self.sheet.replace(
            themes=self.sheet.themes | bought, undetermined=self.sheet.undetermined + hidden
        )
