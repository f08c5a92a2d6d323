"""A slash command that returns its reply, as a button's action does."""

from collections.abc import Awaitable, Callable, Iterable
from functools import wraps
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.ui import replies
from bot.ui.cards import Reply

Callback = Callable[..., Awaitable[Reply]]


def command(
    description: str, *, name: str = ""
) -> Callable[[Callback], app_commands.Command[Any, ..., None]]:
    def declare(callback: Callback) -> app_commands.Command[Any, ..., None]:
        # discord.py reads the options from the signature, which `wraps` passes on.
        @wraps(callback)
        async def answer(
            cog: commands.Cog, interaction: discord.Interaction, **options: object
        ) -> None:
            await replies.respond(interaction, callback(cog, interaction, **options))

        return app_commands.command(name=name or callback.__name__, description=description)(answer)

    return declare


def offer(slash: app_commands.Command[Any, ..., None], **options: Iterable[str]) -> None:
    """Give options their choices as a cog loads, from whichever games there are by then."""
    app_commands.choices(
        **{
            option: [Choice(name=value, value=value) for value in dict.fromkeys(values)]
            for option, values in options.items()
        }
    )(slash)
