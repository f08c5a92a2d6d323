"""A character's life: shown, chosen, retired, deleted, restored and given away."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.core import battlefield, chronicle, history, roster
from bot.core.audiences import audience_of
from bot.core.queries import contest_of
from bot.core.queries import party as party_query
from bot.core.roster import Listed, Who
from bot.core.seat import Outdated, Seat, reads, writes
from bot.db import stores
from bot.db.kinds import Event
from bot.db.records import DAY, RESTORABLE_DAYS, Campaign, Character, Contest, Portrait
from bot.db.store import Unreadable
from bot.features.characters import events, queries
from bot.features.characters.limits import require_room
from bot.features.requests import service as requests
from bot.features.requests.kinds import RequestView
from rules.core.refusal import Refusal
from rules.core.text import fold, free_name, prose


class SheetView(NamedTuple):
    character: Character
    portrait: bytes | None = None
    # The reveals that hold its slots, as far as whoever it is drawn for may know of them.
    held: Sequence[RequestView] = ()


class CharacterList(NamedTuple):
    campaign: Campaign
    characters: Iterator[Character]
    # Everyone who should be among them. A damaged row is left out of `characters`.
    names: Sequence[str] = ()


async def portrait_of(seat: Seat, character: Character) -> bytes | None:
    if not character.has_portrait:
        return None
    portrait = await queries.portrait_of.first(seat.tx, character=character.id)
    return portrait.image if portrait else None


async def sheet_view(seat: Seat, character: Character, *, with_secrets: bool = False) -> SheetView:
    held = []
    for request in await requests.waiting(seat, character.id) if character.waiting_reveals else ():
        view = RequestView(request, character).as_seen_in(seat.caller.channel_id)
        audience = view.change.audience(view)
        may_know = audience.admits(seat.caller) if with_secrets else not audience.is_secret
        if view.change.holds_slot and may_know:
            held.append(view)
    return SheetView(character, await portrait_of(seat, character), held)


@reads
async def show(seat: Seat, who: Who, *, is_private: bool = False) -> SheetView:
    return await sheet_view(seat, await roster.visible(seat, who), with_secrets=is_private)


@reads
async def of_player(seat: Seat, user_id: int | None) -> CharacterList:
    """With no player named, everyone whom the caller may see."""
    query = queries.all_characters if user_id is None else queries.characters_of_player
    found = await query.each(seat.tx, campaign=seat.campaign.id, user=user_id)
    return CharacterList(
        seat.campaign, (each for each in found if audience_of(each).admits(seat.caller))
    )


@reads
async def party(seat: Seat) -> CharacterList:
    names = [
        each.name for each in await roster.everyone(seat) if each.owner_id and not each.retired
    ]
    found = await party_query.each(seat.tx, campaign=seat.campaign.id)
    return CharacterList(seat.campaign, found, names)


@writes
async def use(seat: Seat, who: Who) -> Character:
    character = await roster.playing(seat, who)
    if character.owner_id != seat.user_id:
        raise Refusal(
            f"{character.name} is not your own. Name them in a command's character option."
        )
    order = await roster.next_active_order(seat, seat.user_id)
    return await stores.characters.change(seat.tx, character, active_order=order)


async def _record_parting(seat: Seat, character_id: int, event: Event, **details: object) -> None:
    """What its player had asked for lapses. A sealed secret is approved already, and stays."""
    for request in await requests.waiting(seat, character_id):
        if request.status != "sealed":
            await requests.close(seat, request, "void")
    await history.record(seat, character_id, event, **details)


async def _leave_contest(seat: Seat, contest: Contest, character_id: int) -> None:
    """The rest of a party fight on. With nobody left on one side, it is called off."""
    entered = await queries.side_in_contest.first(
        seat.tx, contest=contest.id, character=character_id
    )
    if entered is None or not contest.state.goes_on_without(entered.side):
        await stores.contests.change(seat.tx, contest, status="declined")
        return
    await stores.contestants.change(seat.tx, entered, standing=False)
    state = contest.state.concede(entered.side)
    # A Roll button that was drawn for one side must not roll for the next.
    rolls = contest.rolls + (state.turn != contest.state.turn)
    await stores.contests.change(seat.tx, contest, state=state, rolls=rolls)


async def _leave_play(
    seat: Seat, character: Character | Listed, event: Event, *, may_flee: bool
) -> None:
    if contest := await contest_of.first(seat.tx, character=character.id):
        if contest.status == "open" and not may_flee:
            raise Refusal(f"{character.name} is in a contest. Finish it, or concede, first.")
        await _leave_contest(seat, contest, character.id)
    await _record_parting(seat, character.id, event)


async def _retire(seat: Seat, character: Character, note: str, *, by_gm: bool) -> Character:
    farewell = events.Retired(note=note)
    await _leave_play(seat, character, farewell, may_flee=by_gm or seat.is_gm)
    is_news = bool(note) or not character.retired
    if is_news and not audience_of(character).is_secret:
        await chronicle.add(seat, farewell, character.id)
    return await stores.characters.change(
        seat.tx, character, retired=True, retired_by_gm=by_gm, note=note or character.note
    )


@writes
async def retire(seat: Seat, who: Who, note: str) -> Character:
    """A GM can make a player's own farewell final, or retiring first would cheat death."""
    character = await roster.own(seat, who)
    by_gm = character.owner_id != seat.user_id
    if character.retired_by_gm or not by_gm:
        roster.in_play(character)
    return await _retire(seat, character, prose(note, "The note"), by_gm=by_gm)


async def retire_as_dead(seat: Seat, character: Character, note: str) -> Character:
    """Whoever dealt the blow, only a GM can bring them back."""
    return await _retire(seat, character, note, by_gm=True)


async def return_to_play(seat: Seat, character: Character) -> Character:
    await history.record(seat, character.id, events.Restored())
    return await stores.characters.change(
        seat.tx, character, retired=False, retired_by_gm=False, note=""
    )


async def _deletable(seat: Seat, who: Who) -> Listed:
    """The fallen stay where the GM can say that they die."""
    listed = await roster.own_even_if_damaged(seat, who)
    with suppress(Unreadable):
        await battlefield.require_standing(seat, await roster.find(seat, listed.id), "be deleted")
    return listed


deletable = reads(_deletable)


class Deletion(NamedTuple):
    character: Listed
    by: int | None


@writes
async def delete(seat: Seat, character_id: int) -> Deletion:
    """Pressed again, as when its answer was lost, it gives what it gave the first time."""
    rows = await seat.tx.rows(queries.deleted, campaign=seat.campaign.id, character=character_id)
    for *listed, by in rows:
        if roster.acts_for(seat, character := Listed(*listed)):
            return Deletion(character, by)
    character = await _deletable(seat, character_id)
    await _leave_play(seat, character, events.Deleted(), may_flee=seat.is_gm)
    await seat.tx.rows(queries.set_deleted, character=character.id, now=seat.now)
    return Deletion(character, seat.user_id)


@writes
async def give(seat: Seat, who: Who, to: int, their_name: str) -> Character:
    seat.require_gm("hand a character to another player")
    character = await roster.own(seat, who)
    if character.owner_id is None:
        raise Refusal(f"{character.name} is an NPC, free of budgets, and stays with the GMs.")
    if character.owner_id == to:
        raise Refusal(f"{character.name} is theirs already.")
    if any(each.status == "sealed" for each in await requests.waiting(seat, character.id)):
        raise Refusal(
            f"{character.name} has a sealed Theme, which would be lost. Its player can unveil it, "
            "or you can give it up, in /pending."
        )
    await require_room(seat, to, is_new=False)
    await seat.remember_name(to, their_name)
    await _record_parting(seat, character.id, events.Given(), given_to=to)
    return await stores.characters.change(seat.tx, character, owner_id=to, active_order=0)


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


class Comeback(NamedTuple):
    character: Character
    former_name: str


async def _to_restore(seat: Seat, who: Who) -> Character:
    gone = await _restorable(seat)
    if not isinstance(who, int):
        if not gone:
            raise Refusal(
                f"You have no character that is retired, or deleted within {RESTORABLE_DAYS} days."
            )
        who = roster.to_restore(who, gone, "retired or deleted character")
    character = await seat.get(stores.characters, who, "character")
    if not roster.acts_for(seat, character) or (character.deleted_at and who not in gone.values()):
        raise Outdated("That character is gone for good, or not yours to restore.")
    return character


async def _undelete(seat: Seat, character: Character) -> Character:
    await require_room(seat, character.owner_id)
    name = free_name(character.name, await roster.taken_keys(seat))
    if name != character.name:
        sheet = character.sheet.replace(name=name)
        character, _ = await history.revise(
            seat, character, sheet, events.Renamed(), undoable=False
        )
    await history.record(seat, character.id, events.Restored())
    return await stores.characters.change(seat.tx, character, deleted_at=None)


@writes
async def restore(seat: Seat, who: Who, *, only_undelete: bool = False) -> Comeback:
    """One step back: from deleted to as they were, or from retired into play."""
    character = await _to_restore(seat, who)
    former_name = character.name
    if character.deleted_at:
        character = await _undelete(seat, character)
    elif character.retired and not only_undelete:
        if character.retired_by_gm:
            seat.require_gm(f"bring back {character.name}, whose story the GM ended")
        character = await return_to_play(seat, character)
    return Comeback(character, former_name)


@reads
async def own_with_portrait_id(seat: Seat, who: Who) -> tuple[Character, int]:
    character = await roster.own(seat, who)
    portrait = await queries.portrait_of.first(seat.tx, character=character.id)
    return character, portrait.id if portrait else 0


@writes
async def set_portrait(
    seat: Seat, who: Who, image: bytes | None, *, replacing: int = 0
) -> SheetView:
    character = await roster.own(seat, who)
    if old := await queries.portrait_of.first(seat.tx, character=character.id):
        if replacing not in (0, old.id):
            raise Outdated(f"{character.name} has a newer portrait. See /char portrait.")
        await stores.portraits.remove(seat.tx, old)
    if image:
        await stores.portraits.add(seat.tx, Portrait(character_id=character.id, image=image))
    await history.record(seat, character.id, events.PortraitSet(removed=not image))
    return SheetView(
        await stores.characters.change(seat.tx, character, has_portrait=bool(image)), image
    )
