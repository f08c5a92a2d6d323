"""What is made sure of before the bot takes its first command."""

import asyncio
import logging
from pathlib import Path

import discord
from sqlalchemy import URL

from bot.db.database import is_sqlite
from bot.db.schema import Unusable
from bot.hosting import backups

log = logging.getLogger(__name__)

# Every version has had these, and no other bot is likely to have them all.
OUR_COMMANDS = {"char", "theme", "levelup", "campaign"}
# Of a day's logins, so many are never used: the library makes some of its own when it reconnects.
SPARE_LOGINS = 100


def place(url: URL) -> str:
    if is_sqlite(url):
        return str(Path(url.database or "").absolute())
    return url.set(drivername="postgresql", query={}).render_as_string(hide_password=True)


def backups_beside(url: URL) -> str | None:
    folder = backups.folder(url).absolute()
    if found := [each.file for each in backups.kept(url)] or sorted(folder.glob("*.db")):
        return f"there are backups, such as {found[0].absolute()}"
    return None


async def _commands_registered(token: str) -> str | None:
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await client.login(token)
        commands = await discord.app_commands.CommandTree(client).fetch_commands()
    if {command.name for command in commands} >= OUR_COMMANDS:
        return "this token has run Untold before"
    return None


def missing(url: URL, sign: str) -> Unusable:
    return Unusable(
        f"The database {place(url)} is missing or empty, but {sign}. Nothing was changed.\n"
        "  If it is elsewhere: run untold from its usual directory, or correct DATABASE_URL.\n"
        "  If it is lost: untold restore FILE\n"
        "  To start again with no characters, and let the old backups expire: untold --new"
    )


async def require_first_run(url: URL, token: str) -> None:
    """A new database in place of a lost one would have replaced every backup within a week."""
    sign = backups_beside(url) or await _commands_registered(token)
    # Asked again, since the signs may be of another shard that started a moment ago.
    if sign and await backups.version_of(url) is None:
        raise missing(url, sign)


def require_gateway_interactions(application: discord.AppInfo | None) -> None:
    if application and application.interactions_endpoint_url:
        raise Unusable(
            "This application has an Interactions Endpoint URL, so Discord sends every command "
            "there and none to Untold. Empty that box under General Information, at "
            f"https://discord.com/developers/applications/{application.id}, and start again."
        )


def pause_before_login(needed: int, left: int, total: int, reset_in: float) -> float:
    """Seconds. Once half of the day's logins are gone, the rest are spread over what remains."""
    if left - needed >= total / 2:
        return 0
    return reset_in * needed / max(left - SPARE_LOGINS, needed)


async def wait_for_logins(bot: discord.AutoShardedClient) -> None:
    """Discord resets a token that uses up its logins, as a restart loop would within hours.

    Discord's own count is used, so it holds across processes, containers and lost disks.
    """
    recommended, _, limit = await bot.http.get_bot_gateway()
    needed = len(bot.shard_ids or range(bot.shard_count or recommended))
    left, total = limit["remaining"], limit["total"]
    if seconds := pause_before_login(needed, left, total, limit["reset_after"] / 1000):
        log.warning(
            "Only %d of today's %d logins to Discord are left, so this one waits %.0f seconds.",
            left,
            total,
            seconds,
        )
        await asyncio.sleep(seconds)
