"""Classical mode: attributes and abilities bought with points."""

from collections.abc import Mapping
from typing import Any, Literal, Self

from rules.core.play_state import EVERY_SPHERE
from rules.core.rolls import Kind, Trait
from rules.core.sheet import lowered
from rules.core.values import Named, Rating
from rules.core.view import Budget
from rules.mechanics import attributes
from rules.samsara.samsara_settings import ClassicalSettings
from rules.samsara.sheet import SamsaraSheet

# Each sphere's Force, Aim, Resistance and Speed.
ATTRIBUTES_BY_SPHERE: dict[str, dict[str, str]] = {
    "Physical": {"STR": "Strength", "DEX": "Dexterity", "STA": "Stamina", "QWK": "Quickness"},
    "Mental": {"INT": "Intelligence", "PER": "Perception", "WIL": "Willpower", "ACU": "Acuteness"},
    "Social": {"PRE": "Presence", "MAN": "Manipulation", "RES": "Resolve", "WIT": "Wit"},
}
BOOK_ATTRIBUTES = {
    short: (name,) for sphere in ATTRIBUTES_BY_SPHERE.values() for short, name in sphere.items()
}


class ClassicalSheet(SamsaraSheet):
    rules: Literal["classical"] = "classical"
    settings: ClassicalSettings = ClassicalSettings()
    attributes: Named[Rating]
    abilities: Named[Rating]

    def attribute_names(self) -> Mapping[str, tuple[str, ...]]:
        return dict.fromkeys(self.settings.attributes, ()) or BOOK_ATTRIBUTES

    def spent(self) -> int:
        costs = [
            self.settings.cost(r) for r in (*self.attributes.values(), *self.abilities.values())
        ]
        refund = -sum(cost for cost in costs if cost < 0)
        cap = self.settings.refund_cap
        return sum(cost for cost in costs if cost > 0) - (
            refund if cap is None else min(refund, cap)
        )

    def budgets(self) -> list[Budget]:
        return [Budget("Points", self.spent(), self.settings.points())]

    def problems(self) -> list[str]:
        lowest = -self.settings.rating_limit
        return [
            *attributes.problems(self.attributes, self.attribute_names()),
            *self.outside_limit(self.attributes, lowest),
            *self.outside_limit(self.abilities, lowest),
            *super().problems(),
        ]

    def beyond_spending(self, before: Self) -> list[str]:
        return [
            *lowered(before.attributes, self.attributes),
            *lowered(before.abilities, self.abilities),
            *super().beyond_spending(before),
        ]

    def traits(self) -> list[Trait]:
        return [
            *attributes.traits(self.attributes, self.attribute_names()),
            *(Trait(name, value, Kind.ABILITY) for name, value in self.abilities.items()),
            *super().traits(),
        ]

    def own_spheres(self) -> tuple[str, ...]:
        return () if self.settings.attributes else self.spheres

    def sphere_of(self, attribute: str) -> str:
        holders = (s for s in self.own_spheres() if attribute in ATTRIBUTES_BY_SPHERE[s])
        return next(holders, EVERY_SPHERE)

    def defences(self, overrides: Mapping[str, Any]) -> dict[str, int]:
        """Each sphere's Resistance and Speed or, with no spheres, any attribute twice."""
        if names := self.settings.attributes:
            best_first = sorted(names, key=lambda name: -self.attributes.get(name, 0))
            return {name: 2 * self.attributes.get(name, 0) for name in best_first}
        return {
            sphere: sum(self.attributes.get(name, 0) for name in list(names)[2:])
            for sphere, names in ATTRIBUTES_BY_SPHERE.items()
        }

    def common_defences(self) -> list[str]:
        return list(self.settings.attributes or ATTRIBUTES_BY_SPHERE)
