"""The campaign's story."""

from discord.app_commands import autocomplete, describe
from discord.ext import commands

from bot.cogs.options import Interaction, any_characters
from bot.cogs.slash import command
from bot.features.chronicle import cards, service
from bot.ui.cards import Reply, whisper
from bot.ui.interactions import caller


class ChronicleCommands(commands.Cog):
    @command("The story so far: who the party turned out to be")
    @describe(character="One character's story. Leave it out for the campaign's")
    @autocomplete(character=any_characters)
    async def chronicle(self, interaction: Interaction, character: str | None = None) -> Reply:
        who = caller(interaction)
        return whisper(cards.card(await service.page(who, character), who))


COGS = (ChronicleCommands,)
