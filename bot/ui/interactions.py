"""What an interaction says: who is asking, and what they typed."""

from collections.abc import Iterator, Mapping
from typing import Any, Protocol, cast

import discord

from bot.db.database import Database
from bot.services.seat import Caller
from rules.core.dice import Chance
from rules.core.refusal import Refusal

TYPED_OPTIONS = (
    discord.AppCommandOptionType.string.value,
    discord.AppCommandOptionType.integer.value,
)


class Host(Protocol):
    database: Database
    chance: Chance


def caller(interaction: discord.Interaction) -> Caller:
    member, guild, channel = interaction.user, interaction.guild, interaction.channel
    if not (isinstance(member, discord.Member) and guild and channel):
        raise Refusal("Characters live on a server. Use this in one of its channels.")
    parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
    # Thread.category_id raises if the parent is not cached.
    home = guild.get_channel(parent_id) if parent_id else channel
    is_described = not guild.unavailable and interaction.client.get_guild(guild.id)
    if home is None and not is_described:
        # Without the thread's category, this could land in the wrong campaign.
        raise Refusal("The bot is still connecting to this server. Try again in a moment.")
    host = cast(Host, interaction.client)
    return Caller(
        database=host.database,
        chance=host.chance,
        now=int(interaction.created_at.timestamp()),
        guild_id=guild.id,
        server_owner_id=guild.owner_id,
        channel_id=channel.id,
        parent_id=parent_id,
        category_id=getattr(home, "category_id", None),
        user_id=member.id,
        role_ids=frozenset(role.id for role in member.roles),
        manages_server=interaction.permissions.manage_guild
        or interaction.permissions.administrator,
    )


def payload(interaction: discord.Interaction) -> Mapping[str, Any]:
    return interaction.data or {}


def is_private(interaction: discord.Interaction) -> bool:
    """Whether the message that was clicked is one that only the caller sees."""
    return interaction.message is not None and interaction.message.flags.ephemeral


def fields(interaction: discord.Interaction) -> dict[str, str]:
    """A form's answers, by the keys of its boxes."""
    boxes = (label["component"] for label in payload(interaction).get("components", ()))
    return {box["custom_id"]: box.get("value") or "".join(box.get("values") or ()) for box in boxes}


def _options(options: list[dict[str, Any]]) -> Iterator[str]:
    for option in options:
        if option["type"] in TYPED_OPTIONS:
            yield f"{option['name']}: {option['value']}"
        yield from _options(option.get("options", []))


def typed(interaction: discord.Interaction) -> str:
    """All the text in a command or a form, to hand back with a refusal."""
    texts = [*_options(payload(interaction).get("options", [])), *fields(interaction).values()]
    return "\n".join(filter(None, texts))
