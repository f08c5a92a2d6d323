"""What is stored about a person, on one server or on all: seen, downloaded and erased."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass, field
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import orjson

from bot.core.caller import Caller
from bot.core.queries import campaigns_of_server
from bot.db import stores
from bot.db.database import Tx
from bot.db.records import Campaign, Character, Entry, Portrait, Record
from bot.features.characters.queries import portrait_of
from bot.features.history.queries import history_of
from bot.features.privacy import queries
from bot.features.transfer import character_file


@dataclass
class StoredData:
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
    rows = await tx.rows(queries.servers_of_user, user=user, pattern=f"%{user}%")
    return [guild_id for (guild_id,) in rows]


async def _campaigns_run(tx: Tx, guild: int, user: int) -> list[Campaign]:
    return [c for c in await campaigns_of_server.all(tx, guild=guild) if user in c.gm_users]


async def stored_data(caller: Caller, *, everywhere: bool) -> StoredData:
    held = StoredData()
    async with caller.database.read() as tx:
        for guild in await _servers(caller, tx, everywhere):
            scope = {"guild": guild, "user": caller.user_id}
            held.servers += 1
            held.characters += await queries.owned_characters.all(tx, **scope)
            held.drafts += await queries.own_drafts.all(tx, **scope)
            held.requests += await queries.own_requests.all(tx, **scope)
            held.rolls += await queries.own_rolls.all(tx, **scope)
            held.runs += await _campaigns_run(tx, **scope)
            held.lines_of_history += (await tx.rows(queries.count_of_acts, **scope))[0][0]
    return held


def _pack(
    files: ZipFile, character: Character, portrait: Portrait | None, entries: Iterable[Entry]
) -> None:
    stem = f"{character.id}-{character_file.file_stem(character.name)}"
    files.writestr(
        f"{stem}.json", character_file.write(character, portrait.image if portrait else None, {})
    )
    with files.open(f"{stem}-history.jsonl", "w") as lines:
        for entry in entries:
            lines.write(entry.model_dump_json().encode() + b"\n")


async def download(caller: Caller, *, everywhere: bool) -> bytes:
    """A zip with each character as /char export writes it, its history, and everything else."""
    held = await stored_data(caller, everywhere=everywhere)
    archive = BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED, compresslevel=1) as files:
        for character in held.characters:
            async with caller.database.read() as tx:
                portrait = await portrait_of.first(tx, character=character.id)
                entries = await history_of.each(tx, character=character.id)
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
    user = caller.user_id
    left = []
    async with caller.writing(*servers) as tx:
        for guild in servers:
            for statement in queries.ERASURE:
                await tx.rows(statement, guild=guild, user=user)
            for campaign in await campaigns_of_server.all(tx, guild=guild):
                gms = [gm for gm in campaign.gm_users if gm != user]
                names = {k: name for k, name in campaign.member_names.items() if k != user}
                await stores.campaigns.change(tx, campaign, gm_users=gms, member_names=names)
                left += [campaign] if user in campaign.gm_users else []
    return [each for each in left if each.guild_id == caller.guild_id and not each.deleted_at]
