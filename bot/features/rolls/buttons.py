"""The sheet's Roll picker, the answer to a question about a roll, and saved rolls."""

from bot.core.audiences import audience_of
from bot.features.characters import sheet_card
from bot.features.rolls import cards, saved, saved_cards, service
from bot.features.rolls.service import RollRequest
from bot.routes import rolls as routes
from bot.ui.cards import Card, Reply, from_private, replace
from bot.ui.router import Click, draws, handles
from rules.core.rolls import Fit


@handles(routes.roll_picked)
async def roll_picked(click: Click, character_id: int) -> Reply:
    shown, rolled = await service.roll_picked(click.caller, character_id, click.numbers)
    # Drawing the sheet again clears its picker, so that the same roll can be picked twice.
    result = cards.card(rolled, for_gm=audience_of(shown.character).is_secret)
    return replace(sheet_card.card(shown), public_followup=result)


@handles(routes.roll_meant)
async def roll_meant(
    click: Click,
    character_id: int,
    what: str,
    against: str,
    fit: str,
    private: bool,
    label: str,
    save_as: str,
) -> Reply:
    request = RollRequest(what, against, Fit.named(fit), private, label, save_as or None)
    rolled = await service.roll(click.caller, character_id or None, request)
    return from_private(cards.result(rolled, private=private), Card("🎲 Rolled."))


@draws(routes.saved_rolls)
async def saved_rolls(click: Click, character_id: int, start: int = 0) -> Card:
    return saved_cards.listed(await saved.owner(click.caller, character_id), start)


@draws(routes.confirm_roll_deletion)
async def confirm_roll_deletion(click: Click, character_id: int, key: int) -> Card:
    character = await saved.owner(click.caller, character_id)
    return saved_cards.confirmation(character, saved.find(character, key))


@handles(routes.delete_roll)
async def delete_roll(click: Click, character_id: int, key: int) -> Reply:
    character, deleted = await saved.delete(click.caller, character_id, key)
    return replace(saved_cards.listed(character, deleted=deleted))
