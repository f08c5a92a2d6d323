"""Loot."""

from discord.app_commands import Range, autocomplete, describe
from discord.ext import commands

from bot.cogs.options import (
    Interaction,
    Suggestions,
    any_characters,
    character_option,
    matching,
    named_character,
    suggests,
)
from bot.cogs.slash import command
from bot.features.items import cards, service
from bot.ui.cards import Reply
from bot.ui.interactions import caller
from rules.core.play_state import MOST_OF_A_THING

Count = Range[int, 1, MOST_OF_A_THING]
COUNT = "How many? Standard: 1"
THING = "Something that is carried"


@suggests
async def carried(interaction: Interaction, typed: str) -> Suggestions:
    return matching(typed, await service.names(caller(interaction), named_character(interaction)))


class ItemCommands(commands.GroupCog, name="item", description="Loot, and what is carried"):
    @command("Pick something up")
    @describe(name="Such as Torch, or Potion: smells of mint", count=COUNT)
    @character_option
    async def add(
        self, interaction: Interaction, name: str, count: Count = 1, character: str | None = None
    ) -> Reply:
        return cards.added(await service.add(caller(interaction), character, name, count))

    @command("Use something up")
    @describe(name=THING, count=COUNT)
    @autocomplete(name=carried)
    @character_option
    async def use(
        self, interaction: Interaction, name: str, count: Count = 1, character: str | None = None
    ) -> Reply:
        return cards.handled(await service.use(caller(interaction), character, name, count))

    @command("Hand something to another character")
    @describe(name=THING, to="Who gets it", count=COUNT)
    @autocomplete(name=carried, to=any_characters)
    @character_option
    async def give(
        self,
        interaction: Interaction,
        name: str,
        to: str,
        count: Count = 1,
        character: str | None = None,
    ) -> Reply:
        return cards.handled(await service.give(caller(interaction), character, name, count, to))

    @command("Leave something behind")
    @describe(name=THING, count=COUNT)
    @autocomplete(name=carried)
    @character_option
    async def drop(
        self, interaction: Interaction, name: str, count: Count = 1, character: str | None = None
    ) -> Reply:
        return cards.handled(await service.drop(caller(interaction), character, name, count))
