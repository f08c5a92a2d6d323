"""Classical mode: attributes and abilities bought with points."""

from collections.abc import Mapping
from typing import Any, Literal, Self

from rules.core import view
from rules.core.library import Library
from rules.core.play_state import Sphere
from rules.core.rolls import Kind, Trait
from rules.core.sheet import Question, lowered
from rules.core.values import Named, Rating
from rules.core.view import Block, Budget, Dial
from rules.mechanics import attributes
from rules.mechanics.spread import spread
from rules.parsing import attribute_lists, lists
from rules.samsara.settings import ClassicalSettings
from rules.samsara.sheet import SamsaraSheet

# Each sphere's Force, Aim, Resistance and Speed.
SPHERES: dict[Sphere, dict[str, str]] = {
    "Physical": {"STR": "Strength", "DEX": "Dexterity", "STA": "Stamina", "QWK": "Quickness"},
    "Mental": {"INT": "Intelligence", "PER": "Perception", "WIL": "Willpower", "ACU": "Acuteness"},
    "Social": {"PRE": "Presence", "MAN": "Manipulation", "RES": "Resolve", "WIT": "Wit"},
}
TWELVE = {short: (name,) for sphere in SPHERES.values() for short, name in sphere.items()}

_SUGGESTED = ("STR", "DEX", "STA", "PER", "WIL", "PRE")
_ABILITIES = (
    "Swordplay",
    "Athletics",
    "Survival",
    "Persuasion",
    "Stealth",
    "Lore",
    "Riding",
    "Aim",
)
_ABILITIES_BY_TIER = (4, 4, 6, 6, 8)


class ClassicalSheet(SamsaraSheet):
    title = "Classical"
    blurb = "Buy twelve attributes and any abilities from a pool of points."
    opening = ("name", "attributes", "abilities", "motives", "description")

    rules: Literal["classical"] = "classical"
    settings: ClassicalSettings = ClassicalSettings()
    attributes: Named[Rating]
    abilities: Named[Rating]

    def scheme(self) -> Mapping[str, tuple[str, ...]]:
        return dict.fromkeys(self.settings.attributes, ()) or TWELVE

    def spent(self) -> int:
        costs = [
            self.settings.cost(r) for r in (*self.attributes.values(), *self.abilities.values())
        ]
        refund, cap = -sum(cost for cost in costs if cost < 0), self.settings.refund_cap
        return sum(cost for cost in costs if cost > 0) - (
            refund if cap is None else min(refund, cap)
        )

    def budgets(self) -> list[Budget]:
        return [Budget("Points", self.spent(), self.settings.points())]

    def blocks(self) -> list[Block]:
        return [
            attributes.block(self.attributes, self.scheme()),
            view.ratings("Abilities", self.abilities),
            view.ratings("Motives", self.motives),
        ]

    def questions(self, library: Library, chosen: Mapping[str, Any]) -> list[Question]:
        scheme = self.scheme()
        costs = ", ".join(f"+{n} costs {self.settings.cost(n)}" for n in (2, 3))
        return [
            *super().questions(library, chosen),
            Question(
                "attributes",
                "Attributes",
                "Attributes",
                attribute_lists.write(self.attributes, scheme),
                lambda text: self.replace(attributes=attribute_lists.read(text, scheme)),
                " ".join(scheme),
                ", ".join(f"{name} 3" for name in list(scheme)[:3]),
            ),
            Question(
                "abilities",
                "Abilities",
                "Abilities",
                lists.write_ratings(self.abilities),
                lambda text: self.replace(abilities=lists.read_ratings(text)),
                f"Anything learned. {self.settings.points()} points in all: {costs}.",
                "Swordplay 3, Riding 2",
            ),
        ]

    def dials(self) -> list[Dial]:
        limit = self.settings.rating_limit
        return attributes.dials(self.attributes, self.scheme(), -limit, limit)

    def turn(self, dial: Dial, value: int) -> Self:
        ratings = {**self.attributes, dial.name: value}
        return self.replace(attributes=attribute_lists.in_order(ratings, self.scheme()))

    def is_complete(self) -> bool:
        return super().is_complete() and bool(self.attributes)

    def suggest(self, library: Library, chosen: Mapping[str, Any]) -> Self:
        """The book's spread for the tier, as far as the points go."""
        count = _ABILITIES_BY_TIER[self.settings.tier.rating - 1]
        innate = () if self.attributes else self.settings.attributes[:6] or _SUGGESTED
        learned = [] if self.abilities else self.unused(_ABILITIES[:count])
        left, limit = self.budgets()[0].left, self.settings.rating_limit
        ratings = spread([*innate, *learned], left, limit, self.settings.cost)
        return self.replace(
            attributes=self.attributes or attribute_lists.in_order(ratings, self.scheme()),
            abilities=self.abilities
            or {name: ratings[name] for name in learned if name in ratings},
        )

    def problems(self) -> list[str]:
        lowest = -self.settings.rating_limit
        return [
            *attributes.problems(self.attributes, self.scheme()),
            *self.outside_limit(self.attributes, lowest),
            *self.outside_limit(self.abilities, lowest),
            *super().problems(),
        ]

    def hints(self) -> list[str]:
        hints = super().hints()
        return hints if self.motives else [*hints, "The book advises at least one motive."]

    def beyond_spending(self, before: Self) -> list[str]:
        return [
            *lowered(before.attributes, self.attributes),
            *lowered(before.abilities, self.abilities),
            *super().beyond_spending(before),
        ]

    def traits(self) -> list[Trait]:
        return [
            *attributes.traits(self.attributes, self.scheme()),
            *(Trait(name, value, Kind.ABILITY) for name, value in self.abilities.items()),
            *super().traits(),
        ]

    def has_spheres(self) -> bool:
        return not self.settings.attributes

    def sphere(self, attribute: str) -> Sphere:
        spheres = SPHERES if self.has_spheres() else {}
        return next((sphere for sphere, names in spheres.items() if attribute in names), "All")

    def defences(self, chosen: Mapping[str, Any]) -> dict[str, int]:
        """Each sphere's Resistance and Speed or, with no spheres, any attribute twice."""
        if names := self.settings.attributes:
            best_first = sorted(names, key=lambda name: -self.attributes.get(name, 0))
            return {name: 2 * self.attributes.get(name, 0) for name in best_first}
        return {
            sphere: sum(self.attributes.get(name, 0) for name in list(names)[2:])
            for sphere, names in SPHERES.items()
        }

    def common_defences(self) -> list[str]:
        return list(self.settings.attributes or SPHERES)
