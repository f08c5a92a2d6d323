"""Filling in a Classical sheet."""

from rules.core.builder import Question, unused
from rules.core.chance import shuffled
from rules.core.view import Dial
from rules.mechanics import attributes, ideas
from rules.mechanics.spread import spread
from rules.parsing import attribute_lists, lists
from rules.samsara.builder import SamsaraBuilder
from rules.samsara.classical import ClassicalSheet

_ATTRIBUTES_RAISED = 6
_ABILITIES_BY_TIER = (4, 4, 6, 6, 8)
# A form has room to spell out only those that other games do not share.
_UNFAMILIAR = ("QWK", "ACU", "MAN", "RES")


class ClassicalBuilder(SamsaraBuilder[ClassicalSheet]):
    opening = ("name", "attributes", "abilities", "motives", "description")

    def questions(self) -> list[Question]:
        names = self.sheet.attribute_names()
        glossed = (
            f"{key} ({meant[0]})" if meant and key in _UNFAMILIAR else key
            for key, meant in names.items()
        )
        costs = ", ".join(f"+{n} costs {self.sheet.settings.cost(n)}" for n in (2, 3))
        return [
            *super().questions(),
            Question(
                key="attributes",
                section="Attributes",
                label="Attributes",
                text=attribute_lists.write(self.sheet.attributes, names),
                answer=lambda text: self.sheet.replace(
                    attributes=attribute_lists.read(text, names)
                ),
                help=" ".join(glossed),
                example=", ".join(f"{name} 3" for name in list(names)[:3]),
            ),
            Question(
                key="abilities",
                section="Abilities",
                label="Abilities",
                text=lists.write_ratings(self.sheet.abilities),
                answer=lambda text: self.sheet.replace(abilities=lists.read_ratings(text)),
                help=f"Anything learned. {self.sheet.settings.points()} points in all: {costs}.",
                example="Swordplay 3, Riding 2",
            ),
        ]

    def dials(self) -> list[Dial]:
        limit = self.sheet.settings.rating_limit
        return attributes.dials(self.sheet.attributes, self.sheet.attribute_names(), -limit, limit)

    def with_dial_at(self, dial: Dial, value: int) -> ClassicalSheet:
        ratings = {**self.sheet.attributes, dial.name: value}
        return self.sheet.replace(
            attributes=attribute_lists.in_order(ratings, self.sheet.attribute_names())
        )

    def is_complete(self) -> bool:
        return super().is_complete() and bool(self.sheet.attributes)

    def suggest(self) -> ClassicalSheet:
        """The book's spread for the tier, as far as the points go."""
        count = _ABILITIES_BY_TIER[self.sheet.settings.tier.rating - 1]
        names = shuffled(self.sheet.attribute_names(), self.muse.chance)
        skills = shuffled(ideas.words(ideas.genre_of(self.overrides)).skills, self.muse.chance)
        innate = [] if self.sheet.attributes else names[:_ATTRIBUTES_RAISED]
        learned = [] if self.sheet.abilities else unused(self.sheet, skills)[:count]
        left = self.sheet.budgets()[0].left
        limit = self.sheet.settings.rating_limit
        ratings = spread([*innate, *learned], left, limit, self.sheet.settings.cost)
        return self.sheet.replace(
            attributes=self.sheet.attributes
            or attribute_lists.in_order(ratings, self.sheet.attribute_names()),
            abilities=self.sheet.abilities
            or {name: ratings[name] for name in learned if name in ratings},
        )

    def hints(self) -> list[str]:
        hints = super().hints()
        return hints if self.sheet.motives else [*hints, "The book advises at least one motive."]
