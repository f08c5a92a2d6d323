"""A slash command that returns its reply, as a button's action does."""

from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any

import discord
from discord import app_commands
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
