"""Deciding a request. Writers take turns, so of any two decisions the second finds it closed."""

from typing import NamedTuple

from bot.core import roster
from bot.core.seat import Approval, Outdated, Seat, reads, writes
from bot.db import stores
from bot.db.records import RequestStatus
from bot.features.requests import service
from bot.features.requests.kinds import RequestView, Rewordable
from bot.ui.cards import Card
from rules.core.refusal import Refusal
from rules.core.text import required

REASON_LENGTH = 300
# Discord gives up on an answer after this many seconds. Any sooner, a second press is a double tap.
PATIENCE = 3


class Decided(NamedTuple):
    view: RequestView
    news: Card | None = None
    # Where the player's work has gone, if it was turned down.
    advice: str = ""


async def _for_gm(seat: Seat, request_id: int) -> RequestView:
    seat.require_gm("decide a request")
    return await service.find_open(seat, request_id)


def _require_player(seat: Seat, view: RequestView) -> None:
    if seat.user_id not in view.players:
        raise Refusal("Only the player who asked can do that.")


def _awaiting_gm(view: RequestView) -> RequestView:
    if view.request.status != "open":
        raise Outdated("That was reworded or offered, and now waits for the player.")
    return view


def _is_elsewhere(seat: Seat, view: RequestView) -> bool:
    """Whether the player will hear of it only if the bot may post where they asked."""
    return seat.caller.channel_id != view.request.channel_id and seat.user_id not in view.players


@writes
async def approve(seat: Seat, request_id: int) -> Decided:
    return await grant(seat, _awaiting_gm(await _for_gm(seat, request_id)))


@writes
async def approve_partly(seat: Seat, request_id: int) -> Decided:
    view = _awaiting_gm(await _for_gm(seat, request_id))
    if (change := view.change.in_part(view)) is None:
        raise Refusal("That cannot be granted in part. Approve it, or decline it.")
    request = await stores.requests.change(seat.tx, view.request, change=change)
    return await grant(seat, view._replace(request=request))


@writes
async def accept(seat: Seat, request_id: int, *, is_offer: bool) -> Decided:
    view = await service.find_open(seat, request_id)
    _require_player(seat, view)
    if view.request.status == "open":
        raise Outdated("That is still waiting for the GM.")
    if is_offer != (view.request.status == "offered"):
        raise Outdated("That has changed since. Read it again before you accept.")
    return await grant(seat, view)


def _approver(seat: Seat, view: RequestView) -> int | None:
    """Of a counter, an offer or a sealed Theme, the GM who gave their word, unless erased."""
    return seat.user_id if view.request.status == "open" else view.request.decided_by


async def _carry_out(seat: Seat, view: RequestView) -> Decided:
    gm = _approver(seat, view)
    request = await service.close(
        seat, view.request, "approved", decided_by=gm, player_untold=_is_elsewhere(seat, view)
    )
    seat.approval = Approval(request.user_id, gm, request.channel_id, request.message_id)
    outcome = await view.change.carry_out(seat, view)
    changes: dict[str, object] = {}
    if outcome.change and outcome.change != request.change:
        changes["change"] = outcome.change
    if view.character is None:
        changes["character_id"] = outcome.character.id
    if changes:
        request = await stores.requests.change(seat.tx, request, **changes)
    return Decided(RequestView(request, outcome.character), outcome.news)


async def _counterable(seat: Seat, request_id: int) -> tuple[RequestView, Rewordable]:
    view = _awaiting_gm(await _for_gm(seat, request_id))
    if not isinstance(view.change, Rewordable):
        raise Refusal("Only a reveal or a ruling can be reworded.")
    return view, view.change


@reads
async def wording(seat: Seat, request_id: int) -> str:
    _, change = await _counterable(seat, request_id)
    return change.wording()


@writes
async def counter(seat: Seat, request_id: int, text: str) -> Decided:
    view, change = await _counterable(seat, request_id)
    return await _reword(seat, view, change, text, status="countered", decided_by=seat.user_id)


@writes
async def decline(seat: Seat, request_id: int) -> Decided:
    return await _turn_down(seat, _awaiting_gm(await _for_gm(seat, request_id)), "declined")


@writes
async def withdraw(seat: Seat, request_id: int) -> Decided:
    view = await service.find(seat, request_id)
    if view.request.status != "sealed":
        view = await service.find_open(seat, request_id)
    # A GM may end whatever waits for a player, or an absent player's would wait for ever.
    if not seat.is_gm or view.request.status == "open":
        _require_player(seat, view)
    return await _turn_down(seat, view, "withdrawn")


async def _turn_down(seat: Seat, view: RequestView, status: RequestStatus) -> Decided:
    is_untold = (status == "declined" or view.is_secret) and _is_elsewhere(seat, view)
    request = await service.close(seat, view.request, status, player_untold=is_untold)
    view = view._replace(request=request)
    return Decided(view, advice=await view.change.turn_down(seat, view))


async def grant(seat: Seat, view: RequestView) -> Decided:
    if not view.change.is_sealed_when_approved():
        return await _carry_out(seat, view)
    view.change.applied(view.sheet)
    await seat.remember_name(seat.user_id, seat.caller.name)
    gm = _approver(seat, view)
    request = await stores.requests.change(seat.tx, view.request, status="sealed", decided_by=gm)
    return Decided(view._replace(request=request))


@writes
async def unveil(seat: Seat, request_id: int) -> Decided:
    return await unseal(seat, await service.find(seat, request_id))


async def unseal(seat: Seat, view: RequestView) -> Decided:
    """It happens here and now, wherever it was asked for."""
    request = view.request
    was_unveiled = request.status == "approved" and view.change.is_sealed_when_approved()
    if was_unveiled and (request.channel_id, request.message_id) == (seat.caller.channel_id, None):
        # The answer was lost, so the table has yet to see it.
        _require_player(seat, view)
        return Decided(service.posted_again(seat, view))
    if request.status != "sealed" or view.character is None:
        raise Outdated("That is no longer sealed.")
    await roster.playing(seat, view.character.id)
    _require_player(seat, view)
    here = {"channel_id": seat.caller.channel_id, "message_id": None}
    request = await stores.requests.change(seat.tx, view.request, **here)
    seat.note_message_on(stores.requests, request)
    return await _carry_out(seat, view._replace(request=request))


async def _offer_to_reword(seat: Seat, request_id: int) -> tuple[RequestView, Rewordable]:
    view = await service.find_open(seat, request_id)
    _require_player(seat, view)
    if view.request.status != "offered" or not isinstance(view.change, Rewordable):
        raise Outdated("That is no longer an offer.")
    return view, view.change


@reads
async def offered_wording(seat: Seat, request_id: int) -> str:
    _, change = await _offer_to_reword(seat, request_id)
    return change.wording()


@writes
async def reword_offer(seat: Seat, request_id: int, text: str) -> Decided:
    view, change = await _offer_to_reword(seat, request_id)
    return await _reword(seat, view, change, text, status="open", decided_by=None)


async def _reword(
    seat: Seat, view: RequestView, old: Rewordable, text: str, **changes: object
) -> Decided:
    if (new := await old.reworded(seat, view, text)) == old:
        raise Refusal("That is the same wording. It can be taken as it is, with the green button.")
    await seat.remember_name(seat.user_id, seat.caller.name)
    new = new.replace(first_wording=old.wording())
    request = await stores.requests.change(seat.tx, view.request, change=new, **changes)
    return Decided(view._replace(request=request))


async def _declined(seat: Seat, request_id: int) -> RequestView:
    seat.require_gm("say why")
    view = await service.find(seat, request_id)
    if view.request.status != "declined" or view.request.why_declined:
        raise Outdated("That needs no reason now.")
    return view


@reads
async def require_declined(seat: Seat, request_id: int) -> None:
    await _declined(seat, request_id)


@writes
async def say_why(seat: Seat, request_id: int, text: str) -> Decided:
    view = await _declined(seat, request_id)
    why = required(text, "The reason", REASON_LENGTH)
    changes = {"why_declined": why, "player_untold": _is_elsewhere(seat, view)}
    return Decided(
        view._replace(request=await stores.requests.change(seat.tx, view.request, **changes))
    )


@reads
async def made_before(seat: Seat, request_id: int, *statuses: RequestStatus) -> Decided | None:
    """The caller's own decision, if they are pressing again because they never saw it made."""
    view = await service.find(seat, request_id)
    request = view.request
    is_theirs = seat.user_id == request.decided_by or seat.user_id in view.players
    is_stale = request.closed_at is not None and seat.now - request.closed_at >= PATIENCE
    return Decided(view) if is_theirs and is_stale and request.status in statuses else None
