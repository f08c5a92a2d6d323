"""A character's life: shown, chosen, retired, deleted, restored and given away."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.db import queries, stores
from bot.db.records import DAY, RESTORABLE_DAYS, Campaign, Character
from bot.services import arrivals, requests, revisions, roster
from bot.services.roster import Who
from bot.services.seat import Outdated, Seat, reads, writes
from rules.core.refusal import Refusal
from rules.core.text import fold, free_name, prose


class Shown(NamedTuple):
    character: Character
    portrait: bytes | None = None


class Company(NamedTuple):
    campaign: Campaign
    characters: Iterator[Character]


async def with_portrait(seat: Seat, character: Character) -> Shown:
    if not character.has_portrait:
        return Shown(character)
    portrait = await queries.portrait_of.first(seat.tx, character=character.id)
    return Shown(character, portrait.image if portrait else None)


@reads
async def show(seat: Seat, who: Who) -> Shown:
    return await with_portrait(seat, await roster.visible(seat, who))


@reads
async def own(seat: Seat, who: Who) -> Character:
    return await roster.own(seat, who)


@reads
async def of_player(seat: Seat, user_id: int | None) -> Company:
    """With no player named, everyone whom the caller may see."""
    query = queries.all_characters if user_id is None else queries.characters_of_player
    found = await query.each(seat.tx, campaign=seat.campaign.id, user=user_id)
    is_gm = seat.is_gm
    return Company(seat.campaign, (each for each in found if each.owner_id or is_gm))


@reads
async def party(seat: Seat) -> Company:
    return Company(seat.campaign, await queries.party.each(seat.tx, campaign=seat.campaign.id))


@writes
async def use(seat: Seat, who: Who) -> Character:
    character = await roster.playing(seat, who)
    if character.owner_id != seat.user_id:
        raise Refusal(
            f"{character.name} is not your own. Name them in a command's character option."
        )
    preference = await arrivals.next_preference(seat, seat.user_id)
    return await stores.characters.change(seat.tx, character, preference=preference)


async def _part_ways(seat: Seat, character: Character, what: str, **changes: object) -> Character:
    """What its player had asked for lapses."""
    for request in await requests.waiting(seat, character):
        await requests.close(seat, request, "void")
    await revisions.note(seat, character, what)
    return await stores.characters.change(seat.tx, character, **changes)


async def _leave_play(seat: Seat, character: Character, what: str, **changes: object) -> Character:
    if contest := await queries.contest_of.first(seat.tx, character=character.id):
        if contest.status == "open" and not seat.is_gm:
            raise Refusal(f"{character.name} is in a contest. Finish it, or concede, first.")
        await stores.contests.change(seat.tx, contest, status="declined")
    return await _part_ways(seat, character, what, **changes)


@writes
async def retire(seat: Seat, who: Who, note: str) -> Character:
    character = await roster.playing(seat, who)
    return await _leave_play(seat, character, "Retired", retired=True, note=prose(note, "The note"))


@writes
async def delete(seat: Seat, character_id: int) -> Character:
    return await _leave_play(
        seat, await roster.own(seat, character_id), "Deleted", deleted_at=seat.now
    )


@writes
async def give(seat: Seat, who: Who, to: int) -> Character:
    seat.require_gm("hand a character to another player")
    character = await roster.own(seat, who)
    if character.sheet.npc:
        raise Refusal(f"{character.name} is an NPC, free of budgets, and stays with the GMs.")
    if character.owner_id == to:
        raise Refusal(f"{character.name} is theirs already.")
    await arrivals.require_room(seat, to, is_new=False)
    return await _part_ways(seat, character, "Given to a new player", owner_id=to, preference=0)


async def _restorable(seat: Seat) -> dict[str, int]:
    """By name, the latest deletion first. Those that share a name are numbered."""
    since = seat.now - RESTORABLE_DAYS * DAY
    rows = await seat.tx.rows(queries.restorable, campaign=seat.campaign.id, since=since)
    found: dict[str, tuple[str, int]] = {}
    for character_id, name, owner_id in rows:
        if owner_id == seat.user_id or seat.is_gm:
            label = free_name(name, found)
            found[fold(label)] = (label, character_id)
    return dict(found.values())


@reads
async def restorable(seat: Seat) -> list[str]:
    return list(await _restorable(seat))


class Restored(NamedTuple):
    character: Character
    former_name: str


@writes
async def restore(seat: Seat, who: Who) -> Restored:
    gone = await _restorable(seat)
    if isinstance(who, int):
        if who not in gone.values():
            raise Outdated(
                "That character is back already, gone for good, or not yours to restore."
            )
    elif not gone:
        raise Refusal(
            f"You have no character that is retired, or deleted within {RESTORABLE_DAYS} days."
        )
    else:
        who = roster.to_restore(who, gone, "retired or deleted character")
    character = await seat.get(stores.characters, who, "character")
    former_name = character.name
    if character.deleted_at:
        await arrivals.require_room(seat, character.owner_id)
        name = free_name(former_name, {listed.key for listed in await roster.everyone(seat)})
        if name != former_name:
            sheet, what = character.sheet.replace(name=name), "Renamed, as the name was reused"
            character, _ = await revisions.revise(seat, character, sheet, what, undoable=False)
        character = await stores.characters.change(seat.tx, character, deleted_at=None)
    else:
        character = await stores.characters.change(seat.tx, character, retired=False, note="")
    await revisions.note(seat, character, "Restored")
    return Restored(character, former_name)
