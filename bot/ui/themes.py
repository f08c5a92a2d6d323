"""Revealing a Theme from the sheet, and rolling it once it is approved."""

from bot.services import contests, themes
from bot.services.contests import Bout
from bot.ui import contests as contest_cards
from bot.ui import requests as request_cards
from bot.ui import rolls
from bot.ui.cards import Box, Form, Reply, open_form, route
from bot.ui.router import Click, action
from rules.core.refusal import Refusal
from rules.core.text import fold, quote
from rules.parsing import lists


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
    return open_form(Form(f"Reveal a Theme: {themed.name}", route("reveal", character_id), boxes))


@action()
async def reveal(click: Click, character_id: int) -> Reply:
    typed = fold(click.field("rating")).removeprefix("+")
    if typed and not typed.isdecimal():
        raise Refusal(f"A rating is a whole number, such as 2, not {quote(typed)}.")
    rating = lists.number(typed) if typed else None
    asked = await themes.reveal(
        click.caller, character_id, click.field("theme"), click.field("story"), rating
    )
    return request_cards.posted(asked, click.caller)
