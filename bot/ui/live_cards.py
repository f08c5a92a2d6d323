"""Cards that are already in a channel, and must follow whatever happens to a character."""

from collections.abc import Awaitable, Callable, Mapping, Sequence

from bot.core.caller import Caller
from bot.db.kinds import Event
from bot.ui.cards import Elsewhere

# Given what has just happened to each character, by id, it gives the cards to draw again.
Follower = Callable[[Caller, Mapping[int, Event]], Awaitable[Sequence[Elsewhere | None]]]

FOLLOWERS: list[Follower] = []


def follows_characters(follower: Follower) -> Follower:
    """It is called after the answer has gone. HP, MP and loot redraw their own cards."""
    FOLLOWERS.append(follower)
    return follower
