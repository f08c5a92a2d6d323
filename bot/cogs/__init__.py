"""The command tree. Each command reads its options, calls one feature and returns its reply."""

from discord.ext import commands

from bot import features
from bot.cogs import call, campaign, char, chronicle, contest, fight, roll, table, theme
from bot.cogs.char import characters_menu

features.import_all()

COGS: tuple[type[commands.Cog], ...] = tuple(
    cog
    for module in (char, theme, chronicle, table, campaign, roll, call, contest, fight)
    for cog in module.COGS
)
MENUS = (characters_menu,)
# These need no server, and work in a direct message too.
DIRECT_COMMANDS = ("help", "rules", "privacy", "roll")
