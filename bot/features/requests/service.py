"""Asking the GM, and finding what has been asked."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from operator import lt
from typing import NamedTuple

from bot.core import roster
from bot.core.audiences import may_read_story
from bot.core.seat import Outdated, Seat, reads, writes
from bot.db import stores
from bot.db.records import Character, Request, RequestStatus
from bot.features.requests import queries
from bot.features.requests.kinds import RequestKind, RequestView, change_of
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from rules.mechanics.themes import count_undetermined

MOST_OPEN = 10


async def waiting(seat: Seat, character_id: int) -> list[Request]:
    return await queries.open_requests_for.all(seat.tx, character=character_id)


async def all_waiting(seat: Seat) -> list[Request]:
    return await queries.open_requests.all(seat.tx, campaign=seat.campaign.id)


async def slot_holders(seat: Seat, character_id: int, besides: int = 0) -> list[RequestKind]:
    others = (change_of(each) for each in await waiting(seat, character_id) if each.id != besides)
    return [change for change in others if change.holds_slot]


def as_if_approved(sheet: Sheet, holders: Iterable[RequestKind]) -> tuple[Sheet, int]:
    """The sheet with these applied, and how many of them fit."""
    fitting = 0
    for change in holders:
        with suppress(Refusal):
            sheet = change.applied(sheet)
            fitting += 1
    return sheet, fitting


def _room_for(holders: list[RequestKind], sheet: Sheet) -> tuple[int, int]:
    """How many of them fit, and how many do so in a slot, where they cost no more points."""
    after, fitting = as_if_approved(sheet, holders)
    return fitting, count_undetermined(sheet) - count_undetermined(after)


def crowds_out(holders: list[RequestKind], old: Sheet, new: Sheet) -> bool:
    return any(map(lt, _room_for(holders, new), _room_for(holders, old), strict=True))


async def takes_held_slot(seat: Seat, character: Character, sheet: Sheet) -> bool:
    return crowds_out(await slot_holders(seat, character.id), character.sheet, sheet)


async def ask(
    seat: Seat, character: Character | None, change: RequestKind, *, offered_to: int | None = None
) -> RequestView:
    """An offer is the GM's proposal, kept as a request that the player has yet to make."""
    user_id = offered_to or seat.user_id
    mine = await queries.open_requests_by.all(seat.tx, campaign=seat.campaign.id, user=user_id)
    character_id = character.id if character else None
    if any((request.character_id, request.change) == (character_id, change) for request in mine):
        raise Refusal("You have already asked for that. It is waiting in /pending.")
    if len(mine) >= MOST_OPEN:
        who_has = "That player has" if offered_to else "You have"
        raise Refusal(f"{who_has} {MOST_OPEN} open requests, the limit. Settle one in /pending.")
    await seat.remember_name(seat.user_id, seat.caller.name)
    await seat.remember_thread()
    request = Request(
        campaign_id=seat.campaign.id,
        user_id=user_id,
        status="offered" if offered_to else "open",
        decided_by=seat.user_id if offered_to else None,
        character_id=character_id,
        channel_id=seat.caller.channel_id,
        change=change,
        created_at=seat.now,
    )
    request = await stores.requests.add(seat.tx, request)
    seat.note_message_on(stores.requests, request)
    return RequestView(request, character)


class AlreadyAsked(NamedTuple):
    """A waiting request that is not for posting: it has a card, is secret, or belongs elsewhere."""

    view: RequestView


async def asked_again(
    seat: Seat, character: Character, is_same: Callable[[RequestKind], bool]
) -> RequestView | AlreadyAsked | None:
    """The caller's like request, to be posted again if its answer never reached this table."""
    for request in await waiting(seat, character.id):
        view = RequestView(request, character).as_seen_in(seat.caller.channel_id)
        if request.user_id == seat.user_id and is_same(view.change):
            place = (request.status, request.channel_id, request.message_id)
            is_lost = place == ("open", seat.caller.channel_id, None) and not view.is_secret
            return posted_again(seat, view) if is_lost else AlreadyAsked(view)
    return None


def posted_again(seat: Seat, view: RequestView) -> RequestView:
    # A message's id is no use beside another channel's.
    if view.request.channel_id == seat.caller.channel_id:
        seat.note_message_on(stores.requests, view.request)
    return view


async def close(seat: Seat, request: Request, status: RequestStatus, **changes: object) -> Request:
    await seat.remember_name(seat.user_id, seat.caller.name)
    changes = {"status": status, "decided_by": seat.user_id, "closed_at": seat.now} | changes
    return await stores.requests.change(seat.tx, request, **changes)


async def _view(seat: Seat, request_id: int) -> RequestView:
    """In one query, since every decision starts with it."""
    rows = await seat.tx.rows(queries.with_its_character, request=request_id)
    split = len(stores.requests.table.c)
    request = seat.ours(stores.requests.read(rows[0][:split]) if rows else None, "request")
    character = None
    if request.character_id:
        character = seat.ours(stores.characters.read(rows[0][split:]), "character")
    may_read = may_read_story(seat.caller, request.channel_id, request.user_id)
    return RequestView(request, character, shows_story=may_read)


async def find(seat: Seat, request_id: int) -> RequestView:
    view = await _view(seat, request_id)
    if not view.change.audience(view).admits(seat.caller):
        raise Refusal("That is between its player and the GM.")
    return view


async def find_open(seat: Seat, request_id: int) -> RequestView:
    view = await find(seat, request_id)
    if (status := view.request.status) == "sealed" or view.request.closed_at:
        raise Outdated(
            f"That request {'has lapsed' if status == 'void' else f'was already {status}'}."
        )
    return view


@reads
async def show(seat: Seat, request_id: int) -> RequestView:
    return (await find(seat, request_id)).as_seen_in(seat.caller.channel_id)


class Pending(NamedTuple):
    shown: RequestView | None
    requests: list[Request]
    # Of characters, by id.
    names: dict[int, str]


@reads
async def pending(seat: Seat, chosen_id: int = 0) -> Pending:
    """The caller's open requests or, for a GM, all of them, with one picked out."""
    query = queries.open_requests_for_gms if seat.is_gm else queries.open_requests_concerning
    requests = [
        request
        for request in await query.all(seat.tx, campaign=seat.campaign.id, user=seat.user_id)
        # One that is decided may be a secret of the character's former player.
        if request.user_id == seat.user_id or not request.closed_at
    ]
    chosen = next((r for r in requests if r.id == chosen_id), requests[0] if requests else None)
    names = {each.id: each.name for each in await roster.everyone(seat)} if requests[1:] else {}
    return Pending(await _view(seat, chosen.id) if chosen else None, requests, names)


@writes
async def note_told(seat: Seat, request_id: int) -> None:
    view = await find(seat, request_id)
    if not (seat.is_gm or seat.user_id in view.players):
        raise Refusal("Only the player who asked can do that.")
    await stores.requests.change(seat.tx, view.request, player_untold=False)
