"""What the library's buttons and form do."""

from bot.features.library import cards, service
from bot.routes import library as routes
from bot.ui.cards import Card, Reply, open_form, whisper
from bot.ui.router import Click, draws, handles
from rules.core.library import Shelf


@draws(routes.library)
async def library(click: Click) -> Card:
    return cards.card(await service.show(click.caller))


@handles(routes.paste_form)
async def paste_form(click: Click, shelf: Shelf) -> Reply:
    await service.show(click.caller, to_change=True)
    return open_form(cards.form(shelf))


@handles(routes.paste)
async def paste(click: Click, shelf: Shelf) -> Reply:
    return whisper(
        cards.added_card(shelf, await service.add(click.caller, shelf, click.field("entries")))
    )
