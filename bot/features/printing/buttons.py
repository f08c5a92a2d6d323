"""What the Print buttons do."""

from bot.features.printing import cards
from bot.routes import printing as routes
from bot.ui.cards import Reply
from bot.ui.router import Click, handles


@handles(routes.print_book)
async def print_book(click: Click, character_id: int, start: int) -> Reply:
    return await cards.book(click.caller, character_id, start)


@handles(routes.print_party)
async def print_party(click: Click, start: int) -> Reply:
    return await cards.party(click.caller, start)
