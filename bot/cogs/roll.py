"""Rolls."""

from discord import app_commands
from discord.app_commands import Choice, autocomplete, describe
from discord.ext import commands

from bot.cogs.options import (
    Interaction,
    Suggestions,
    character_option,
    matching,
    named_character,
    suggests,
)
from bot.cogs.slash import command
from bot.features.rolls import cards as roll_cards
from bot.features.rolls import service as rolls
from bot.features.rolls import targets
from bot.features.rolls.service import RollRequest
from bot.ui.cards import Reply
from bot.ui.interactions import caller
from rules.core.rolls import Fit

FIT = "How well a Theme fits: it counts three times, twice or once"
fit_option = app_commands.choices(fit=[Choice(name=fit.value, value=fit.value) for fit in Fit])


@suggests
async def terms(interaction: Interaction, typed: str) -> Suggestions:
    return await rolls.completions(caller(interaction), named_character(interaction), typed)


@suggests
async def opposition(interaction: Interaction, typed: str) -> Suggestions:
    is_roll = interaction.command is not None and interaction.command.name == "roll"
    offered = await targets.suggestions(caller(interaction), typed, defences=is_roll)
    return {label: offered[label] for label in matching(typed, offered)}


class RollCommands(commands.Cog):
    @command("Roll traits from your sheet, or plain dice")
    @describe(
        what="Such as STR + Battle Axe, a Theme, a saved roll or 2d6+1",
        against="A number, or a character's defence",
        fit=FIT,
        private="Show it to you alone",
        save_as="A name to roll it by next time",
    )
    @fit_option
    @autocomplete(what=terms, against=opposition)
    @character_option
    async def roll(
        self,
        interaction: Interaction,
        what: str,
        against: str | None = None,
        fit: str | None = None,
        character: str | None = None,
        private: bool = False,
        save_as: str | None = None,
    ) -> Reply:
        request = RollRequest(what, against, Fit(fit) if fit else None, private)
        rolled = await rolls.roll(caller(interaction), character, request, save_as)
        return roll_cards.result(rolled, private=private)


COGS = (RollCommands,)
