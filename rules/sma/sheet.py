"""How a character is judged, advanced and rolled."""

from typing import Literal, Self

from rules.core.checks import Check
from rules.core.library import Borrower, Library
from rules.core.rolls import Formula, Kind, Trait
from rules.core.settings import Settings, Step
from rules.core.sheet import Situation, lowered
from rules.core.text import fold, listing, signed
from rules.core.view import Budget
from rules.mechanics import attributes
from rules.sma import attribute_sets, ladders, vetting
from rules.sma.attribute_sets import ATTRIBUTES
from rules.sma.combat import MOST_IN_A_CHECK, Combat, on_rolls
from rules.sma.levels import HIGHEST_LEVEL, ability_slots, feat_points
from rules.sma.sma_settings import PlaySettings, check_dice


class SmaSheet(Combat, Borrower):
    rules: Literal["sma"] = "sma"

    def budgets(self) -> list[Budget]:
        innate = attribute_sets.budget(self.attributes, self.rolled, self.level)
        feat_costs = sum(feat.cost for feat in self.feats.values())
        # A set that cannot be right is reported in the book's own terms, among the problems.
        if self.rolled:
            counts = attribute_sets.is_assigned(self.attributes, self.rolled)
        else:
            counts = innate.left > 0
        return [
            *([innate] if counts else []),
            Budget("Skill points", sum(self.skills.values()), self.skill_points()),
            Budget("Feat points", feat_costs, feat_points(self.level)),
            Budget("Ability slots", len(self.abilities), ability_slots(self.level)),
        ]

    def problems(self) -> list[str]:
        found = attributes.problems(self.attributes, ATTRIBUTES)
        found += vetting.misplaced_bonuses(self.feats, self.equipment)
        for names in (self.feats, self.abilities, self.equipment):
            if len(set(map(fold, names))) < len(names):
                found.append(f"A name is listed twice among {listing(names)}.")
        if not self.npc:
            cap = self.skill_cap()
            found += attribute_sets.problems(self.attributes, self.rolled, self.settings)
            found += [
                f"{name} is {signed(value)}, and a skill is from +1 to the cap of +{cap}."
                for name, value in self.skills.items()
                if not 1 <= value <= cap
            ]
            if any(theme.raised for theme in self.themes.values()):
                found.append(f"Themes: every slot here is {signed(self.slot_rating())}.")
        return found + super().problems()

    def beyond_spending(self, before: Self) -> list[str]:
        taken_back = [name for name, feat in before.feats.items() if self.feats.get(name) != feat]
        taken_back += [
            name
            for name, cost in before.abilities.items()
            if cost not in (self.abilities.get(name), before.swappable.get(name))
        ]
        taken_back += [n for n, b in before.equipment.items() if b and self.equipment.get(n) != b]
        return [
            *lowered(before.attributes, self.attributes),
            *lowered(before.skills, self.skills),
            *(f"It takes back {name}." for name in taken_back),
            *super().beyond_spending(before),
        ]

    def always_asks(self, before: Self | None, library: Library) -> list[str]:
        unvetted = vetting.unvetted(self, before or self.blank(), library)
        return [*unvetted, *super().always_asks(before, library)]

    def following(self, before: Library, after: Library) -> Self:
        return ladders.follow(ladders.follow_effects(self, before, after), after)

    def fallen_from(self, reached: Self) -> Self:
        return ladders.descend(self, reached)

    def under(self, settings: Settings) -> Self:
        sheet = super().under(settings)
        if sheet.level <= self.level:
            return sheet
        if sheet.ladder:
            sheet, _ = ladders.climb(sheet, above=self.level)
        return sheet.replace(swappable=sheet.abilities)

    def advance_notes(self, step: Step) -> list[str]:
        _, skipped = ladders.climb(self.replace(settings=self.settings.after(step)), self.level)
        notes = []
        if skipped:
            notes.append(f"The ladder's {listing(skipped)} no longer fits, and is skipped.")
        if self.level + step.levels > HIGHEST_LEVEL:
            notes.append(f"Level {HIGHEST_LEVEL} is the highest.")
        return notes

    def traits(self) -> list[Trait]:
        return [
            *attributes.traits(self.attributes, ATTRIBUTES),
            *(Trait(name, value, Kind.SKILL) for name, value in self.skill_totals().items()),
            *super().traits(),
        ]

    def opposition(self) -> dict[str, int]:
        return {"Easy": 10, "An even match": 15, "Hard": 20}

    def game_dice(self, situation: Situation) -> Formula:
        return check_dice(PlaySettings.of(situation.overrides).dice)

    def check(self, formula: Formula, situation: Situation) -> Check:
        formula.limit(MOST_IN_A_CHECK)
        rolled = formula.on(self.game_dice(situation)) + on_rolls(situation.play_state)
        return Check(rolled, situation.against)
