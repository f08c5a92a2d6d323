"""What history says of loot."""

from typing import Literal

from bot.db.kinds import Event

Deed = Literal["added", "used", "dropped", "gave", "received"]


class LootChanged(Event):
    is_play = True

    kind: Literal["loot"] = "loot"
    deed: Deed
    item: str
    count: int
    # Who gave it, or was given it.
    other: str = ""

    def headline(self) -> str:
        other = f" {'to' if self.deed == 'gave' else 'from'} {self.other}" if self.other else ""
        return f"{self.deed.title()} {self.item} ×{self.count:,}{other}"
