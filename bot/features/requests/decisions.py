"""Deciding a request. Writers take turns, so of any two decisions the second finds it closed."""

from typing import NamedTuple

from bot.core.seat import Approval, Outdated, Seat, reads, writes
from bot.db import stores
from bot.db.records import RequestStatus
from bot.features.requests import service
from bot.features.requests.kinds import RequestView, Rewordable
from bot.ui.cards import Card
from rules.core.refusal import Refusal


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


def _uncountered(view: RequestView) -> RequestView:
    if view.request.status == "countered":
        raise Outdated("That was reworded, and now waits for the player.")
    return view


@writes
async def approve(seat: Seat, request_id: int) -> Decided:
    return await _carry_out(seat, _uncountered(await _for_gm(seat, request_id)))


@writes
async def accept(seat: Seat, request_id: int) -> Decided:
    view = await service.find_open(seat, request_id)
    _require_player(seat, view)
    if view.request.status != "countered":
        raise Outdated("That is still waiting for the GM.")
    return await _carry_out(seat, view)


async def _carry_out(seat: Seat, view: RequestView) -> Decided:
    # A counter is the GM's word, so they stay on record when the player accepts it.
    gm = view.request.decided_by or seat.user_id
    request = await service.close(seat, view.request, "approved", decided_by=gm)
    seat.approval = Approval(request.user_id, gm, request.channel_id)
    outcome = await view.change.carry_out(seat, view)
    if outcome.change and outcome.change != request.change:
        request = await stores.requests.change(seat.tx, request, change=outcome.change)
    return Decided(RequestView(request, outcome.character), outcome.news)


async def _counterable(seat: Seat, request_id: int) -> tuple[RequestView, Rewordable]:
    view = _uncountered(await _for_gm(seat, request_id))
    if not isinstance(view.change, Rewordable):
        raise Refusal("Only a reveal or a ruling can be reworded.")
    return view, view.change


@reads
async def wording(seat: Seat, request_id: int) -> str:
    _, change = await _counterable(seat, request_id)
    return change.wording()


@writes
async def counter(seat: Seat, request_id: int, text: str) -> Decided:
    view, old = await _counterable(seat, request_id)
    if (new := await old.reworded(seat, view, text)) == old:
        raise Refusal("That is the same wording. Press Approve to take it as it is.")
    await seat.remember_name(seat.user_id, seat.caller.name)
    request = await stores.requests.change(
        seat.tx,
        view.request,
        change=new.replace(first_wording=old.wording()),
        status="countered",
        decided_by=seat.user_id,
    )
    return Decided(view._replace(request=request))


@writes
async def decline(seat: Seat, request_id: int) -> Decided:
    return await _turn_down(seat, _uncountered(await _for_gm(seat, request_id)), "declined")


@writes
async def withdraw(seat: Seat, request_id: int) -> Decided:
    view = await service.find_open(seat, request_id)
    # A GM may take back their counter, or an absent player's would stay open for ever.
    if not (seat.is_gm and view.request.status == "countered"):
        _require_player(seat, view)
    return await _turn_down(seat, view, "withdrawn")


async def _turn_down(seat: Seat, view: RequestView, status: RequestStatus) -> Decided:
    view = view._replace(request=await service.close(seat, view.request, status))
    return Decided(view, advice=await view.change.turn_down(seat, view))
