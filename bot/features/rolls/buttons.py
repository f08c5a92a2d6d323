"""The sheet's Roll picker."""

from bot.core.audiences import audience_of
from bot.features.characters import sheet_card
from bot.features.rolls import cards, service
from bot.routes import rolls as routes
from bot.ui.cards import Reply, replace
from bot.ui.router import Click, handles


@handles(routes.roll_picked)
async def roll_picked(click: Click, character_id: int) -> Reply:
    shown, rolled = await service.roll_picked(click.caller, character_id, click.numbers)
    # Drawing the sheet again clears its picker, so that the same roll can be picked twice.
    result = cards.card(rolled, for_gm=audience_of(shown.character).is_secret)
    return replace(sheet_card.card(shown), public_followup=result)
