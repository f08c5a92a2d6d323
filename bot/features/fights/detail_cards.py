"""The card behind a sheet's Details button."""

from functools import partial

from bot.core.audiences import audience_of
from bot.features.fights.details import Details
from bot.features.library import effect_cards
from bot.routes import fights as routes
from bot.ui.cards import Card
from bot.ui.markdown import escape

NOTHING = "No feats, abilities or equipment yet. Add some with /char edit."


def card(details: Details, place: int = 0) -> Card:
    character, actions, may_edit = details
    start = effect_cards.first_on_page(actions, place)
    edit = partial(routes.effect_form, character.id) if may_edit else None
    return Card(
        f"## What {escape(character.name)} can do",
        [*effect_cards.lines(actions, start, edit)] or [NOTHING],
        rows=[effect_cards.turners(actions, start, partial(routes.details, character.id))],
        colour=character.ruleset.colour,
        audience=audience_of(character),
        page_route=routes.details(character.id, start),
    )
