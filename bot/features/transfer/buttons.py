"""What the buttons on an import's preview do."""

from bot.core.audiences import StoryAccess
from bot.features.transfer import cards, importing
from bot.routes import transfer as routes
from bot.ui.cards import Card, Reply, show
from bot.ui.router import Click, draws, handles


@draws(routes.import_preview)
async def preview(click: Click, campaign_id: int, opening: StoryAccess) -> Card:
    found = await importing.preview(click.caller, campaign_id)
    return cards.preview_card(found, opening, click.caller)


@handles(routes.confirm_import)
async def confirm(click: Click, campaign_id: int, opening: StoryAccess, as_default: bool) -> Reply:
    campaign = await importing.confirm(click.caller, campaign_id, opening, as_default)
    return show(cards.imported_card(campaign))


@handles(routes.cancel_import)
async def cancel(click: Click, campaign_id: int) -> Reply:
    await importing.cancel(click.caller, campaign_id)
    return show(Card("Cancelled. Nothing was imported."))
