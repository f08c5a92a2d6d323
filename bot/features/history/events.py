"""What history says of an edit, and of taking one back."""

from typing import Literal

from bot.db.kinds import AnyEvent, Event
from rules.core.text import listing


class AnnouncedEvent(Event):
    # Whether Discord has taken the card that tells the table.
    announced: bool = False


class Edited(AnnouncedEvent):
    kind: Literal["edited"] = "edited"
    # By the keys of the builder's questions.
    parts: tuple[str, ...] = ()

    def headline(self) -> str:
        return f"Edited {listing(self.parts) or 'the sheet'}"


class Reversal(AnnouncedEvent):
    """It is not itself undoable, so that the next undo reaches further back."""

    event: AnyEvent
    # The line of history that holds that event. Without it, an undo cannot be redone.
    entry_id: int | None = None


class Undone(Reversal):
    kind: Literal["undone"] = "undone"

    def headline(self) -> str:
        return f"Undid: {self.event.headline()}"


class Redone(Reversal):
    kind: Literal["redone"] = "redone"

    def headline(self) -> str:
        return f"Redid: {self.event.headline()}"
