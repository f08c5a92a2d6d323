"""Erasing a person, and the receipt that lets it be done again after a restore."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Iterable
from typing import NamedTuple

from bot.core.queries import campaigns_of_server
from bot.db import meta, stores
from bot.db.database import Database, Tx
from bot.db.records import Campaign
from bot.features.privacy import queries

EVERYWHERE = 0
END_OF_TIME = 2**63 - 1
# Keys in `meta`. A database that holds a receipt, or has forgotten it, has had that erasure.
RECEIPTS = "erased-"
FORGOTTEN_BEFORE = "erasures forgotten before"

# Told of each erasure before the person is, so that the host has the receipt on disk by then.
LISTENERS: list[Callable[[], Awaitable[None]]] = []

_RECEIPT = re.compile(rf"{RECEIPTS}(\d+)-(\d+)-([0-9a-f]+)")


class Receipt(NamedTuple):
    at: int
    guild_id: int
    # It names nobody, and can only be recognised where the person's id is stored anyway.
    fingerprint: str

    def __str__(self) -> str:
        return f"{RECEIPTS}{self.at}-{self.guild_id}-{self.fingerprint}"


def receipts_among(names: Iterable[str]) -> set[Receipt]:
    found = filter(None, map(_RECEIPT.fullmatch, names))
    return {Receipt(int(each[1]), int(each[2]), each[3]) for each in found}


async def receipts(tx: Tx) -> set[Receipt]:
    return receipts_among(row.key for row in await meta.ALL.all(tx, **meta.starting(RECEIPTS)))


async def forgotten_before(tx: Tx) -> int:
    return int(await meta.get(tx, FORGOTTEN_BEFORE) or 0)


async def _bots(tx: Tx) -> list[str]:
    """The applications that have used this database. An erasure means nothing to any other."""
    return [row.key for row in await meta.ALL.all(tx, **meta.starting(meta.COMMANDS))]


def _fingerprint(bot: str, user: int) -> str:
    return hashlib.blake2b(f"{bot} {user}".encode(), digest_size=16).hexdigest()


async def servers_of(tx: Tx, user: int) -> list[int]:
    rows = await tx.rows(queries.servers_of_user, user=user, pattern=f"%{user}%")
    return [guild_id for (guild_id,) in rows]


async def erase(tx: Tx, guild: int, user: int, until: int = END_OF_TIME) -> list[Campaign]:
    """Gives the campaigns that have lost a GM by it. What they made after `until` stays."""
    for statement in queries.ERASURE:
        await tx.rows(statement, guild=guild, user=user, until=until)
    left = []
    for campaign in await campaigns_of_server.all(tx, guild=guild):
        gms = [gm for gm in campaign.gm_users if gm != user]
        names = {k: name for k, name in campaign.member_names.items() if k != user}
        await stores.campaigns.change(tx, campaign, gm_users=gms, member_names=names)
        left += [campaign] if user in campaign.gm_users else []
    return left


async def keep_receipt(tx: Tx, user: int, guild: int, now: int) -> None:
    for bot in await _bots(tx):
        await meta.put(tx, str(Receipt(now, guild, _fingerprint(bot, user))), "")


async def tell_listeners() -> None:
    for listener in LISTENERS:
        await listener()


async def _everyone(tx: Tx) -> set[int]:
    people = {user for (user,) in await tx.rows(queries.user_ids) if user}
    for (text,) in await tx.rows(queries.texts_with_user_ids):
        # Not parsed, so that a damaged row stops nothing. A number that is nobody's does no harm.
        people.update(map(int, re.findall(r"[0-9]+", text)))
    return people


async def repeat(database: Database, known: Collection[Receipt]) -> int:
    """Make those erasures that this database has not had, and say how many found anyone."""
    async with database.read() as tx:
        had = await receipts(tx)
        since = await forgotten_before(tx)
        if not (missed := {each for each in known if each.at >= since} - had):
            return 0
        by_fingerprint = defaultdict(list)
        for receipt in missed:
            by_fingerprint[receipt.fingerprint].append(receipt)
        bots = await _bots(tx)
        due = [
            (user, receipt, [receipt.guild_id] if receipt.guild_id else await servers_of(tx, user))
            for user in await _everyone(tx)
            for bot in bots
            for receipt in by_fingerprint.get(_fingerprint(bot, user), ())
        ]
    for user, receipt, guilds in due:
        async with database.write(*guilds) as tx:
            for guild in guilds:
                await erase(tx, guild, user, until=receipt.at)
    async with database.write(meta.NO_SERVER) as tx:
        for receipt in missed:
            await meta.put(tx, str(receipt), "")
    return len({(user, receipt.at, receipt.guild_id) for user, receipt, _ in due})


async def forget(database: Database, before: int) -> None:
    async with database.read() as tx:
        old = [each for each in await receipts(tx) if each.at < before]
    if old:
        async with database.write(meta.NO_SERVER) as tx:
            for receipt in old:
                await tx.rows(meta.FORGET_ALL, **meta.starting(str(receipt)))
            await meta.put(tx, FORGOTTEN_BEFORE, str(max(before, await forgotten_before(tx))))
