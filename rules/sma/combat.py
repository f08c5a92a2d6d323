"""Attacks and conditions. The book's combat chapters are unpublished, so these are house rules."""

from collections.abc import Container
from typing import ClassVar, Self

from rules.core.effects import NO_EFFECT, Effect, EntryKind
from rules.core.play_state import PlayState
from rules.core.rolls import Formula, Kind, Term, Trait
from rules.core.text import fold, same_name
from rules.mechanics import loot
from rules.mechanics.attacks import Action
from rules.mechanics.turn_order import Foe
from rules.parsing import effects
from rules.parsing.effects import TypedEffect
from rules.sma import example_effects, ladders
from rules.sma.statistics import FOE_GUARD, Statistics

MOST_IN_A_CHECK = {Kind.ATTRIBUTE: 2, Kind.SKILL: 1, Kind.THEME: 1}
UNARMED = Action("equipment", "Unarmed", Effect(traits=("STR", "Unarmed"), amount="1d4 + STR"))
FOES_ATTACK = "Attack"


def on_rolls(play_state: PlayState) -> Formula:
    counted = (each for each in play_state.conditions if each.modifier and not each.defence)
    return Formula(tuple(Term(each.name, each.modifier) for each in counted))


class Combat(Statistics):
    aims: ClassVar[tuple[str, ...]] = ("Armour", "Guard", "Toughness", "Resolve")

    @classmethod
    def stand_in(cls, foe: Foe | None = None) -> Self:
        sheet = cls.blank().replace(npc=True)
        if foe is None:
            return sheet
        bonuses = dict.fromkeys(("Guard", "Toughness", "Resolve"), foe.guard - FOE_GUARD)
        sheet = sheet.replace(equipment={FOES_ATTACK: bonuses})
        return sheet.with_effect("equipment", FOES_ATTACK, foe.attack or NO_EFFECT)

    def defence(self, aim: str, play_state: PlayState) -> tuple[str, int]:
        name = aim if aim in self.aims else self.aims[0]
        # Armour is Guard and more, so it moves with Guard.
        counted = (name, "Guard") if name == "Armour" else (name,)
        modifier = sum(each.modifier for each in play_state.conditions if each.defence in counted)
        return name, self.defences({})[name] + modifier

    def effect_of(self, kind: EntryKind, name: str) -> Effect:
        """The sheet's own or, for an example that ships with the bot, the example's."""
        if (own := self.effects.of(kind, name)) != NO_EFFECT:
            return own
        if kind == "equipment":
            return example_effects.weapon(name)
        is_example = ladders.is_an_example(kind, name, getattr(self, kind)[name], self.level)
        return example_effects.on_ladders()[fold(name)] if is_example else NO_EFFECT

    def actions(self) -> list[Action]:
        held: dict[EntryKind, dict[str, int]] = {
            "equipment": dict.fromkeys(self.equipment, 0),
            "abilities": self.abilities,
            "feats": dict.fromkeys(self.feats, 0),
        }
        return [
            Action(kind, name, self.effect_of(kind, name), mana)
            for kind, costs in held.items()
            for name, mana in costs.items()
        ]

    def attacks(self, play_state: PlayState) -> list[Action]:
        own = [each for each in loot.at_hand(self, play_state) if each.effect.has_target]
        plain = self.plain_equipment()
        own = [each for each in own if each.kind != "equipment" or each.name not in plain]
        named = {fold(each.name) for each in own}
        carried = (name for name in loot.carried(self, play_state) if fold(name) not in named)
        weapons = (Action("equipment", name, example_effects.weapon(name)) for name in carried)
        return [*(each for each in weapons if each.effect.has_target), *own, UNARMED]

    def to_hit(self, effect: Effect) -> Formula:
        traits = {trait.name: trait for trait in self.traits()}
        added = (
            traits.get(same_name(name, traits) or "", Trait(name, 0, Kind.SKILL))
            for name in effect.traits
        )
        return Formula.of(*added) + Formula((Term("", effect.bonus),) if effect.bonus else ())

    def read_effect(self, typed: TypedEffect) -> Effect:
        effect = effects.read_effect(typed, self.traits(), self.aims)
        self.to_hit(effect).limit(MOST_IN_A_CHECK)
        return effect

    def with_effect(self, kind: EntryKind, name: str, effect: Effect) -> Self:
        return self.replace(effects=self.effects.changing(kind, name, effect))

    def plain_equipment(self) -> dict[str, str]:
        unadorned = (name for name, bonuses in self.equipment.items() if not bonuses)
        held = {name: self.effects.of("equipment", name) for name in unadorned}
        return {name: effect.description for name, effect in held.items() if not effect.has_target}

    def without_equipment(self, names: Container[str]) -> Self:
        return self.replace(equipment={n: b for n, b in self.equipment.items() if n not in names})
