"""Samsara sheets as they are shown."""

from rules.core import view
from rules.core.display import Display
from rules.core.view import Block
from rules.mechanics import attributes
from rules.mechanics.theme_display import theme_block
from rules.samsara.classical import ClassicalSheet
from rules.samsara.romantic import RomanticSheet
from rules.samsara.sheet import SamsaraSheet


class SamsaraDisplay[S: SamsaraSheet](Display[S]):
    def rank(self) -> str:
        return self.sheet.settings.tier

    def blocks(self) -> list[Block]:
        return [view.ratings("Motives", self.sheet.motives)]


class ClassicalDisplay(SamsaraDisplay[ClassicalSheet]):
    def blocks(self) -> list[Block]:
        return [
            attributes.block(self.sheet.attributes, self.sheet.attribute_names()),
            view.ratings("Abilities", self.sheet.abilities),
            *super().blocks(),
        ]


class RomanticDisplay(SamsaraDisplay[RomanticSheet]):
    def blocks(self) -> list[Block]:
        return [theme_block(self.sheet), *super().blocks()]
