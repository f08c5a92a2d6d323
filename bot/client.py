"""The bot: its commands, its one listener for buttons and forms, and its connection's options."""

import asyncio
import hashlib
import logging
from collections import deque
from random import SystemRandom
from typing import Any

import discord
import orjson
from discord import app_commands
from discord.ext import commands

from bot.cogs import COGS, DIRECT_COMMANDS, MENUS
from bot.db import meta
from bot.db.transactions import Database
from bot.ui import replies, router
from bot.ui.responder import Responder
from rules.core.dice import Chance

log = logging.getLogger(__name__)

# Untold has no voice, so the libraries for it are not missing.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class Tree(app_commands.CommandTree["Untold"]):
    async def interaction_check(self, interaction: discord.Interaction[Untold], /) -> bool:
        interaction.client.note_work(interaction)
        return True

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
        self.lags: deque[float] = deque(maxlen=32)
        self._work: set[asyncio.Task[object]] = set()

    @property
    def is_first_shard(self) -> bool:
        """Of several processes, this one does what needs doing once."""
        return self.shard_ids is None or 0 in self.shard_ids

    async def setup_hook(self) -> None:
        for cog in COGS:
            await self.add_cog(cog())
        for command in self.tree.get_commands():
            if command.name in DIRECT_COMMANDS:
                command.allowed_contexts = app_commands.AppCommandContext(
                    guild=True, dm_channel=True
                )
        for menu in MENUS:
            self.tree.add_command(menu)
        if self.is_first_shard:
            await self._register_commands()

    async def _register_commands(self) -> None:
        """Only when they have changed, here or on Discord, since Discord rations it."""
        key = f"{meta.COMMANDS}{self.application_id}"
        remembered = await meta.recall(self.database, key)
        if remembered is None or remembered != await self._digest_of_commands():
            await self.tree.sync()
            await meta.remember(self.database, key, await self._digest_of_commands())
            log.info("Registered the commands with Discord.")

    async def _digest_of_commands(self) -> str:
        # Discord's side counts too: since a backup, another version may have registered its own.
        registered = await self.http.get_global_commands(self.application_id or 0)
        theirs = sorted((command["id"], command.get("version")) for command in registered)
        ours = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        return hashlib.sha256(orjson.dumps([ours, theirs])).hexdigest()

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:  # noqa: ANN401
        # The tree answers commands. A listener's task for one would run ahead of its answer.
        if event != "interaction" or router.is_routed(args[0]):
            super().dispatch(event, *args, **kwargs)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        self.note_work(interaction)
        await router.dispatch(interaction)

    def note_work(self, interaction: discord.Interaction) -> None:
        if task := asyncio.current_task():
            self._work.add(task)
            task.add_done_callback(self._work.discard)
            task.add_done_callback(lambda _: Responder.release(interaction))

    async def finish_work(self, seconds: float) -> None:
        """Take no more interactions, and answer those that have come."""
        for shard in self.shards.values():
            await shard.disconnect()
        if self._work:
            await asyncio.wait(self._work, timeout=seconds)
