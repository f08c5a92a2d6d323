"""What history and the chronicle say of a milestone."""

from typing import Literal

from bot.db.kinds import Tale
from rules.core.settings import Step


class Advanced(Tale):
    icon = "⭐"
    lapses_requests = True
    is_on_the_sheet = True

    kind: Literal["milestone"] = "milestone"
    title: str = ""
    step: Step

    def headline(self) -> str:
        name = "Milestone (a small step)" if self.step.small else "Milestone"
        return f"{name}: {self.title}" if self.title else name

    def tale(self, who: str) -> str:
        return f"{self.title}: a milestone for {who}" if self.title else f"A milestone for {who}"
