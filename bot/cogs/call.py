"""The GM's call for a roll."""

from discord.app_commands import autocomplete, describe
from discord.ext import commands

from bot.cogs.options import Interaction, Suggestions, matching, own_characters, suggests
from bot.cogs.slash import command
from bot.features.calls import cards, opposition, service
from bot.ui.cards import Reply
from bot.ui.interactions import caller


@suggests
async def difficulties(interaction: Interaction, typed: str) -> Suggestions:
    return matching(typed, await opposition.suggestions(caller(interaction), typed))


class CallCommands(commands.Cog):
    @command("GM: call for a roll, which each player makes with a button")
    @describe(
        what="What it is for, such as Cross the rooftops",
        against="A number, a word such as hard, or an NPC",
        character="Who rolls? Leave it out for the whole party",
    )
    @autocomplete(against=difficulties, character=own_characters)
    async def call(
        self, interaction: Interaction, what: str, against: str, character: str | None = None
    ) -> Reply:
        who = caller(interaction)
        return cards.posted(await service.call(who, what, against, character))


COGS = (CallCommands,)
