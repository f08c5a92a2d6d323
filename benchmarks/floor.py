"""The benchmark's floor: a bare discord.py bot on stock asyncio that answers with a constant."""

import os

import discord
from discord import app_commands

CHOICES = [app_commands.Choice(name="pong", value="pong")]


class Floor(discord.Client):
    async def setup_hook(self) -> None:
        await tree.sync()


client = Floor(intents=discord.Intents(guilds=True))
tree = app_commands.CommandTree(client)


@tree.command(description="Answer with a constant")
async def ping(interaction: discord.Interaction, text: str = "") -> None:
    await interaction.response.send_message("pong")


@ping.autocomplete("text")
async def suggest(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return CHOICES


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"])
