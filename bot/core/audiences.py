"""Who may see a thing. Services say so with these, and `bot.ui.replies` enforces it."""

from dataclasses import dataclass
from typing import Literal, Protocol

from bot.core.caller import Caller
from bot.db.records import Entry
from rules.core.sheet import Sheet


@dataclass(frozen=True)
class Audience:
    """The GMs, some players and, unless it is a secret, the rest of the table."""

    is_secret: bool
    players: tuple[int, ...] = ()

    def admits(self, caller: Caller) -> bool:
        return not self.is_secret or caller.is_gm or caller.user_id in self.players


TABLE = Audience(is_secret=False)
GMS = Audience(is_secret=True)

# Which of an imported campaign's stories a channel may read. The rest stay with their tellers.
StoryAccess = Literal["none", "some", "all"]


class Owned(Protocol):
    @property
    def owner_id(self) -> int | None: ...


def audience_of(subject: Owned | Sheet) -> Audience:
    """Who may see a character's sheet and numbers: an NPC's are for GMs alone."""
    is_npc = subject.npc if isinstance(subject, Sheet) else subject.owner_id is None
    return GMS if is_npc else TABLE


def may_read_story(caller: Caller, channel_id: int | None, *tellers: int | None) -> bool:
    """A story stays with those who told it, and those who can read where it was told."""
    if caller.user_id in tellers or channel_id == caller.channel_id:
        return True
    if channel_id is None:
        return False
    parents = caller.campaign.thread_parents if caller.campaign else {}
    return caller.server.lets_caller_read(parents.get(channel_id, channel_id))


def story_of(entry: Entry, caller: Caller) -> str:
    """Empty where there is none, or it is not for this caller."""
    tellers = (entry.asked_by, entry.approved_by)
    is_open = not entry.event.is_told_in_confidence
    return (
        entry.event.told() if is_open or may_read_story(caller, entry.channel_id, *tellers) else ""
    )


def caller_alone(caller: Caller) -> Audience:
    """For a card that is drawn for one person, with the stories that they may read."""
    return Audience(is_secret=True, players=(caller.user_id,))
