"""The hourly chores. Each is tried whatever became of the others."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime

import aiohttp
import discord
from sqlalchemy import URL

from bot.db.database import Database
from bot.hosting import backups, erasures, pruning
from bot.hosting.backups import keeping

log = logging.getLogger(__name__)

EVERY_SECONDS = 60 * 60
PATIENCE = aiohttp.ClientTimeout(total=10)
NOTABLE_DRIFT = timedelta(minutes=5)


async def discords_time() -> datetime | None:
    """What is old is judged by this. Rows are dated by Discord too, and no host can set it."""
    address = discord.http.Route("GET", "/gateway").url
    headers = {
        "User-Agent": f"DiscordBot (https://discordpy.readthedocs.io, {discord.__version__})"
    }
    try:
        async with aiohttp.request("GET", address, headers=headers, timeout=PATIENCE) as response:
            response.raise_for_status()
            now = parsedate_to_datetime(response.headers.get("Date", "")).astimezone(UTC)
    except (aiohttp.ClientError, TimeoutError, ValueError) as error:
        log.warning("Discord did not tell the time, so nothing is deleted for now: %s", error)
        return None
    if abs(now - datetime.now(UTC)) > NOTABLE_DRIFT:
        log.warning("This machine's clock is wrong. Untold goes by Discord's, which says %s.", now)
    return now


@contextmanager
def chore(name: str) -> Iterator[None]:
    try:
        yield
    except Exception:
        log.exception("%s failed, and is tried again within an hour.", name)


async def keep_house(database: Database, url: URL, now: datetime | None) -> None:
    with chore("Emptying the write-ahead log"):
        await database.checkpoint()
    with chore("The backup"):
        await backups.back_up_daily(url, now)
    if now is None:
        return
    with chore("Pruning"):
        await pruning.prune(database, int(now.timestamp()))
    with chore("Forgetting old erasures"):
        # A host's own copies may be kept as long as any of the bot's.
        longest = max(keeping.KEPT_FOR.values())
        oldest = min([now.date() - longest, *(each.made for each in backups.kept(url))])
        await erasures.forget(database, before=oldest)


async def run(database: Database, url: URL, *, is_first_shard: bool) -> None:
    while True:
        if is_first_shard:
            await keep_house(database, url, await discords_time())
        await note_erasures(database, url)
        log.debug("The hourly chores are done.")
        await asyncio.sleep(EVERY_SECONDS)


async def note_erasures(database: Database, url: URL) -> None:
    with chore("Noting erasures beside the backups"):
        await erasures.reconcile(database, backups.folder(url))
