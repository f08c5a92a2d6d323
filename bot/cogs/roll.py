"""Rolls and contests."""

from typing import Literal

from discord import app_commands
from discord.app_commands import Choice, Range, autocomplete, describe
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
from bot.services import contests, opponents, rolls
from bot.services.contests import Engaged
from bot.services.rolls import Wish
from bot.ui import contests as contest_cards
from bot.ui import rolls as roll_cards
from bot.ui.cards import Card, Reply, post
from bot.ui.interactions import caller
from bot.ui.replies import notice
from rules.core.rolls import Fit
from rules.mechanics.contests import MOST_EFFECT

FIT = "How well a Theme fits: it counts three times, twice or once"
fit_option = app_commands.choices(fit=[Choice(name=fit.value, value=fit.value) for fit in Fit])


@suggests
async def terms(interaction: Interaction, typed: str) -> Suggestions:
    return await rolls.completions(caller(interaction), named_character(interaction), typed)


@suggests
async def targets(interaction: Interaction, typed: str) -> Suggestions:
    is_roll = interaction.command is not None and interaction.command.name == "roll"
    offered = await opponents.suggestions(caller(interaction), typed, defences=is_roll)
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
    @autocomplete(what=terms, against=targets)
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
        wish = Wish(what, against, Fit(fit) if fit else None, private)
        rolled = await rolls.roll(caller(interaction), character, wish, save_as)
        return roll_cards.result(rolled, private=private)

    @command("Show a character's severe checks. A GM can set or clear them")
    @describe(
        count="How many. 0 clears them, and leaving it out shows them",
        sphere="Leave it out for every roll",
    )
    @character_option
    async def checks(
        self,
        interaction: Interaction,
        character: str | None = None,
        count: Range[int, 0, 99] | None = None,
        sphere: Literal["Physical", "Mental", "Social"] | None = None,
    ) -> Reply:
        if count is None:
            checked = await contests.checks_of(caller(interaction), character)
        else:
            checked = await contests.set_checks(caller(interaction), character, count, sphere)
        return post(contest_cards.checks_card(checked), private=checked.sheet.npc)


class ContestCommands(commands.GroupCog, name="contest", description="Samsara's full contests"):
    @command("Begin a full contest against a rating or a character")
    @describe(
        what="Your approach: traits or a Theme",
        against="A rating such as 9, or a character",
        effect="Multiplies the checks that each roll gives. Standard: 1",
        fit=FIT,
    )
    @fit_option
    @autocomplete(what=terms, against=targets)
    @character_option
    async def start(
        self,
        interaction: Interaction,
        what: str,
        against: str,
        effect: Range[int, 1, MOST_EFFECT] = 1,
        fit: str | None = None,
        character: str | None = None,
    ) -> Reply:
        who = caller(interaction)
        started = await contests.start(
            who, character, what, against, effect, Fit(fit) if fit else None
        )
        if isinstance(started, Engaged):
            note = Card(notice("That contest is still on. It must end before another begins."))
            return contest_cards.posted(started.bout, who)._replace(aside=note)
        return contest_cards.posted(started, who)
