"""What history says of severe checks, and the chronicle of a contest."""

from typing import Literal

from bot.db.kinds import Event, Tale
from rules.core.text import listing, plural


class ChecksTaken(Event):
    kind: Literal["checks-taken"] = "checks-taken"
    count: int

    def headline(self) -> str:
        return f"Took {plural(self.count, 'severe check')} in a contest"


class ChecksSet(Event):
    kind: Literal["checks-set"] = "checks-set"
    count: int
    sphere: str | None = None

    def headline(self) -> str:
        return f"Severe checks{f' ({self.sphere})' if self.sphere else ''} set to {self.count}"


class Contested(Tale):
    icon = "⚔️"

    kind: Literal["contested"] = "contested"
    won: bool
    # NPCs alone. A player's character has an entry of their own, which can be erased.
    against: tuple[str, ...] = ()
    stakes: str = ""

    def headline(self) -> str:
        return "Won a contest" if self.won else "Lost a contest"

    def tale(self, who: str) -> str:
        against = f" against {listing(self.against)}" if self.against else ""
        stakes = f": {self.stakes}" if self.stakes else ""
        return f"{who or 'Someone'} {'won' if self.won else 'lost'} a contest{against}{stakes}"
