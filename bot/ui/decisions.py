"""What a request's buttons do, on its own card and in /pending."""

import dataclasses

from bot.db.changes import Arrival
from bot.services import contests, decisions, requests, themes
from bot.services.characters import Shown
from bot.services.contests import Bout
from bot.services.decisions import Decided
from bot.services.requests import Pending
from bot.services.seat import Caller
from bot.ui import contests as contest_cards
from bot.ui import milestones, rolls, sheet
from bot.ui import requests as request_cards
from bot.ui.cards import (
    MOST_OPTIONS,
    Box,
    Card,
    Form,
    Option,
    Picker,
    Reply,
    replace,
    route,
    whisper,
)
from bot.ui.markdown import escape, small
from bot.ui.router import Click, action, view
from rules import entries
from rules.refusal import Refusal
from rules.text import fold, quote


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
        redraw=route("pending", found.shown.request.id),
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
    advice = " Your draft is back in /char create." * (
        isinstance(request.change, Arrival) and not request.change.imported
    )
    text = verdict.get(request.status, f"Not this time.{advice}")
    about = small(escape(request_cards.subject(request.change)))
    return Card(f"{card.pings} {text}\n{about}", colour=card.colour, pings=card.pings)


async def _announce(click: Click, decided: Decided) -> Reply:
    caller = click.caller
    card = request_cards.card(decided.asked.told_in(caller.channel_id), caller)
    if not click.is_private:
        return replace(card, then=_news(decided, card))
    news = milestones.granted_card(decided.granted, card.pings) if decided.granted else card
    return replace(await pending(click), then=news)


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
    return whisper(Form("Counter", route("counter", request_id), [box]))


@action(redraw="request")
async def counter(click: Click, request_id: int) -> Reply:
    decided = await decisions.counter(click.caller, request_id, click.field("wording"))
    return await _announce(click, decided)


@action(redraw="request")
async def roll_it(click: Click, request_id: int) -> Reply:
    done = await contests.roll_revealed(click.caller, request_id)
    return (
        contest_cards.posted(done, click.caller) if isinstance(done, Bout) else rolls.result(done)
    )


@action()
async def reveal_form(click: Click, character_id: int) -> Reply:
    themed = await themes.sheet_of(click.caller, character_id)
    boxes = [
        Box(
            "theme",
            "The Theme",
            help="Who have they been all along?",
            example="Disgraced court wizard",
            required=True,
        ),
        Box("story", "The story", help="How does it come out?", long=True),
    ]
    if themed.buys_themes:
        boxes.append(
            Box("rating", "Rating", help="An undetermined Theme's, or one to buy.", example="2")
        )
    return whisper(Form(f"Reveal a Theme: {themed.name}", route("reveal", character_id), boxes))


@action()
async def reveal(click: Click, character_id: int) -> Reply:
    typed = fold(click.field("rating")).removeprefix("+")
    if typed and not typed.isdecimal():
        raise Refusal(f"A rating is a whole number, such as 2, not {quote(typed)}.")
    rating = entries.number(typed) if typed else None
    asked = await themes.reveal(
        click.caller, character_id, click.field("theme"), click.field("story"), rating
    )
    return request_cards.posted(asked, click.caller)
