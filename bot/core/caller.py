"""Who is asking, and where, with nothing of Discord's library left in it."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, Protocol

from bot.db.kinds import Event
from bot.db.records import Campaign
from bot.db.transactions import Database, Tx, Unavailable
from rules.core.chance import Replayable
from rules.core.refusal import Refusal

# In place of a server's id, for a direct message. It has no campaign and no characters.
DIRECT_MESSAGE = 0


class Server(Protocol):
    """What Discord has told the bot about the caller's server, which may be nothing."""

    @property
    def owner_id(self) -> int | None: ...

    def has_lost_role(self, role_id: int) -> bool: ...

    def has_lost_channel(self, channel_id: int) -> bool: ...

    def lets_caller_read(self, channel_id: int) -> bool:
        """False where the bot cannot tell."""


@dataclass
class Caller:
    database: Database
    chance: Replayable
    server: Server
    # Returns once the caller is sure to be waiting still, and raises if they are not.
    still_waiting: Callable[[], Awaitable[None]]
    now: int
    guild_id: int
    channel_id: int
    # A thread's channel, and the category of either.
    parent_id: int | None
    category_id: int | None
    is_public_thread: bool
    # Why a thread's category is not known, if it is not.
    category_unknown: Refusal | None
    user_id: int
    name: str
    role_ids: frozenset[int]
    manages_server: bool
    # The bytes of the largest file that Discord takes in an answer.
    file_limit: int
    # The message whose button or form this is. None for a command.
    clicked_id: int | None = None
    # A command's character option, as typed, which can be looked up along with the campaign.
    named: str | None = None
    # The channel's campaign, from the moment that a service has looked it up.
    campaign: Campaign | None = None
    # Changes that wait for the id of the answer's message, which comes only after the commit.
    awaiting_message: list[Callable[[Tx, int], Awaitable[object]]] = field(default_factory=list)
    # What this interaction has done, and to which character or foe.
    happened: list[tuple[int, Event]] = field(default_factory=list)
    # For `rehearsals`: by the work, its terms and what it gave for each character.
    rehearsed: dict[object, tuple[object, dict[int, Any]]] = field(default_factory=dict)

    @property
    def is_direct(self) -> bool:
        return self.guild_id == DIRECT_MESSAGE

    @property
    def is_gm(self) -> bool:
        return self.campaign is not None and self.is_gm_of(self.campaign)

    def is_gm_of(self, campaign: Campaign) -> bool:
        campaign = self.without_lost_roles(campaign)
        if not campaign.has_gms:
            return self.manages_server
        return self.user_id in campaign.gm_users or not self.role_ids.isdisjoint(campaign.gm_roles)

    def without_lost_roles(self, campaign: Campaign) -> Campaign:
        roles = tuple(role for role in campaign.gm_roles if not self.server.has_lost_role(role))
        return campaign if roles == campaign.gm_roles else campaign.replace(gm_roles=roles)

    @asynccontextmanager
    async def writing(self, *guild_ids: int) -> AsyncIterator[Tx]:
        """Whoever has been told that the bot did not respond will try again, so ask first."""
        await self.still_waiting()
        saved = [*self.awaiting_message], [*self.happened]
        try:
            async with self.database.write(*guild_ids) as tx:
                yield tx
        except BaseException:
            self.awaiting_message, self.happened = saved
            raise

    async def note_message(self, message_id: int) -> None:
        awaiting, self.awaiting_message = self.awaiting_message, []
        if awaiting:
            # Only a link or a later edit depends on it.
            with suppress(Unavailable):
                async with self.database.write(self.guild_id) as tx:
                    for change in awaiting:
                        await change(tx, message_id)
