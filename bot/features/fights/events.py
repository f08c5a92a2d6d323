"""What history says of HP and MP."""

from typing import Literal

from bot.db.kinds import Event
from rules.core.play_state import PoolName


class PoolChanged(Event):
    is_play = True

    kind: Literal["pool"] = "pool"
    pool: PoolName
    before: int
    after: int
    # The one that it paid for.
    ability: str = ""

    def headline(self) -> str:
        change = f"{self.pool} {self.before} → {self.after}"
        return f"{self.ability}: {change}" if self.ability else change


class Rested(Event):
    is_play = True

    kind: Literal["rested"] = "rested"

    def headline(self) -> str:
        return "Rested"
