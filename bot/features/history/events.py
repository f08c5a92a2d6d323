"""What history says of an edit, and of taking one back."""

from typing import Literal

from bot.db.kinds import AnyEvent, Event
from rules.core.text import listing


class Edited(Event):
    kind: Literal["edited"] = "edited"
    # By the keys of the builder's questions.
    parts: tuple[str, ...] = ()

    def headline(self) -> str:
        return f"Edited {listing(self.parts) or 'ratings'}"


class Undone(Event):
    kind: Literal["undone"] = "undone"
    event: AnyEvent

    def headline(self) -> str:
        return f"Undid: {self.event.headline()}"
