"""What an interaction says: who is asking, and what they typed."""

from collections.abc import Iterator, Mapping
from typing import Any, cast

import discord

from bot.core.caller import DIRECT_MESSAGE, Caller
from bot.ui.responder import Host, Responder
from rules.core.chance import Replayable
from rules.core.refusal import Refusal

TYPED_OPTIONS = (
    discord.AppCommandOptionType.string.value,
    discord.AppCommandOptionType.integer.value,
)
# Either will do.
MANAGING = discord.Permissions(manage_guild=True, administrator=True)


class NeedsBotUser(Refusal):
    """The app was added to the server with its commands alone, and is told nothing about it."""


class CachedServer:
    """A server as discord.py knows it: not at all, while connecting or without a bot user."""

    def __init__(self, member: discord.Member | discord.User, guild: discord.Guild | None) -> None:
        self.member = member
        self.guild = guild if guild and not guild.unavailable else None

    @property
    def owner_id(self) -> int | None:
        return self.guild.owner_id if self.guild else None

    def has_lost_role(self, role_id: int) -> bool:
        return self.guild is not None and self.guild.get_role(role_id) is None

    def has_lost_channel(self, channel_id: int) -> bool:
        return self.guild is not None and self.guild.get_channel(channel_id) is None

    def lets_caller_read(self, channel_id: int) -> bool:
        if not (self.guild and self.guild.me and isinstance(self.member, discord.Member)):
            return False
        channel = self.guild.get_channel_or_thread(channel_id)
        if isinstance(channel, discord.Thread):
            # The bot is not told who is in a private one.
            channel = None if channel.is_private() else channel.parent
        # Of a channel that it cannot view, it is not told every overwrite.
        if channel is None or not channel.permissions_for(self.guild.me).view_channel:
            return False
        rights = channel.permissions_for(self.member)
        return rights.view_channel and rights.read_message_history


def _why_unknown(interaction: discord.Interaction, guild_id: int) -> Refusal:
    if interaction.client.get_guild(guild_id) or not interaction.client.is_ready():
        return Refusal("The bot is still connecting to this server. Try again in a moment.")
    return NeedsBotUser(
        "Untold was added without its bot user, so it cannot tell which campaign this thread is in."
    )


def _caller(responder: Responder) -> Caller:
    interaction = responder.interaction
    member = interaction.user
    guild = interaction.guild
    channel = interaction.channel
    guild_id = guild.id if guild else DIRECT_MESSAGE
    server = CachedServer(member, interaction.client.get_guild(guild_id))
    parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
    # Thread.category_id raises if the parent is not cached.
    home = guild.get_channel(parent_id) if guild and parent_id else channel
    host = cast(Host, interaction.client)
    return Caller(
        database=host.database,
        chance=Replayable(host.chance),
        server=server,
        still_waiting=responder.require_waiting,
        now=int(responder.created_at),
        guild_id=guild_id,
        channel_id=interaction.channel_id or 0,
        parent_id=parent_id,
        category_id=getattr(home, "category_id", None),
        is_public_thread=isinstance(channel, discord.Thread) and not channel.is_private(),
        category_unknown=_why_unknown(interaction, guild_id)
        if parent_id and not (home or server.guild)
        else None,
        user_id=member.id,
        name=member.display_name,
        # The payload's own ids, and @everyone: `Member.roles` drops those that are not cached.
        role_ids=frozenset((*getattr(member, "_roles", ()), guild_id)),
        manages_server=bool(interaction.permissions.value & MANAGING.value),
        file_limit=interaction.filesize_limit,
        named=None if interaction.message else interaction.namespace.character,
        clicked_id=interaction.message.id if interaction.message else None,
    )


def caller(interaction: discord.Interaction) -> Caller:
    """The same one each time, so that the reply path learns what a service has found."""
    responder = Responder.of(interaction)
    responder.caller = responder.caller or _caller(responder)
    return responder.caller


def payload(interaction: discord.Interaction) -> Mapping[str, Any]:
    return interaction.data or {}


def is_private(interaction: discord.Interaction) -> bool:
    """Whether the message that was clicked is one that only the caller sees."""
    return interaction.message is not None and interaction.message.flags.ephemeral


def _boxes(interaction: discord.Interaction) -> Iterator[Mapping[str, Any]]:
    return (label["component"] for label in payload(interaction).get("components", ()))


def fields(interaction: discord.Interaction) -> dict[str, str]:
    """What was typed in a form, by the keys of its boxes."""
    return {box["custom_id"]: box["value"] or "" for box in _boxes(interaction) if "value" in box}


def picks(interaction: discord.Interaction) -> dict[str, list[str]]:
    """What was chosen in a form's lists."""
    return {box["custom_id"]: box["values"] for box in _boxes(interaction) if "values" in box}


def _options(options: list[dict[str, Any]]) -> Iterator[str]:
    for option in options:
        if option["type"] in TYPED_OPTIONS:
            yield f"{option['name']}: {option['value']}"
        yield from _options(option.get("options", []))


def typed(interaction: discord.Interaction) -> str:
    """All the text in a command or a form, to hand back with a refusal."""
    texts = [*_options(payload(interaction).get("options", [])), *fields(interaction).values()]
    return "\n".join(filter(None, texts))
