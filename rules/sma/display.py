"""A sheet as it is shown."""

from rules.core import view
from rules.core.display import Display
from rules.core.library import ability_block, feat_block, gear_block
from rules.core.text import signed
from rules.core.view import Block, BlockKind, Row
from rules.mechanics import attributes
from rules.mechanics.theme_display import theme_block
from rules.sma.attribute_sets import ATTRIBUTES
from rules.sma.sheet import SmaSheet
from rules.sma.statistics import bloodied_below


class SmaDisplay(Display[SmaSheet]):
    def rank(self) -> str:
        return f"Level {self.sheet.level}"

    def blocks(self) -> list[Block]:
        sheet = self.sheet
        max_hp = sheet.max_hp()
        statistics = [
            Row("Max HP", str(max_hp), in_a_bar=True),
            Row("Max MP", str(sheet.max_mp()), in_a_bar=True),
            *(Row(name, str(value)) for name, value in sheet.defences({}).items()),
            Row("Initiative", signed(sheet.initiative_rank())),
            Row("Skill cap", str(sheet.skill_cap())),
            Row("Bloodied below", str(bloodied_below(max_hp))),
        ]
        return [
            attributes.block(sheet.attributes, ATTRIBUTES),
            Block("Statistics", statistics, columns=2),
            theme_block(sheet),
            view.ratings("Skills", sheet.skills),
            feat_block(sheet.feats),
            ability_block(sheet.abilities),
            gear_block(sheet.equipment),
            Block("Ladder", [Row(sheet.ladder.name)] if sheet.ladder else []),
        ]

    def facts(self) -> list[Block]:
        """The sheet keeps what its entries do one tap deeper, but a change to that is shown."""
        effects = list(self.sheet.effects.each())
        usual = self.sheet.aims[0]
        rolled = [Row(name, e.summary(usual)) for _, name, e in effects if e.has_target]
        words = [Row(name, e.description) for _, name, e in effects if e.description]
        return [
            *super().facts(),
            Block("In a fight", rolled),
            Block("Descriptions", words, kind=BlockKind.PROSE),
        ]

    def prose_rows(self) -> list[Row]:
        return [
            *super().prose_rows(),
            Row("Species", self.sheet.species),
            Row("Background", self.sheet.background),
            Row("Appearance", self.sheet.appearance),
        ]
