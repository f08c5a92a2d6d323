"""What history says of severe checks."""

from typing import Literal

from bot.db.kinds import Event
from rules.core.text import plural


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
