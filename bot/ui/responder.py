"""One interaction's answers, inside Discord's deadline.

Discord takes one first response, within three seconds of the tap. After that it has told the user
that the bot did not respond, and they will try again.
"""

import asyncio
import dataclasses
import logging
from collections import ChainMap, deque
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from enum import Enum, auto
from typing import Any, Protocol, cast

import aiohttp
import discord

from bot.core.caller import Caller
from bot.core.seat import digest
from bot.db.transactions import Database
from bot.ui import render
from bot.ui.cards import Alert, Card, Download, Elsewhere, Form
from rules.core.dice import Chance

log = logging.getLogger(__name__)

# Called for each try, since sending a file uses it up.
Files = Callable[[], Sequence[discord.File | discord.Attachment]]

# Whatever is unanswered by then is deferred.
PATIENCE_SECONDS = 2.0
# An interaction that seems older than this may be past the deadline already.
FRESH_SECONDS = 1.0
ALREADY_ANSWERED = 40060
NETWORK_ERRORS = (aiohttp.ClientError, OSError)


class Expired(Exception):
    """Discord has given up on the interaction, so nothing may change for it."""


class Stage(Enum):
    UNANSWERED = auto()
    # Deferred with a private "thinking…", which the first answer takes the place of.
    THINKING = auto()
    # Deferred with nothing to see. The clicked message can still be replaced.
    ACKNOWLEDGED = auto()
    ANSWERED = auto()
    EXPIRED = auto()


class Host(Protocol):
    """What the reply path needs of the bot."""

    database: Database
    chance: Chance
    # How late its last accepted interactions seemed. The least is its clock's error.
    lags: deque[float]


async def _with_one_retry[T](request: Callable[[], Awaitable[T]]) -> T | None:
    """A kept-alive connection may have been reset, which discord.py does not always retry.

    A follow-up that had arrived is then sent twice, which does less harm than losing it.
    """
    try:
        try:
            return await request()
        except NETWORK_ERRORS as error:
            log.warning("The connection to Discord failed, and is tried again: %r", error)
            return await request()
    except discord.HTTPException as error:
        # An earlier try, ours or discord.py's, did arrive.
        if error.code == ALREADY_ANSWERED:
            return None
        raise


class Responder:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.caller: Caller | None = None
        self.stage = Stage.UNANSWERED
        # The ids of the messages that the table has been shown.
        self.shown: list[int] = []
        self._first_response = asyncio.Lock()
        self._deferral: asyncio.Task[None] | None = None
        self.created_at = interaction.created_at.timestamp()
        self._lag = discord.utils.utcnow().timestamp() - self.created_at
        self._lags = cast(Host, interaction.client).lags
        # Negative would mean that the host's clock has jumped.
        self._possible_age = abs(self._lag - min(self._lags, default=0))

    @classmethod
    def of(cls, interaction: discord.Interaction) -> Responder:
        if cls not in interaction.extras:
            interaction.extras[cls] = cls(interaction)
        responder: Responder = interaction.extras[cls]
        return responder

    @classmethod
    def release(cls, interaction: discord.Interaction) -> None:
        """These refer to each other, so a party that was read would wait for the collector."""
        if responder := interaction.extras.pop(cls, None):
            responder.caller = None

    def defer_if_slow(self) -> asyncio.TimerHandle:
        """To be cancelled once there is an answer."""
        left = PATIENCE_SECONDS - min(self._possible_age, FRESH_SECONDS)
        return asyncio.get_running_loop().call_later(left, self._start_deferring)

    def _start_deferring(self) -> None:
        self._deferral = asyncio.create_task(self._defer())

    async def require_waiting(self) -> None:
        """Before a change. Discord's own word settles any doubt, whatever the host's clock says."""
        if self._possible_age > FRESH_SECONDS or self._deferral:
            await self._defer()
        if self.stage is Stage.EXPIRED:
            raise Expired

    async def _defer(self) -> None:
        # Privately: an answer that turns out to be for the table can still follow.
        is_click = self.interaction.message is not None
        try:
            await self._respond(
                lambda: self.interaction.response.defer(ephemeral=True, thinking=not is_click),
                Stage.ACKNOWLEDGED if is_click else Stage.THINKING,
            )
        except (discord.HTTPException, *NETWORK_ERRORS) as error:
            log.warning("Discord refused to wait for %s: %s", self.interaction.id, error)
            self.stage = Stage.EXPIRED
        except Expired:
            pass

    async def _respond[T](
        self, request: Callable[[], Awaitable[T]], stage: Stage = Stage.ANSWERED
    ) -> tuple[bool, T | None]:
        """Make the first response, unless it has been made. Says whether this was it."""
        async with self._first_response:
            if self.stage is Stage.EXPIRED:
                raise Expired
            if self.stage is not Stage.UNANSWERED:
                return False, None
            result = await _with_one_retry(request)
            self.stage = stage
            self._lags.append(self._lag)
            return True, result

    @property
    def _names(self) -> Mapping[int, str]:
        caller = self.caller
        if not (caller and caller.campaign):
            return {}
        return ChainMap({caller.user_id: caller.name}, caller.campaign.member_names)

    async def open(self, form: Form) -> bool:
        """Only a first response can be a form. Says whether it was."""
        modal = render.modal(form)
        return (await self._respond(lambda: self.interaction.response.send_modal(modal)))[0]

    async def send(self, content: Card | Download, *, private: bool) -> int | None:
        """A new message, whose id it gives."""
        interaction = self.interaction
        if isinstance(content, Download):
            parts: dict[str, Any] = {"content": content.text}
        else:
            parts = {"view": render.layout(content, self._names)}
        is_first, sent = await self._respond(
            lambda: interaction.response.send_message(
                **parts, files=render.files(content) or discord.utils.MISSING, ephemeral=private
            )
        )
        if is_first:
            return sent.message_id if sent else None
        if self.stage is Stage.THINKING:
            # The first follow-up would take the placeholder's place, and its privacy.
            if private:
                return await self._edit_original(parts, lambda: render.files(content))
            await self._edit_original({"content": "✅ Done."}, list)
        # Discord's docs say that a follow-up with components carries no files.
        if isinstance(content, Card) and content.portrait:
            return await self.send(dataclasses.replace(content, portrait=None), private=private)
        followup: discord.WebhookMessage | None = await _with_one_retry(
            lambda: interaction.followup.send(
                **parts,
                files=render.files(content) or discord.utils.MISSING,
                ephemeral=private,
                wait=True,
            )
        )
        self.stage = Stage.ANSWERED
        return followup.id if followup else None

    async def replace(self, card: Card) -> None:
        """Draw over the message that was clicked."""
        await self._update(render.layout(card, self._names), lambda: render.files(card))

    async def renew_picker(self) -> None:
        """Where a choice leaves its message as it was, so that it can be made again."""
        # Later on, this could draw over what others have done to the message since.
        if (message := self.interaction.message) and self.stage is Stage.UNANSWERED:
            await self._update(render.as_posted(message), lambda: message.attachments)

    async def _update(self, view: render.Components, files: Files) -> None:
        interaction = self.interaction
        render.renew_pickers(view.components, digest(interaction.id))
        parts: dict[str, Any] = {"view": view}
        if interaction.message and interaction.message.content:
            # An alert's plain text cannot stay beside a card.
            parts["content"] = None
        is_first, _ = await self._respond(
            lambda: interaction.response.edit_message(**parts, attachments=files())
        )
        if not is_first:
            await self._edit_original(parts, files)

    async def _edit_original(self, parts: Mapping[str, Any], files: Files) -> int | None:
        edited = await _with_one_retry(
            lambda: self.interaction.edit_original_response(**parts, attachments=files())
        )
        self.stage = Stage.ANSWERED
        return edited.id if edited else None

    async def alert(self, alert: Alert) -> None:
        await _with_one_retry(
            lambda: self.interaction.followup.send(**render.alert(alert, self._names))
        )

    async def reach(self, elsewhere: Elsewhere) -> None:
        """Through the channel's own endpoints. Raises Forbidden where the bot may not."""
        channel = self.interaction.client.get_partial_messageable(elsewhere.channel_id)
        clicked = self.interaction.message
        if (
            elsewhere.card
            and (target := elsewhere.message_id)
            and not (clicked and clicked.id == target)
        ):
            # It may be deleted, or in an archived thread, which still takes new messages.
            with suppress(discord.HTTPException):
                view = render.layout(elsewhere.card, self._names)
                await channel.get_partial_message(target).edit(
                    view=view,
                    attachments=render.files(elsewhere.card),
                    allowed_mentions=discord.AllowedMentions.none(),
                )
        if elsewhere.new_card:
            card = dataclasses.replace(elsewhere.new_card, portrait=None)
            await channel.send(view=render.layout(card, self._names))
        if elsewhere.alert:
            await channel.send(**render.alert(elsewhere.alert, self._names))
