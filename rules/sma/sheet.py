"""The ruleset: how a character is shown, built, judged, advanced and rolled."""

from collections.abc import Mapping
from typing import Any, Literal, Self

from rules.core import view
from rules.core.dice import Chance
from rules.core.feats import describe_bonuses
from rules.core.library import (
    HIGHEST_LEVEL,
    Library,
    Rung,
    ability_block,
    ability_slots,
    feat_block,
    feat_points,
)
from rules.core.play_state import bloodied_threshold
from rules.core.rolls import Check, Formula, Kind, Trait
from rules.core.settings import Settings, Step
from rules.core.sheet import Question, Situation, lowered
from rules.core.text import fold, listing, signed
from rules.core.view import Block, Budget, Dial, Row
from rules.mechanics import attributes
from rules.mechanics.spread import spread
from rules.parsing import attribute_lists
from rules.sma import attribute_sets, ladders, questions, vetting
from rules.sma.attribute_sets import ATTRIBUTES
from rules.sma.settings import PlaySettings, check_dice
from rules.sma.statistics import Statistics
from rules.sma.topics import TOPICS

_PROSE = {
    "species": "Draconian",
    "background": "Raised by a wandering clan",
    "appearance": "Large, with pink scales",
}
_SKILLS = ("Blades", "Athletics", "Survival", "Notice", "Persuasion", "Stealth")


class SmaSheet(Statistics):
    title = "Saturday Morning Adventure"
    game = "Saturday Morning Adventure"
    blurb = "Levels, hit points, skills and feats."
    colour = 0xF08A3C
    opening = ("name", "attributes", "skills", "species", "description")
    play_settings = PlaySettings
    ranked_by = ("level", "extra_slots")
    topics = TOPICS

    rules: Literal["sma"] = "sma"

    def rank(self) -> str:
        return f"Level {self.level}"

    def blocks(self) -> list[Block]:
        max_hp = self.max_hp()
        statistics = [
            Row("Max HP", str(max_hp), in_a_bar=True),
            Row("Max MP", str(self.max_mp()), in_a_bar=True),
            *(Row(name, str(value)) for name, value in self.defences({}).items()),
            Row("Initiative", signed(self.initiative_rank())),
            Row("Skill cap", str(self.skill_cap())),
            Row("Bloodied below", str(bloodied_threshold(max_hp))),
        ]
        return [
            attributes.block(self.attributes, ATTRIBUTES),
            Block("Statistics", statistics, columns=2),
            self.theme_block(),
            view.ratings("Skills", self.skills),
            feat_block(self.feats),
            ability_block(self.abilities),
            Block("Equipment", [Row(n, describe_bonuses(b)) for n, b in self.equipment.items()]),
            Block("Ladder", [Row(self.ladder.name)] if self.ladder else []),
        ]

    def prose_rows(self) -> list[Row]:
        return [*super().prose_rows(), *(Row(key.title(), getattr(self, key)) for key in _PROSE)]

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

    def creation_roll(self, chance: Chance) -> tuple[int, ...]:
        return attribute_sets.roll(chance) if self.settings.rolled_attributes else ()

    def questions(self, library: Library, chosen: Mapping[str, Any]) -> list[Question]:
        offered = ladders.offered(library, chosen)
        return [
            *super().questions(library, chosen),
            *(self.prose_question(key, example) for key, example in _PROSE.items()),
            *([questions.level(self)] if self.npc else []),
            *questions.for_lists(self, library),
            *([questions.ladder(self, offered)] if offered or self.ladder else []),
        ]

    def dials(self) -> list[Dial]:
        highest = attribute_sets.cap(self.level)
        return attributes.dials(self.attributes, ATTRIBUTES, attribute_sets.LOWEST, highest)

    def turn(self, dial: Dial, value: int) -> Self:
        ratings = {**self.attributes, dial.name: value}
        return self.replace(attributes=attribute_lists.in_order(ratings, ATTRIBUTES))

    def is_complete(self) -> bool:
        return super().is_complete() and bool(self.attributes)

    def suggest(self, library: Library, chosen: Mapping[str, Any]) -> Self:
        innate = self.attributes or attribute_sets.suggest(self.rolled)
        sheet = self.suggest_themes().replace(
            attributes=attribute_lists.in_order(innate, ATTRIBUTES)
        )
        if not sheet.skills:
            skills = spread(sheet.unused(_SKILLS), sheet.skill_points(), sheet.skill_cap())
            sheet = sheet.replace(skills=skills)
        if sheet.feats or sheet.abilities or sheet.ladder:
            return sheet
        return ladders.switch(sheet, next(iter(ladders.offered(library, chosen).values()), None))

    def problems(self) -> list[str]:
        found = attributes.problems(self.attributes, ATTRIBUTES)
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

    def hints(self) -> list[str]:
        given = self.ladder.up_to(self.level) if self.ladder else Rung.parse({})
        held = {fold(name) for name in (*self.feats, *self.abilities)}
        if skipped := [name for name in (*given.feats, *given.abilities) if fold(name) not in held]:
            return [f"Skipped from the ladder: {listing(skipped)}.", *super().hints()]
        return super().hints()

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
        unvetted = vetting.unvetted(self, before or self.parse({}), library)
        return [*unvetted, *super().always_asks(before, library)]

    def under(self, settings: Settings) -> Self:
        sheet = super().under(settings)
        if sheet.level <= self.level:
            return sheet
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
            *(Trait(name, value, Kind.SKILL) for name, value in self.skills.items()),
            *super().traits(),
        ]

    def check(self, formula: Formula, situation: Situation) -> Check:
        formula.limit({Kind.ATTRIBUTE: 2, Kind.SKILL: 1, Kind.THEME: 1})
        dice = check_dice(PlaySettings.of(situation.chosen).dice)
        return Check(Formula([*dice.terms, *formula.terms], [*dice.dice]), situation.against)
