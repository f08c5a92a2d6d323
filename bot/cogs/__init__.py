"""Slash commands. Each reads its options, calls one service and shows the result."""

from discord.ext import commands

from bot.cogs.campaign import CampaignCommands, LibraryCommands
from bot.cogs.char import CharacterCommands, characters_menu
from bot.cogs.fight import InitiativeCommands, PoolCommands
from bot.cogs.roll import ContestCommands, RollCommands
from bot.cogs.table import TableCommands
from bot.cogs.theme import ThemeCommands

# No command leads straight to these cards, so nothing else would register their buttons.
from bot.ui import taps, themes  # noqa: F401

COGS: tuple[type[commands.Cog], ...] = (
    CharacterCommands,
    ThemeCommands,
    TableCommands,
    CampaignCommands,
    LibraryCommands,
    RollCommands,
    ContestCommands,
    PoolCommands,
    InitiativeCommands,
)
MENUS = (characters_menu,)
