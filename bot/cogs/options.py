"""Options that several commands share, and their suggestions."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Mapping
from functools import wraps
from itertools import islice
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.core import roster, workers
from bot.db.database import Unavailable
from bot.ui.cards import MOST_OPTIONS
from bot.ui.interactions import caller
from bot.ui.markdown import cut
from rules.core.refusal import Refusal
from rules.core.text import fold

Interaction = discord.Interaction
Suggestions = Iterable[str] | Mapping[str, str]
Autocomplete = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]

CHARACTER = "Whose? Leave it out for your own"


def suggests(source: Callable[[Interaction, str], Awaitable[Suggestions]]) -> Autocomplete:
    """Make an autocomplete from a function that gives values, or labels with their values."""

    @wraps(source)
    async def autocomplete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        try:
            found = await source(interaction, typed)
        except Refusal, Unavailable:
            # The command itself will say what is wrong.
            return []
        pairs = found.items() if isinstance(found, Mapping) else ((each, each) for each in found)
        # A name that is cut short still resolves, as a prefix.
        return [
            Choice(name=cut(label, 100), value=cut(value, 100))
            for label, value in islice(pairs, MOST_OPTIONS)
        ]

    return autocomplete


def matching(typed: str, names: Iterable[str]) -> Iterable[str]:
    """Those that start with the text, then those that hold it."""
    if not (key := fold(typed)):
        # A list, since a mapping would be taken for labels with their values.
        return list(names)
    starting: list[str] = []
    holding: list[str] = []
    for name in names:
        if (place := fold(name).find(key)) >= 0:
            (holding if place else starting).append(name)
    return starting + holding


def named_character(interaction: Interaction) -> str | None:
    """The character option of a command that is still being typed."""
    return interaction.namespace.character or None


@suggests
async def own_characters(interaction: Interaction, typed: str) -> Suggestions:
    return matching(typed, await roster.names(caller(interaction)))


@suggests
async def any_characters(interaction: Interaction, typed: str) -> Suggestions:
    return matching(typed, await roster.names(caller(interaction), anyones=True))


def character_option[T](function: T) -> T:
    described = app_commands.describe(character=CHARACTER)(function)
    return app_commands.autocomplete(character=own_characters)(described)


async def contents(attachment: discord.Attachment, most_bytes: int, what: str) -> bytes:
    if attachment.size > most_bytes:
        raise Refusal(
            f"{what} is at most {most_bytes // 2**20} MiB, and that has {attachment.size:,} bytes."
        )
    try:
        return await attachment.read()
    except discord.HTTPException as error:
        raise Refusal("Discord would not hand over that file. Attach it again.") from error


async def read_upload[T](
    attachment: discord.Attachment, most_bytes: int, what: str, read: Callable[[bytes], T]
) -> T:
    """Off the event loop. Those that wait their turn are not downloaded yet, and take no memory."""
    async with workers.places_in_line:
        return await asyncio.to_thread(read, await contents(attachment, most_bytes, what))
