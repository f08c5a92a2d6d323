"""The bot: its commands, its one listener for buttons and forms, and its connection's options."""

import hashlib
import logging
from random import SystemRandom

import discord
import orjson
from discord import app_commands
from discord.ext import commands

from bot.cogs import COGS
from bot.db.database import Database
from bot.services import upkeep
from bot.ui import replies, router
from rules.dice import Chance

log = logging.getLogger(__name__)


class Tree(app_commands.CommandTree["Untold"]):
    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        await replies.fail(interaction, error.__cause__ or error)


class Untold(commands.AutoShardedBot):
    def __init__(
        self,
        database: Database,
        *,
        chance: Chance | None = None,
        shard_count: int | None = None,
        shard_ids: list[int] | None = None,
    ) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            tree_cls=Tree,
            max_messages=None,
            guild_ready_timeout=0.2,
            shard_count=shard_count,
            shard_ids=shard_ids,  # type: ignore[arg-type]
        )
        self.database = database
        self.chance = chance or SystemRandom()

    async def setup_hook(self) -> None:
        for cog in COGS:
            await self.add_cog(cog(self))
        if self.shard_ids is None or 0 in self.shard_ids:
            await self._register_commands()

    async def _register_commands(self) -> None:
        """Only when they have changed, since Discord rations it."""
        described = orjson.dumps([command.to_dict(self.tree) for command in self.tree.get_commands()])
        key, digest = f"commands of {self.application_id}", hashlib.sha256(described).hexdigest()
        if await upkeep.recall(self.database, key) != digest:
            await self.tree.sync()
            await upkeep.remember(self.database, key, digest)
            log.info("Registered the commands with Discord.")

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await router.dispatch(interaction)
