"""Cards that are already in a channel, and must follow whatever happens to a character."""

from collections.abc import Awaitable, Callable, Sequence

from bot.core.caller import Caller
from bot.ui.cards import Elsewhere

# It gives the cards to draw again, after what `caller.happened` holds.
Follower = Callable[[Caller], Awaitable[Sequence[Elsewhere | None]]]

FOLLOWERS: list[Follower] = []


def follows_characters(follower: Follower) -> Follower:
    """It is called after the answer has gone, so that nobody waits for it."""
    FOLLOWERS.append(follower)
    return follower
