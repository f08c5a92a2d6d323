"""Revealing or applying a Theme from a card, and rolling it once it is approved."""

from bot.features.calls import cards as call_cards
from bot.features.calls import service as calls
from bot.features.calls.second_chance import Failure
from bot.features.contests import cards as contest_cards
from bot.features.contests.progress import ContestView
from bot.features.requests import cards as request_cards
from bot.features.themes import cards, openings, reveal, rolling, ruling
from bot.features.themes.openings import RevealOptions
from bot.features.themes.reveal import Proposal
from bot.routes import themes as routes
from bot.routes.route import number
from bot.ui.cards import Card, Reply, open_form, redrawn, whisper
from bot.ui.router import Click, draws, handles
from rules.core.dice import Edge
from rules.core.refusal import Refusal
from rules.core.text import fold, quote
from rules.mechanics.calls import Extras
from rules.parsing import lists


@handles(routes.roll_it)
async def roll_it(click: Click, request_id: int) -> Reply:
    view, result = await rolling.roll_it(click.caller, request_id)
    if isinstance(result, ContestView):
        reply = contest_cards.posted(result, click.caller)
    else:
        reply = call_cards.theme_rolled(result)
    request = view.request
    card = request_cards.card(view.as_seen_in(request.channel_id), click.caller)
    return reply.and_elsewhere(redrawn(request.channel_id, request.message_id, card))


async def _lead_on(click: Click, opening: RevealOptions, *, with_ideas: bool) -> Reply:
    if opening.under_way:
        return whisper(request_cards.card(opening.under_way, click.caller))
    if opening.sealed and (opening.stake or not opening.has_room):
        return whisper(cards.sealed_card(opening, click.caller))
    if with_ideas:
        return whisper(await ideas(click, opening.character.id, opening.call_id))
    return open_form(cards.reveal_form(opening))


@handles(routes.reveal_form)
async def reveal_form(click: Click, character_id: int, with_ideas: bool = False) -> Reply:
    opening = await openings.for_character(click.caller, character_id)
    return await _lead_on(click, opening, with_ideas=with_ideas)


@handles(routes.reveal_for_call)
async def reveal_for_call(click: Click, call_id: int, with_ideas: bool) -> Reply:
    opening = await openings.for_call(click.caller, call_id)
    return await _lead_on(click, opening, with_ideas=with_ideas)


@handles(routes.reveal_for_failure)
async def reveal_for_failure(
    click: Click,
    character_id: int,
    with_ideas: bool,
    against: str,
    outcome: str,
    bonus: int,
    dice: str,
    edge: str,
    label: str,
) -> Reply:
    extras = Extras(bonus=bonus, dice=dice, edge=next((e for e in Edge if e == edge), None))
    failure = Failure(against, outcome, extras, label)
    opening = await openings.for_failure(click.caller, character_id, failure)
    return await _lead_on(click, opening, with_ideas=with_ideas)


@draws(routes.ideas)
async def ideas(click: Click, character_id: int, call_id: int = 0) -> Card:
    return cards.ideas_card(*await openings.deal(click.caller, character_id), call_id)


@handles(routes.take_idea)
async def take_idea(click: Click, character_id: int, call_id: int, idea: str) -> Reply:
    opening = await openings.for_character(click.caller, character_id, call_id)
    if opening.under_way:
        return await _lead_on(click, opening, with_ideas=False)
    return open_form(cards.reveal_form(opening, idea))


@handles(routes.reveal)
async def reveal_typed(click: Click, character_id: int, call_id: int = 0) -> Reply:
    typed = fold(click.field("rating")).removeprefix("+")
    if typed and not typed.isdecimal():
        raise Refusal(f"A rating is a whole number, such as 2, not {quote(typed)}.")
    rating = lists.number(typed) if typed else None
    is_secret = bool(click.pick("secret"))
    proposal = Proposal(click.field("theme"), click.field("story"), rating, is_secret, call_id)
    asked = await reveal.ask(click.caller, character_id, proposal)
    return request_cards.posted(asked, click.caller)


@handles(routes.unveil_for)
async def unveil_for(click: Click, request_id: int, call_id: int) -> Reply:
    decided = await openings.unveil_for(click.caller, request_id, call_id)
    return request_cards.unveiled(decided.view, click.caller)


@handles(routes.ruling_form)
async def ruling_form(click: Click, call_id: int) -> Reply:
    return open_form(cards.ruling_form(*await calls.chooser(click.caller, call_id)))


@handles(routes.ruling)
async def ruling_typed(click: Click, call_id: int, character_id: int) -> Reply:
    theme = number(click.pick("theme"))
    asked = await ruling.ask_for_call(click.caller, call_id, character_id, theme, click.field("to"))
    return request_cards.posted(asked, click.caller)
