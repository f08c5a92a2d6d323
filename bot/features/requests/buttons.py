"""What a request's buttons do, on its own card and in /pending."""

import dataclasses
from functools import partial

from bot.core.seat import Outdated, Service
from bot.db.records import RequestStatus
from bot.features.requests import cards, decisions, service
from bot.features.requests.decisions import Decided
from bot.routes import requests as routes
from bot.routes.route import CustomId
from bot.ui.cards import (
    DANGER,
    Alert,
    Box,
    Button,
    Card,
    Elsewhere,
    Form,
    Reply,
    open_form,
    redrawn,
    replace,
    show,
)
from bot.ui.replies import drawn_after_commit
from bot.ui.router import Click, draws, handles


@draws(routes.request)
async def request(click: Click, request_id: int) -> Card:
    return cards.card(await service.show(click.caller, request_id), click.caller)


@draws(routes.pending)
async def pending(click: Click, request_id: int = 0) -> Card:
    return cards.pending_card(await service.pending(click.caller, request_id), click.caller)


def _where_asked(click: Click, decided: Decided, card: Card, alert: Alert | None) -> Elsewhere:
    view = decided.view
    request = view.request
    apology = (
        f"The bot may not post {cards.where_asked(view, click.caller)}, so nobody there has been "
        "told. It shows in their /pending."
    )
    told = partial(service.note_told, request_id=request.id) if request.player_untold else None
    elsewhere = Elsewhere(
        request.channel_id, alert=alert, on_success=told, on_failure=Card(apology)
    )
    if view.is_secret:
        return elsewhere
    new_card = decided.news or (None if request.message_id else card)
    return elsewhere._replace(message_id=request.message_id, card=card, new_card=new_card)


async def _announce(click: Click, decided: Decided) -> Reply:
    """A decision belongs where it was asked, which need not be where it was made."""
    caller = click.caller
    view = decided.view
    request = view.request
    card = cards.card(view.as_seen_in(request.channel_id), caller)
    alert = cards.alert(view, caller, decided.advice)
    is_here = caller.channel_id == request.channel_id
    if is_here and not click.is_private:
        reply = replace(card, public_followup=decided.news).alerting(alert)
        return reply.and_elsewhere(
            None if view.is_secret else redrawn(request.channel_id, request.message_id, card)
        )
    if view.is_secret or request.status == "declined":
        # It has a next step for the caller: Unveil, or Say why.
        reply = show(cards.card(view, caller))
    else:
        reply = show(await drawn_after_commit(pending(click)))
    if is_here and view.is_secret:
        return reply.alerting(alert)
    if is_here:
        reply = reply._replace(public_followup=decided.news or card).alerting(alert)
        return reply.and_elsewhere(redrawn(request.channel_id, request.message_id, card))
    return reply.and_elsewhere(_where_asked(click, decided, card, alert))


async def _decide(
    click: Click, request_id: int, decision: Service[[int], Decided], status: RequestStatus
) -> Reply:
    try:
        decided = await decision(click.caller, request_id)
    except Outdated:
        if not (earlier := await decisions.made_before(click.caller, request_id, status)):
            raise
        decided = earlier
    return await _announce(click, decided)


@handles(routes.approve)
async def approve(click: Click, request_id: int) -> Reply:
    return await _decide(click, request_id, decisions.approve, "approved")


@handles(routes.approve_partly)
async def approve_partly(click: Click, request_id: int) -> Reply:
    return await _decide(click, request_id, decisions.approve_partly, "approved")


@handles(routes.decline)
async def decline(click: Click, request_id: int) -> Reply:
    return await _decide(click, request_id, decisions.decline, "declined")


@handles(routes.accept)
async def accept(click: Click, request_id: int, is_offer: bool = False) -> Reply:
    decision = partial(decisions.accept, is_offer=is_offer)
    return await _decide(click, request_id, decision, "approved")


@handles(routes.withdraw)
async def withdraw(click: Click, request_id: int) -> Reply:
    return await _decide(click, request_id, decisions.withdraw, "withdrawn")


@handles(routes.counter_form)
async def counter_form(click: Click, request_id: int) -> Reply:
    wording = await decisions.wording(click.caller, request_id)
    advice = "The player may accept it, or withdraw."
    return _wording_form("Counter", routes.counter(request_id), wording, advice)


@handles(routes.counter)
async def counter(click: Click, request_id: int) -> Reply:
    decided = await decisions.counter(click.caller, request_id, click.field("wording"))
    return await _announce(click, decided)


def _wording_form(title: str, route: CustomId, wording: str, advice: str) -> Reply:
    box = Box("wording", "Your wording", wording, advice, required=True)
    return open_form(Form(title, route, [box]))


@handles(routes.reword_form)
async def reword_form(click: Click, request_id: int) -> Reply:
    wording = await decisions.offered_wording(click.caller, request_id)
    return _wording_form("Reword", routes.reword(request_id), wording, "It goes back to the GM.")


@handles(routes.reword)
async def reword(click: Click, request_id: int) -> Reply:
    decided = await decisions.reword_offer(click.caller, request_id, click.field("wording"))
    return await _announce(click, decided)


@handles(routes.why_form)
async def why_form(click: Click, request_id: int) -> Reply:
    await decisions.require_declined(click.caller, request_id)
    box = Box("why", "Why not?", help="It goes on the request's card.", required=True)
    return open_form(Form("Say why", routes.say_why(request_id), [box]))


@handles(routes.say_why)
async def say_why(click: Click, request_id: int) -> Reply:
    decided = await decisions.say_why(click.caller, request_id, click.field("why"))
    return await _announce(click, decided)


@handles(routes.unveil)
async def unveil(click: Click, request_id: int) -> Reply:
    decided = await decisions.unveil(click.caller, request_id)
    return cards.unveiled(decided.view, click.caller)


@draws(routes.give_up)
async def give_up(click: Click, request_id: int) -> Card:
    buttons = [
        Button("Give it up", routes.withdraw(request_id), DANGER),
        Button("Keep it", routes.request(request_id)),
    ]
    shown = await request(click, request_id)
    return dataclasses.replace(shown, foot="Give this up, and free its slot?", rows=[buttons])


@handles(routes.got_it)
async def got_it(click: Click, request_id: int) -> Reply:
    await service.note_told(click.caller, request_id)
    return show(await drawn_after_commit(pending(click)))
