"""Running the real bot until it is told to stop."""

import asyncio
import logging
import signal
from contextlib import suppress
from datetime import UTC, datetime

import discord

from bot.client import Untold
from bot.db.database import connect
from bot.hosting import backups, pruning
from bot.hosting.config import HostSettings

log = logging.getLogger(__name__)

UPKEEP_SECONDS = 60 * 60
FAREWELL_SECONDS = 8


class Redacting(logging.Formatter):
    """Libraries log requests and errors as they please, so secrets are removed last."""

    def __init__(self, *secrets: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self.secrets = secrets

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in self.secrets:
            text = text.replace(secret, "[secret]")
        return text


def _set_up_logging(level: str, token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(token))
    logging.basicConfig(level=level, handlers=[handler])
    # At DEBUG these would log players' text, and the tokens that answer their interactions.
    for name in ("discord", "aiosqlite", "alembic"):
        logging.getLogger(name).setLevel(max(logging.getLogger().level, logging.INFO))
    logging.getLogger("alembic").setLevel(logging.WARNING)


async def _keep_house(bot: Untold, settings: HostSettings) -> None:
    await bot.wait_until_ready()
    while True:
        now = datetime.now(UTC)
        # The backup comes first, in case the clock is wrong about what is old.
        try:
            await backups.back_up_daily(settings.url, now)
            await pruning.prune(bot.database, int(now.timestamp()))
        except Exception:
            log.exception("The backup or the pruning failed. Both are tried again in an hour.")
        await asyncio.sleep(UPKEEP_SECONDS)


async def _run(bot: Untold, settings: HostSettings, token: str) -> None:
    await bot.login(token)
    invite = discord.utils.oauth_url(
        bot.application_id or 0, permissions=discord.Permissions.none()
    )
    print(f"Untold is running. Invite it to a server: {invite}", flush=True)  # noqa: T201
    chores = [asyncio.create_task(_keep_house(bot, settings))] if bot.is_first_shard else []
    try:
        await bot.connect()
    finally:
        for chore in chores:
            chore.cancel()
        await asyncio.gather(*chores, return_exceptions=True)


def stop_signal() -> asyncio.Event:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        # Windows has no such handlers. There Ctrl+C stops it, and every commit is safe anyway.
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop


async def serve(settings: HostSettings, token: str) -> None:
    _set_up_logging(settings.log_level, token)
    stop = stop_signal()
    await backups.prepare(settings.url)
    async with (
        connect(settings.url) as database,
        Untold(database, shard_count=settings.shard_count, shard_ids=settings.shard_ids) as bot,
    ):
        running, stopping = (
            asyncio.create_task(_run(bot, settings, token)),
            asyncio.create_task(stop.wait()),
        )
        await asyncio.wait((running, stopping), return_when=asyncio.FIRST_COMPLETED)
        stopping.cancel()
        await bot.finish_work(FAREWELL_SECONDS)
        running.cancel()
        with suppress(asyncio.CancelledError):
            await running
    log.info("Stopped.")
