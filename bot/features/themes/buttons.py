"""Revealing a Theme from the sheet, and rolling it once it is approved."""

from bot.features.contests import cards as contest_cards
from bot.features.contests.service import ContestView
from bot.features.requests import cards as request_cards
from bot.features.rolls import cards as roll_cards
from bot.features.themes import reveal, rolling, service
from bot.features.themes.reveal import Proposal
from bot.routes import themes as routes
from bot.ui.cards import Box, Form, Option, Reply, open_form
from bot.ui.router import Click, handles
from rules.core.refusal import Refusal
from rules.core.text import fold, quote
from rules.parsing import lists


@handles(routes.roll_it)
async def roll_it(click: Click, request_id: int) -> Reply:
    done = await rolling.roll_revealed(click.caller, request_id)
    return (
        contest_cards.posted(done, click.caller)
        if isinstance(done, ContestView)
        else roll_cards.result(done)
    )


@handles(routes.reveal_form)
async def reveal_form(click: Click, character_id: int) -> Reply:
    themed = await service.sheet_of(click.caller, character_id)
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
    secret = Option("A secret, for the GM alone", "secret", "You unveil it when the time comes")
    boxes.append(Box("secret", "Keep it from the table?", options=[secret]))
    return open_form(Form(f"Reveal a Theme: {themed.name}", routes.reveal(character_id), boxes))


@handles(routes.reveal)
async def reveal_typed(click: Click, character_id: int) -> Reply:
    typed = fold(click.field("rating")).removeprefix("+")
    if typed and not typed.isdecimal():
        raise Refusal(f"A rating is a whole number, such as 2, not {quote(typed)}.")
    rating = lists.number(typed) if typed else None
    proposal = Proposal(
        click.field("theme"), click.field("story"), rating, bool(click.pick("secret"))
    )
    return request_cards.posted(
        await reveal.ask(click.caller, character_id, proposal), click.caller
    )
