"""Revealing and applying Themes."""

from discord.app_commands import Range, autocomplete, describe
from discord.ext import commands

from bot.cogs.options import (
    Interaction,
    Suggestions,
    character_option,
    matching,
    named_character,
    own_characters,
    suggests,
)
from bot.cogs.slash import command
from bot.features.requests import cards as request_cards
from bot.features.themes import reveal, ruling
from bot.features.themes import service as themes
from bot.features.themes.reveal import Proposal
from bot.ui.cards import Reply
from bot.ui.interactions import caller


@suggests
async def held_themes(interaction: Interaction, typed: str) -> Suggestions:
    sheet = await themes.sheet_of(caller(interaction), named_character(interaction))
    return matching(typed, sheet.themes)


class ThemeCommands(commands.GroupCog, name="theme", description="Discover who a character is"):
    @command("Reveal one of your undetermined Themes, for the GM to confirm")
    @describe(
        theme="Who have they been all along?",
        story="How does it come out?",
        rating="With Theme points: the rating to reveal or to buy",
        secret="Tell the GM alone, and unveil it when the time comes",
    )
    @character_option
    async def reveal(
        self,
        interaction: Interaction,
        theme: str,
        story: str = "",
        character: str | None = None,
        rating: Range[int, 1, 99] | None = None,
        secret: bool = False,
    ) -> Reply:
        who = caller(interaction)
        asked = await reveal.ask(who, character, Proposal(theme, story, rating, secret))
        return request_cards.posted(asked, who)

    @command("GM: propose a Theme, for its player to accept, reword or decline")
    @describe(
        theme="Who might they have been all along?",
        character="Whose?",
        story="How does it come out?",
    )
    @autocomplete(character=own_characters)
    async def offer(
        self, interaction: Interaction, theme: str, character: str, story: str = ""
    ) -> Reply:
        who = caller(interaction)
        return request_cards.posted(await reveal.offer(who, character, Proposal(theme, story)), who)

    @command("Ask the GM whether a Theme covers something")
    @describe(theme="One of your Themes", to="What it might cover, such as acrobatics")
    @autocomplete(theme=held_themes)
    @character_option
    async def apply(
        self, interaction: Interaction, theme: str, to: str, character: str | None = None
    ) -> Reply:
        who = caller(interaction)
        return request_cards.posted(await ruling.ask(who, character, theme, to), who)


COGS = (ThemeCommands,)
