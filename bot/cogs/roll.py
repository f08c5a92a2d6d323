"""Rolls."""

from discord import app_commands
from discord.app_commands import Choice, autocomplete, describe
from discord.ext import commands

from bot.cogs.options import (
    CHARACTER,
    Interaction,
    Suggestions,
    character_option,
    matching,
    named_character,
    suggests,
)
from bot.cogs.slash import command
from bot.core import roster
from bot.features.rolls import cards as roll_cards
from bot.features.rolls import saved, saved_cards, targets
from bot.features.rolls import service as rolls
from bot.features.rolls.service import RollRequest
from bot.ui.cards import Reply, whisper
from bot.ui.interactions import caller
from bot.ui.markdown import size
from rules.core.rolls import Fit
from rules.core.text import fold

LONGEST_SUGGESTION = 100
FIT = "How well a Theme fits: it counts three times, twice or once"
fit_option = app_commands.choices(fit=[Choice(name=fit.value, value=fit.value) for fit in Fit])


@suggests
async def terms(interaction: Interaction, typed: str) -> Suggestions:
    found = await rolls.completions(caller(interaction), named_character(interaction), typed)
    # Cut short to fit a suggestion, a long roll would be another roll.
    return found if size(typed) <= LONGEST_SUGGESTION else []


@suggests
async def opposition(interaction: Interaction, typed: str) -> Suggestions:
    is_roll = interaction.command is not None and interaction.command.name == "roll"
    offered = await targets.suggestions(caller(interaction), typed, defences=is_roll)
    exact_first = sorted(matching(typed, offered), key=lambda label: fold(label) != fold(typed))
    return {label: offered[label] for label in exact_first}


@suggests
async def played(interaction: Interaction, typed: str) -> Suggestions:
    who = caller(interaction)
    return matching(typed, [*await targets.foes_played(who), *await roster.names(who)])


class RollCommands(commands.Cog):
    @command("Roll traits from your sheet, or plain dice")
    @describe(
        what="Such as STR + Battle Axe, a Theme, a saved roll, 2d6+1 or d20+2 adv",
        against="A number, or a character's defence",
        fit=FIT,
        character=CHARACTER,
        label="What the roll is for",
        private="Show it to you alone",
        save_as="A name to roll it by next time",
    )
    @fit_option
    @autocomplete(what=terms, against=opposition, character=played)
    async def roll(
        self,
        interaction: Interaction,
        what: str,
        against: str | None = None,
        fit: str | None = None,
        character: str | None = None,
        label: str = "",
        private: bool = False,
        save_as: str | None = None,
    ) -> Reply:
        request = RollRequest(what, against, Fit.named(fit), private, label, save_as)
        rolled = await rolls.roll(caller(interaction), character, request)
        return roll_cards.result(rolled, private=private)

    @command("List your saved rolls, and delete any")
    @character_option
    async def rolls(self, interaction: Interaction, character: str | None = None) -> Reply:
        return whisper(saved_cards.listed(await saved.owner(caller(interaction), character)))


COGS = (RollCommands,)
