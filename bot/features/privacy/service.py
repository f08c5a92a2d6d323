"""What is stored about a person, on one server or on all: seen, downloaded and erased."""

import asyncio
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import orjson

from bot.core.audiences import audience_of, story_of
from bot.core.caller import Caller
from bot.core.queries import campaigns_of_server
from bot.db import stores
from bot.db.records import Campaign, Character, Draft, Entry, Record
from bot.db.transactions import Tx
from bot.features.characters.queries import portrait_of
from bot.features.chronicle.service import stories_for_file
from bot.features.history.queries import history_of
from bot.features.privacy import erasures, queries
from bot.features.transfer import character_file
from rules.core.refusal import Refusal

# Discord takes no larger upload on most servers, and it is built in memory.
MOST_BYTES = 20 * 1024 * 1024


@dataclass
class StoredData:
    # Asked for in a direct message, where there is no one server to mean.
    is_direct: bool
    servers: int = 0
    characters: list[Character] = field(default_factory=list)
    drafts: list[Draft] = field(default_factory=list)
    requests: list[Record] = field(default_factory=list)
    rolls: list[Record] = field(default_factory=list)
    moments: list[Record] = field(default_factory=list)
    runs: list[Campaign] = field(default_factory=list)
    names: set[str] = field(default_factory=set)
    lines_of_history: int = 0


async def _servers(caller: Caller, tx: Tx, everywhere: bool) -> list[int]:
    if everywhere or caller.is_direct:
        return await erasures.servers_of(tx, caller.user_id)
    return [caller.guild_id]


async def stored_data(caller: Caller, *, everywhere: bool) -> StoredData:
    held = StoredData(caller.is_direct)
    async with caller.database.read() as tx:
        for guild in await _servers(caller, tx, everywhere):
            scope = {"guild": guild, "user": caller.user_id}
            held.servers += 1
            held.characters += await queries.owned_characters.all(tx, **scope)
            held.drafts += await queries.own_drafts.all(tx, **scope)
            held.requests += await queries.own_requests.all(tx, **scope)
            held.moments += await queries.own_moments.all(tx, **scope)
            held.rolls += await queries.own_rolls.all(tx, **scope)
            for campaign in await campaigns_of_server.all(tx, guild=guild):
                held.runs += [campaign] if caller.user_id in campaign.gm_users else []
                held.names |= {campaign.member_names.get(caller.user_id, "")} - {""}
            held.lines_of_history += (await tx.rows(queries.count_of_acts, **scope))[0][0]
    return held


def _pack(
    files: ZipFile,
    caller: Caller,
    character: Character,
    portrait: bytes | None,
    stories: Mapping[str, str],
    entries: Iterable[Entry],
) -> None:
    """An earlier player's id is not theirs to have, nor a story from a channel closed to them."""
    stem = f"{character.id}-{character_file.file_stem(character.name)}"
    with files.open(f"{stem}-history.jsonl", "w") as lines:
        for entry in entries:
            story = story_of(entry, caller)
            sheets = entry.model_dump(mode="json", include={"before", "after"})
            line = _their_part(entry, caller.user_id, is_secret=False) | sheets | {"told": story}
            lines.write(orjson.dumps(line) + b"\n")
    files.writestr(f"{stem}.json", character_file.write(character, portrait, stories))


def _their_part(entry: Entry, user: int, *, is_secret: bool) -> dict[str, object]:
    """Without the sheet, anyone else's id or story, and of an NPC's line only its kind."""
    roles = [
        role for role in ("asked_by", "approved_by", "given_to") if getattr(entry, role) == user
    ]
    event = {"kind": entry.event.kind}
    if not is_secret:
        event["headline"] = entry.event.headline()
    told = entry.event.told() if entry.asked_by == user else ""
    line = {"character_id": entry.character_id, "at": entry.at, "you": roles}
    return line | {"event": event, "told": told}


async def _dealings_with_others(caller: Caller, everywhere: bool) -> dict[str, list[object]]:
    lines: list[object] = []
    decisions: list[object] = []
    async with caller.database.read() as tx:
        for guild in await _servers(caller, tx, everywhere):
            scope = {"guild": guild, "user": caller.user_id}
            for owner_id, *row in await tx.rows(queries.lines_on_others, **scope):
                lines += [
                    _their_part(entry, caller.user_id, is_secret=owner_id is None)
                    for entry in stores.history.readable([row])
                ]
            decisions += [
                {"request_id": request_id, "status": status, "at": at}
                for request_id, status, at in await tx.rows(queries.decisions, **scope)
            ]
    return {"lines_on_other_characters": lines, "decisions": decisions}


def _draft(draft: Draft) -> dict[str, object]:
    """They may no longer be a GM, so an NPC's sheet is left out."""
    is_secret = draft.sheet is not None and audience_of(draft.sheet).is_secret
    return draft.model_dump(mode="json", exclude={"base", "sheet"} if is_secret else None)


def _request(request: Record) -> dict[str, object]:
    """Without who decided it, or a rating, which may be an NPC's."""
    return request.model_dump(mode="json", exclude={"decided_by": True, "change": {"rating"}})


async def download(caller: Caller, *, everywhere: bool) -> bytes:
    """A zip with each character as /char export writes it, its history, and everything else."""
    held = await stored_data(caller, everywhere=everywhere)
    archive = BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED, compresslevel=1) as files:
        for character in held.characters:
            async with caller.database.read() as tx:
                portrait = await portrait_of.first(tx, character=character.id)
                stories, _ = await stories_for_file(caller, tx, character.id)
                entries = await history_of.each(tx, character=character.id)
            image = portrait.image if portrait else None
            await asyncio.to_thread(_pack, files, caller, character, image, stories, entries)
            if archive.tell() > min(caller.file_limit, MOST_BYTES):
                raise Refusal(
                    "That is too large for Discord. Take it by server, or by /char export."
                )
        rest = {
            "user_id": str(caller.user_id),
            "names": sorted(held.names),
            "gm_of": [campaign.name for campaign in held.runs],
            "drafts": list(map(_draft, held.drafts)),
            "requests": list(map(_request, held.requests)),
            "chronicle": [moment.as_json() for moment in held.moments],
            "rolled_attributes": [roll.as_json() for roll in held.rolls],
            **await _dealings_with_others(caller, everywhere),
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
            left += await erasures.erase(tx, guild, user)
        scope = erasures.EVERYWHERE if everywhere or caller.is_direct else caller.guild_id
        await erasures.keep_receipt(tx, user, scope, caller.now)
    await erasures.tell_listeners()
    return [each for each in left if each.guild_id == caller.guild_id and not each.deleted_at]
