"""What the library's buttons and form do."""

from bot.features.library import cards, effect_cards, entries, service
from bot.routes import library as routes
from bot.ui.cards import Card, Reply, open_form, show, whisper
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


@draws(routes.details)
async def details(click: Click, start: int = 0) -> Card:
    shelves = await service.show(click.caller, to_change=True)
    return cards.details_card(service.actions_in(shelves), start)


@handles(routes.effect_form)
async def effect_form(click: Click, key: int) -> Reply:
    actions = service.actions_in(await service.show(click.caller, to_change=True))
    action = actions[entries.place_of(actions, key)]
    return open_form(effect_cards.form(action, routes.set_effect(key)))


@handles(routes.set_effect)
async def set_effect(click: Click, key: int) -> Reply:
    typed = effect_cards.answers(click.fields, click.pick("aim"))
    return show(cards.details_card(*await service.set_effect(click.caller, key, typed)))
