"""How a sheet is shown, in any game."""

from abc import ABC, abstractmethod

from rules.core.sheet import Sheet
from rules.core.view import Block, BlockKind, Row


class Display[S: Sheet](ABC):
    def __init__(self, sheet: S) -> None:
        self.sheet = sheet

    @abstractmethod
    def rank(self) -> str:
        """Such as "Hero" or "Level 3"."""

    @abstractmethod
    def blocks(self) -> list[Block]: ...

    def prose_rows(self) -> list[Row]:
        return [Row("Description", self.sheet.description)]

    def facts(self) -> list[Block]:
        """Everything that a before/after compares."""
        sheet = self.sheet
        settings = [
            Row(setting.title, setting.shown)
            for setting in sheet.settings.describe()
            if setting.key not in sheet.settings.ranked_by
        ]
        left = [Row(f"{budget.label} left", str(budget.left)) for budget in sheet.budgets()]
        return [
            Block("", [Row("Name", sheet.name), Row("", self.rank())]),
            *self.blocks(),
            Block("To spend", [] if sheet.npc else left, kind=BlockKind.UNSPENT),
            Block("About", [row for row in self.prose_rows() if row.value], kind=BlockKind.PROSE),
            Block("Rules", settings),
        ]
