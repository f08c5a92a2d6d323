"""What history says of HP, MP and conditions."""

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


class Struck(Event):
    """By an attack or by help, or by the undoing of either."""

    is_play = True

    kind: Literal["struck"] = "struck"
    attacker: str
    action: str
    before: int
    after: int
    is_undone: bool = False

    def headline(self) -> str:
        cause = f"{self.attacker}'s {self.action}{', undone' * self.is_undone}"
        return cause if self.before == self.after else f"{cause}: HP {self.before} → {self.after}"


class ConditionsChanged(Event):
    is_play = True

    kind: Literal["conditions"] = "conditions"
    conditions: tuple[str, ...]

    def headline(self) -> str:
        return f"Conditions: {', '.join(self.conditions) or 'none'}"
