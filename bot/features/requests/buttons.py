"""What a request's buttons do, on its own card and in /pending."""

from bot.features.requests import cards, decisions, service
from bot.features.requests.decisions import Decided
from bot.routes import requests as routes
from bot.ui.cards import Box, Card, Form, Reply, open_form, replace
from bot.ui.replies import afterwards
from bot.ui.router import Click, draws, handles


@draws(routes.request)
async def request(click: Click, request_id: int) -> Card:
    return cards.card(await service.show(click.caller, request_id), click.caller)


@draws(routes.pending)
async def pending(click: Click, request_id: int = 0) -> Card:
    return cards.pending_card(await service.pending(click.caller, request_id), click.caller)


async def _announce(click: Click, decided: Decided) -> Reply:
    card = cards.card(decided.view.posted_in(click.caller.channel_id), click.caller)
    if click.is_private:
        reply = replace(await afterwards(pending(click)), public_followup=decided.news or card)
    else:
        reply = replace(card, public_followup=decided.news)
    return reply.alerting(cards.verdict(decided))


@handles(routes.approve)
async def approve(click: Click, request_id: int) -> Reply:
    return await _announce(click, await decisions.approve(click.caller, request_id))


@handles(routes.decline)
async def decline(click: Click, request_id: int) -> Reply:
    return await _announce(click, await decisions.decline(click.caller, request_id))


@handles(routes.accept)
async def accept(click: Click, request_id: int) -> Reply:
    return await _announce(click, await decisions.accept(click.caller, request_id))


@handles(routes.withdraw)
async def withdraw(click: Click, request_id: int) -> Reply:
    return await _announce(click, await decisions.withdraw(click.caller, request_id))


@handles(routes.counter_form)
async def counter_form(click: Click, request_id: int) -> Reply:
    wording = await decisions.wording(click.caller, request_id)
    box = Box(
        "wording", "Your wording", wording, "The player may accept it, or withdraw.", required=True
    )
    return open_form(Form("Counter", routes.counter(request_id), [box]))


@handles(routes.counter)
async def counter(click: Click, request_id: int) -> Reply:
    decided = await decisions.counter(click.caller, request_id, click.field("wording"))
    return await _announce(click, decided)
