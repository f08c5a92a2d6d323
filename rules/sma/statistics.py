"""A character's choices, and the book's formulas for everything that follows from them."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field

from rules.core.effects import Effects
from rules.core.feats import STATISTICS, Bonuses, Feat, Statistic
from rules.core.library import Ladder
from rules.core.play_state import PlayState, Pool, PoolName
from rules.core.text import same_name
from rules.core.values import Count, Named, Prose, Rating
from rules.mechanics.themes import Slotted
from rules.mechanics.turn_order import Foe
from rules.mechanics.wounds import Fighter
from rules.sma.sma_settings import SmaSettings

FOE_HP = 10
FOE_GUARD = 10


def bloodied_below(max_hp: int) -> int:
    return max_hp // 4


class Statistics(Slotted, Fighter):
    settings: SmaSettings = SmaSettings()
    species: Prose = ""
    background: Prose = ""
    appearance: Prose = ""
    attributes: Named[Rating]
    skills: Named[Rating]
    feats: Named[Feat]
    abilities: Named[Count]
    equipment: Named[Bonuses]
    ladder: Ladder | None = None
    # The abilities held at the last level-up, each of which may be swapped once.
    swappable: Named[Count]
    effects: Effects = Field(default_factory=Effects.blank)

    @property
    def level(self) -> int:
        return self.settings.level

    def total(self, *attributes: str) -> int:
        total = 0
        for name in attributes:
            total += self.attributes.get(name, 0)
        return total

    def bonus(self, to: Statistic) -> int:
        bonus = 0
        for feat in self.feats.values():
            bonus += feat.bonuses.get(to, 0)
        for bonuses in self.equipment.values():
            bonus += bonuses.get(to, 0)
        return bonus

    def skill_totals(self) -> dict[str, int]:
        """With the bonuses of feats and equipment, which cost no points and may pass the cap."""
        totals = dict(self.skills)
        for bonuses in (*(feat.bonuses for feat in self.feats.values()), *self.equipment.values()):
            for name, bonus in bonuses.items():
                if name not in STATISTICS:
                    skill = same_name(name, totals) or name
                    totals[skill] = totals.get(skill, 0) + bonus
        return totals

    def _by_level(self, gain: int, checklist_gain: int) -> int:
        """Level 1 counts twice."""
        later = max(1, checklist_gain) if self.settings.checklist_gains else gain
        return 2 * gain + (self.level - 1) * later

    def max_hp(self) -> int:
        return max(1, (self.level + 1) * (8 + self.total("END", "SIZ")) + self.bonus("HP"))

    def max_mp(self) -> int:
        spirit = self.total("END", "WIL")
        return max(0, self._by_level(8 + spirit, 6 + spirit) + self.bonus("MP"))

    def pool(self, name: PoolName, play_state: PlayState) -> Pool:
        if name == "MP":
            return play_state.pool(name, self.max_mp())
        max_hp = self.max_hp()
        return play_state.pool(name, max_hp, bloodied_below(max_hp))

    @classmethod
    def foe(cls, name: str, hp: int | None, guard: int | None) -> Foe:
        hp = FOE_HP if hp is None else hp
        guard = FOE_GUARD if guard is None else guard
        return Foe(name=name, max_hp=hp, guard=guard, bloodied_below=bloodied_below(hp))

    def initiative_rank(self) -> int:
        return self.total("AGI", "INT") + self.bonus("Initiative")

    def skill_cap(self) -> int:
        return max(3, 3 + self.total("INT"))

    def skill_points(self) -> int:
        return self._by_level(4 + self.total("INT"), 6 + self.total("INT"))

    def defences(self, overrides: Mapping[str, Any]) -> dict[str, int]:
        guard = 10 + self.total("AGI", "STR") + self.bonus("Guard")
        return {
            "Guard": guard,
            "Armour": guard + self.bonus("Armour"),
            "Toughness": 10 + self.total("END", "SIZ") + self.bonus("Toughness"),
            "Resolve": 10 + self.total("INT", "WIL") + self.bonus("Resolve"),
        }

    def common_defences(self) -> list[str]:
        return list(self.defences({}))

    def slots(self) -> int:
        return self.settings.theme_slots + self.settings.extra_slots

    def slot_rating(self) -> int:
        return self.settings.theme_rating
