"""Running the real bot until it is told to stop."""

import asyncio
import gc
import logging
import signal
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

import discord
from sqlalchemy import URL

from bot.client import Untold
from bot.db import schema
from bot.db.database import connect
from bot.features.privacy.erasures import LISTENERS
from bot.hosting import backups, erasures, locks, starting, upkeep
from bot.hosting.config import HostSettings
from bot.hosting.shard_locks import EVERY_SHARD, Shard

log = logging.getLogger(__name__)

FAREWELL_SECONDS = 8
FULL_COLLECTION_EVERY = 100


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


async def _keep_house(bot: Untold, url: URL) -> None:
    await bot.wait_until_ready()
    await upkeep.run(bot.database, url, is_first_shard=bot.is_first_shard)


async def _run(bot: Untold, url: URL, token: str) -> None:
    await bot.login(token)
    # All the code is loaded now. Searching it for garbage again would stall every server each time.
    gc.collect()
    gc.freeze()
    # So would the several full searches that reading one large party sets off by default.
    gc.set_threshold(*gc.get_threshold()[:2], FULL_COLLECTION_EVERY)
    starting.require_gateway_interactions(bot.application)
    await starting.wait_for_logins(bot)
    invite = discord.utils.oauth_url(
        bot.application_id or 0, permissions=discord.Permissions.none()
    )
    print(f"Untold is running. Invite it to a server: {invite}", flush=True)  # noqa: T201
    chores = asyncio.create_task(_keep_house(bot, url))
    try:
        await bot.connect()
    finally:
        chores.cancel()
        await asyncio.gather(chores, return_exceptions=True)


def stop_signal() -> asyncio.Event:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        # Windows has no such handlers. There Ctrl+C stops it, and every commit is safe anyway.
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop


@asynccontextmanager
async def _ready_database(
    settings: HostSettings, token: str, new: bool
) -> AsyncIterator[locks.Lock]:
    url = settings.url
    version = await backups.version_of(url)
    if version is None and not new:
        await starting.require_first_run(url, token)
    if version is not None and new:
        raise schema.Unusable(
            f"There is a database at {starting.place(url)} already, and --new never replaces one. "
            "Start without --new."
        )
    shards = [Shard(settings.shard_count or 1, each) for each in settings.shard_ids or ()]
    async with locks.holding(url, "bot", shards or EVERY_SHARD) as lock:
        if version != schema.LATEST:
            await backups.prepare(url, await upkeep.discords_time() if version else None)
        size = await backups.size_of(url) / (1 << 20)
        log.info(
            "The %s is %s (%.1f MiB).",
            "database" if version else "new database",
            starting.place(url),
            size,
        )
        yield lock


async def serve(settings: HostSettings, token: str, *, new: bool = False) -> None:
    _set_up_logging(settings.log_level, token)
    stop = stop_signal()
    url = settings.url
    async with _ready_database(settings, token, new) as lock, connect(url) as unguarded:
        database = lock.guard(unguarded)
        # The database may have been put back by other means than `untold restore`.
        await erasures.repeat(database, backups.folder(url))
        LISTENERS.append(partial(upkeep.note_erasures, database, url))
        bot = Untold(database, shard_count=settings.shard_count, shard_ids=settings.shard_ids)
        async with bot:
            endings = [
                asyncio.create_task(each)
                for each in (_run(bot, url, token), lock.watch(), stop.wait())
            ]
            await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
            await bot.finish_work(FAREWELL_SECONDS)
            for ending in endings:
                ending.cancel()
            for outcome in await asyncio.gather(*endings, return_exceptions=True):
                if isinstance(outcome, Exception):
                    raise outcome
    log.info("Stopped.")
