"""What history says of a character's comings and goings."""

from typing import Literal

from bot.db.kinds import Event, Tale


class Arrived(Tale):
    icon = "🚪"
    is_on_the_sheet = True

    kind: Literal["arrived"] = "arrived"
    imported: bool = False

    def headline(self) -> str:
        return "Imported" if self.imported else "Created"

    def tale(self, who: str) -> str:
        return f"Enter {who}"


class Retired(Tale):
    icon = "🕯️"
    lapses_requests = True
    # The sheet shows a farewell to anyone.
    is_told_in_confidence = False
    is_on_the_sheet = True

    kind: Literal["retired"] = "retired"
    note: str = ""

    def headline(self) -> str:
        return "Retired"

    def tale(self, who: str) -> str:
        return f"{who} leaves the story"

    def told(self) -> str:
        return self.note


class Deleted(Event):
    lapses_requests = True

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
    lapses_requests = True

    kind: Literal["given"] = "given"

    def headline(self) -> str:
        return "Given to a new player"


class PortraitSet(Event):
    kind: Literal["portrait"] = "portrait"
    removed: bool = False

    def headline(self) -> str:
        return "Removed the portrait" if self.removed else "New portrait"


class Revealed(Tale):
    icon = "✨"
    is_on_the_sheet = True

    kind: Literal["revealed"] = "revealed"
    theme: str
    story: str = ""

    def headline(self) -> str:
        return f"Revealed {self.theme}"

    def tale(self, who: str) -> str:
        return f"{who} is revealed as {self.theme}"

    def told(self) -> str:
        return self.story
