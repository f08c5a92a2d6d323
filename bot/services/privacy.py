"""What is stored about a person, on one server or on all: seen, downloaded and erased."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass, field
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import orjson

from bot.db import housekeeping, queries, stores
from bot.db.database import Tx
from bot.db.records import Campaign, Character, Entry, Portrait, Record
from bot.services import exports
from bot.services.seat import Caller


@dataclass
class Holdings:
    servers: int = 0
    characters: list[Character] = field(default_factory=list)
    drafts: list[Record] = field(default_factory=list)
    requests: list[Record] = field(default_factory=list)
    rolls: list[Record] = field(default_factory=list)
    runs: list[Campaign] = field(default_factory=list)
    lines_of_history: int = 0


async def _servers(caller: Caller, tx: Tx, everywhere: bool) -> list[int]:
    if not everywhere:
        return [caller.guild_id]
    user = caller.user_id
    rows = await tx.rows(housekeeping.servers_of_user, user=user, pattern=f"%{user}%")
    return [guild_id for (guild_id,) in rows]


async def _campaigns_run(tx: Tx, guild: int, user: int) -> list[Campaign]:
    return [c for c in await queries.campaigns_of_server.all(tx, guild=guild) if user in c.gm_users]


async def holdings(caller: Caller, *, everywhere: bool) -> Holdings:
    held = Holdings()
    async with caller.database.read() as tx:
        for guild in await _servers(caller, tx, everywhere):
            scope = {"guild": guild, "user": caller.user_id}
            held.servers += 1
            held.characters += await housekeeping.owned_characters.all(tx, **scope)
            held.drafts += await housekeeping.own_drafts.all(tx, **scope)
            held.requests += await housekeeping.own_requests.all(tx, **scope)
            held.rolls += await housekeeping.own_rolls.all(tx, **scope)
            held.runs += await _campaigns_run(tx, **scope)
            held.lines_of_history += (await tx.rows(housekeeping.count_of_acts, **scope))[0][0]
    return held


def _pack(
    files: ZipFile, character: Character, portrait: Portrait | None, entries: Iterable[Entry]
) -> None:
    stem = f"{character.id}-{exports.file_stem(character.name)}"
    files.writestr(f"{stem}.json", exports.write(character, portrait.image if portrait else None))
    with files.open(f"{stem}-history.jsonl", "w") as lines:
        for entry in entries:
            lines.write(entry.model_dump_json().encode() + b"\n")


async def download(caller: Caller, *, everywhere: bool) -> bytes:
    """A zip with each character as /char export writes it, its history, and everything else."""
    held, archive = await holdings(caller, everywhere=everywhere), BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED, compresslevel=1) as files:
        for character in held.characters:
            async with caller.database.read() as tx:
                portrait = await queries.portrait_of.first(tx, character=character.id)
                entries = await queries.history_of.each(tx, character=character.id)
            await asyncio.to_thread(_pack, files, character, portrait, entries)
        rest = {
            "user_id": str(caller.user_id),
            "gm_of": [campaign.name for campaign in held.runs],
            "drafts": [draft.as_json() for draft in held.drafts],
            "requests": [request.as_json() for request in held.requests],
            "rolled_attributes": [roll.as_json() for roll in held.rolls],
        }
        files.writestr("everything-else.json", orjson.dumps(rest, option=orjson.OPT_INDENT_2))
    return archive.getvalue()


async def erase(caller: Caller, *, everywhere: bool) -> list[Campaign]:
    """Gives the campaigns on this server that have lost a GM by it."""
    async with caller.database.read() as tx:
        servers = await _servers(caller, tx, everywhere)
    user, left = caller.user_id, []
    async with caller.database.write(*servers) as tx:
        for guild in servers:
            for statement in housekeeping.ERASURE:
                await tx.rows(statement, guild=guild, user=user)
            for campaign in await _campaigns_run(tx, guild, user):
                others = [gm for gm in campaign.gm_users if gm != user]
                left.append(await stores.campaigns.change(tx, campaign, gm_users=others))
    return [each for each in left if each.guild_id == caller.guild_id and not each.deleted_at]
