"""Filling in a sheet."""

from rules.core.builder import Question, unused
from rules.core.chance import shuffled
from rules.core.dice import Chance
from rules.core.library import Rung
from rules.core.text import fold, listing
from rules.core.values import LARGEST
from rules.core.view import Dial
from rules.mechanics import attributes, ideas
from rules.mechanics.spread import spread
from rules.mechanics.theme_builders import SlottedBuilder
from rules.parsing import attribute_lists
from rules.sma import attribute_sets, ladders, questions
from rules.sma.attribute_sets import ATTRIBUTES
from rules.sma.sheet import SmaSheet

_PROSE_EXAMPLES = {
    "species": "Draconian",
    "background": "Raised by a wandering clan",
    "appearance": "Large, with pink scales",
}
_SKILLS_SUGGESTED = 6


class SmaBuilder(SlottedBuilder[SmaSheet]):
    opening = ("name", "attributes", "skills", "species", "description")

    def creation_roll(self, chance: Chance) -> tuple[int, ...]:
        return attribute_sets.roll(chance) if self.sheet.settings.rolled_attributes else ()

    def questions(self) -> list[Question]:
        offered = ladders.offered(self.library, self.overrides)
        return [
            *super().questions(),
            *(self.prose_question(key, example) for key, example in _PROSE_EXAMPLES.items()),
            *([questions.level(self.sheet)] if self.sheet.npc else []),
            *questions.for_lists(self.sheet, self.library),
            *([questions.ladder(self.sheet, offered)] if offered or self.sheet.ladder else []),
        ]

    def dials(self) -> list[Dial]:
        highest = attribute_sets.cap(self.sheet.level)
        return attributes.dials(self.sheet.attributes, ATTRIBUTES, attribute_sets.LOWEST, highest)

    def with_dial_at(self, dial: Dial, value: int) -> SmaSheet:
        ratings = {**self.sheet.attributes, dial.name: value}
        return self.sheet.replace(attributes=attribute_lists.in_order(ratings, ATTRIBUTES))

    def is_complete(self) -> bool:
        return super().is_complete() and bool(self.sheet.attributes)

    def suggest(self) -> SmaSheet:
        innate = self.sheet.attributes or attribute_sets.suggest(self.sheet.rolled)
        sheet = self.suggest_themes().replace(
            attributes=attribute_lists.in_order(innate, ATTRIBUTES)
        )
        if not sheet.skills:
            cap = min(sheet.skill_cap(), LARGEST)
            known = shuffled(ideas.words(ideas.genre_of(self.overrides)).skills, self.muse.chance)
            skills = spread(unused(sheet, known)[:_SKILLS_SUGGESTED], sheet.skill_points(), cap)
            sheet = sheet.replace(skills=skills)
        if sheet.feats or sheet.abilities or sheet.ladder:
            return sheet
        return ladders.switch(
            sheet, next(iter(ladders.offered(self.library, self.overrides).values()), None)
        )

    def hints(self) -> list[str]:
        given = self.sheet.ladder.up_to(self.sheet.level) if self.sheet.ladder else Rung.blank()
        held = {fold(name) for name in (*self.sheet.feats, *self.sheet.abilities)}
        if skipped := [name for name in (*given.feats, *given.abilities) if fold(name) not in held]:
            return [f"Skipped from the ladder: {listing(skipped)}.", *super().hints()]
        return super().hints()
