"""What all three ways of making a Samsara character share: a tier, motives and the d12."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Self

from rules.core.checks import Check
from rules.core.library import Library
from rules.core.play_state import EVERY_SPHERE
from rules.core.refusal import Refusal
from rules.core.rolls import Fit, Formula, Kind, Term, Trait
from rules.core.settings import Step
from rules.core.sheet import Situation
from rules.core.text import fold, signed
from rules.core.values import Named, Rating
from rules.mechanics.contests import Approach, Contestant
from rules.samsara.contests import GAME_DICE, SPHERES, SamsaraContestRules, simple_contest
from rules.samsara.samsara_settings import PlaySettings, SamsaraSettings

STRONG_MOTIVE = 3
# A Theme stands in for each part of a roll that it fits: two attributes and an ability.
PARTS_FITTED = {Fit.FULLY: 3, Fit.PARTLY: 2, Fit.BARELY: 1}
WHY_FITTED = {
    Fit.FULLY: "The Theme fits fully, so it stands for two attributes and an ability.",
    Fit.PARTLY: "The Theme fits partly, so it stands for two of a roll's three traits.",
    Fit.BARELY: "The Theme barely fits, so it stands for one of a roll's three traits.",
}


def _is_an_added_theme(term: Term) -> bool:
    return term.trait is not None and term.trait.kind is Kind.THEME and not term.against


class SamsaraSheet(Contestant):
    contest_rules = SamsaraContestRules()
    spheres = SPHERES

    settings: SamsaraSettings
    motives: Named[Rating]

    def outside_limit(self, ratings: Mapping[str, int], lowest: int) -> list[str]:
        highest = self.settings.rating_limit
        return [
            f"{name} is {signed(value)}, outside {signed(lowest)} to {signed(highest)}."
            for name, value in ratings.items()
            if not (lowest <= value <= highest or self.npc)
        ]

    def problems(self) -> list[str]:
        return super().problems() + self.outside_limit(self.motives, 1)

    def beyond_spending(self, before: Self) -> list[str]:
        old, new = ({fold(n): v for n, v in sheet.motives.items()} for sheet in (before, self))
        found = super().beyond_spending(before)
        return found if old == new else [*found, "It changes motives."]

    def always_asks(self, before: Self | None, library: Library) -> list[str]:
        return super().always_asks(before, library) + [
            f"The motive {name} is above +{STRONG_MOTIVE}."
            for name, value in self.motives.items()
            if value > max(STRONG_MOTIVE, before.motives.get(name, 0) if before else 0)
        ]

    def advance_notes(self, step: Step) -> list[str]:
        if step.small or not self.settings.small_steps(step):
            return []
        return ["Only small steps remain past Super-Hero or with a custom pool."]

    def traits(self) -> list[Trait]:
        return [*super().traits(), *(Trait(n, v, Kind.MOTIVE) for n, v in self.motives.items())]

    def sphere_of(self, attribute: str) -> str:
        return EVERY_SPHERE

    def _fit(self, situation: Situation) -> Fit:
        return situation.fit or PlaySettings.of(situation.overrides).fit

    def _fitted(self, formula: Formula, fit: Fit) -> Formula:
        def fitted(term: Term) -> Term:
            if not _is_an_added_theme(term):
                return term
            label = f"{term.label} {signed(term.value)} × {PARTS_FITTED[fit]}"
            return term._replace(label=label, value=term.value * PARTS_FITTED[fit])

        formula.limit({Kind.ATTRIBUTE: 2, Kind.THEME: 1})
        return formula.with_terms(fitted)

    def _spheres_used(self, formula: Formula) -> tuple[str, ...]:
        if not self.own_spheres():
            return (EVERY_SPHERE,)
        used = (t.trait.name for t in formula.terms if t.trait and t.trait.kind is Kind.ATTRIBUTE)
        return tuple(dict.fromkeys(map(self.sphere_of, used)))

    def approach(self, formula: Formula, situation: Situation) -> Approach:
        if not all(isinstance(part, Term) for part in formula.parts):
            raise Refusal("A contest rolls its own d12. Only add or subtract traits and modifiers.")
        terms = self._fitted(formula, self._fit(situation)).terms
        return Approach.of(terms, self._spheres_used(formula), situation.fit)

    def game_dice(self, situation: Situation) -> Formula:
        return GAME_DICE

    def check(self, formula: Formula, situation: Situation) -> Check:
        fit = self._fit(situation)
        check = simple_contest(self._fitted(formula, fit), self._spheres_used(formula), situation)
        has_theme = any(map(_is_an_added_theme, formula.terms))
        return replace(check, note=WHY_FITTED[fit]) if has_theme else check

    def opposition(self) -> dict[str, int]:
        even = PARTS_FITTED[Fit.FULLY] * self.settings.tier.rating
        return {"Easy": even - 3, "An even match": even, "Hard": even + 3, "A guard": 2}
