"""What the buttons on a sheet or a list do."""

from bot.features.characters import cards, service, sheet_card
from bot.routes import characters as routes
from bot.routes.route import DiscordId
from bot.ui.cards import Card, Reply, announce, show
from bot.ui.router import Click, draws, handles


@draws(routes.sheet)
async def sheet(click: Click, character_id: int, first_trait: int = 0) -> Card:
    shown = await service.show(click.caller, character_id, is_private=click.is_private)
    return sheet_card.card(shown, first_trait)


@draws(routes.characters_of)
async def characters_of(click: Click, user_id: DiscordId) -> Card:
    return cards.list_card(await service.of_player(click.caller, user_id), user_id)


@draws(routes.party)
async def party(click: Click) -> Card:
    return cards.party_card(await service.party(click.caller))


@handles(routes.delete)
async def delete(click: Click, character_id: int) -> Reply:
    deletion = await service.delete(click.caller, character_id)
    return announce(cards.deleted(deletion), Card("🗑️ Deleted."))


@handles(routes.restore)
async def restore(click: Click, character_id: int, only_undelete: bool = False) -> Reply:
    comeback = await service.restore(click.caller, character_id, only_undelete=only_undelete)
    return cards.restored(comeback)


@handles(routes.remove_portrait)
async def remove_portrait(click: Click, character_id: int, portrait_id: int = 0) -> Reply:
    await service.set_portrait(click.caller, character_id, None, replacing=portrait_id)
    return show(Card("🗑️ Removed."))
