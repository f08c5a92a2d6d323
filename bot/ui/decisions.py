"""What a request's buttons do, on its own card and in /pending."""

import dataclasses

from bot.db.changes import Arrival
from bot.services import decisions, requests
from bot.services.characters import Shown
from bot.services.decisions import Decided
from bot.services.requests import Pending
from bot.services.seat import Caller
from bot.ui import milestones, sheet
from bot.ui import requests as request_cards
from bot.ui.cards import (
    MOST_OPTIONS,
    Box,
    Card,
    Form,
    Option,
    Picker,
    Reply,
    open_form,
    replace,
    route,
)
from bot.ui.markdown import escape, small
from bot.ui.replies import afterwards
from bot.ui.router import Click, action, view


def pending_card(found: Pending, caller: Caller) -> Card:
    if found.shown is None:
        return Card("✅ Nothing is waiting.")
    card, at = request_cards.card(found.shown, caller), found.requests.index(found.shown.request)
    others = [*found.requests[at + 1 :], *found.requests[:at]][:MOST_OPTIONS]
    options = [Option(request_cards.subject(other.change), other.id) for other in others]
    where = f"asked in <#{found.shown.request.channel_id}>"
    return dataclasses.replace(
        card,
        head=f"{small(f'Request {at + 1} of {len(found.requests)}', where)}\n{card.head}",
        rows=[*card.rows, Picker("Go to another request…", route("pending"), options)],
        again=route("pending", found.shown.request.id),
    )


@view
async def pending(click: Click, request_id: int = 0) -> Card:
    return pending_card(await requests.pending(click.caller, request_id), click.caller)


def _news(decided: Decided, card: Card) -> Card | None:
    """What follows a decision on a card that the table can see already."""
    asked, request = decided.asked, decided.asked.request
    if decided.granted:
        return milestones.granted_card(decided.granted, card.pings)
    if isinstance(request.change, Arrival) and asked.character:
        return dataclasses.replace(sheet.card(Shown(asked.character)), pings=card.pings)
    if not card.pings:
        return None
    verdict = {"approved": "✨ Approved!", "countered": "🎭 The GM has a counter for you above."}
    text = verdict.get(request.status, "Not this time.")
    if isinstance(request.change, Arrival) and not request.change.imported:
        text += " Your draft is back in /char create."
    about = small(escape(request_cards.subject(request.change)))
    # The card may be far up the channel by now, so its next step comes along.
    rows = card.rows if request.status == "approved" else ()
    return Card(f"{card.pings} {text}\n{about}", rows=rows, colour=card.colour, pings=card.pings)


async def _announce(click: Click, decided: Decided) -> Reply:
    caller = click.caller
    card = request_cards.card(decided.asked.told_in(caller.channel_id), caller)
    if not click.is_private:
        return replace(card, then=_news(decided, card))
    news = milestones.granted_card(decided.granted, card.pings) if decided.granted else card
    return replace(await afterwards(pending(click)), then=news)


@action(redraw="request")
async def approve(click: Click, request_id: int) -> Reply:
    return await _announce(click, await decisions.approve(click.caller, request_id))


@action(redraw="request")
async def decline(click: Click, request_id: int) -> Reply:
    return await _announce(click, await decisions.decline(click.caller, request_id))


@action(redraw="request")
async def accept(click: Click, request_id: int) -> Reply:
    return await _announce(click, await decisions.accept(click.caller, request_id))


@action(redraw="request")
async def withdraw(click: Click, request_id: int) -> Reply:
    return await _announce(click, await decisions.withdraw(click.caller, request_id))


@action(redraw="request")
async def counter_form(click: Click, request_id: int) -> Reply:
    wording = await decisions.wording(click.caller, request_id)
    box = Box(
        "wording", "Your wording", wording, "The player may accept it, or withdraw.", required=True
    )
    return open_form(Form("Counter", route("counter", request_id), [box]))


@action(redraw="request")
async def counter(click: Click, request_id: int) -> Reply:
    decided = await decisions.counter(click.caller, request_id, click.field("wording"))
    return await _announce(click, decided)
