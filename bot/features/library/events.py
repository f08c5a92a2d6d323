"""What history says when a sheet follows the library."""

from typing import Literal

from bot.db.kinds import Event


class FollowedLibrary(Event):
    kind: Literal["followed_library"] = "followed_library"

    def headline(self) -> str:
        return "Followed a change in the library"
