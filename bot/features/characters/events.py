"""What history says of a character's comings and goings."""

from typing import Literal

from bot.db.kinds import Event


class Arrived(Event):
    kind: Literal["arrived"] = "arrived"
    imported: bool = False

    def headline(self) -> str:
        return "Imported" if self.imported else "Created"


class Retired(Event):
    kind: Literal["retired"] = "retired"
    note: str = ""

    def headline(self) -> str:
        return "Retired"

    def told(self) -> str:
        return self.note


class Deleted(Event):
    kind: Literal["deleted"] = "deleted"

    def headline(self) -> str:
        return "Deleted"


class Restored(Event):
    kind: Literal["restored"] = "restored"

    def headline(self) -> str:
        return "Restored"


class Renamed(Event):
    kind: Literal["renamed"] = "renamed"

    def headline(self) -> str:
        return "Renamed, as the name was reused"


class Given(Event):
    kind: Literal["given"] = "given"

    def headline(self) -> str:
        return "Given to a new player"


class PortraitSet(Event):
    kind: Literal["portrait"] = "portrait"
    removed: bool = False

    def headline(self) -> str:
        return "Removed the portrait" if self.removed else "New portrait"
