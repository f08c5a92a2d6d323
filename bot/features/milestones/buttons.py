"""What a milestone's buttons do."""

from itertools import batched

from bot.features.builder import cards as builder_cards
from bot.features.builder import service as builder
from bot.features.milestones import cards, level_up, service, undoing
from bot.features.requests import cards as request_cards
from bot.features.requests.service import AlreadyAsked
from bot.routes import milestones as routes
from bot.ui.cards import (
    GOLD,
    GREEN,
    MOST_OPTIONS,
    Card,
    Option,
    Picker,
    Reply,
    announce,
    replace,
    show,
    whisper,
)
from bot.ui.router import Click, draws, handles
from rules.core.settings import Step


@draws(routes.preview)
async def preview(click: Click, milestone_id: int, is_small: bool, first: int = 0) -> Card:
    return cards.preview_card(await service.preview(click.caller, milestone_id, is_small), first)


@draws(routes.milestone)
async def milestone(click: Click, milestone_id: int, first: int = 0) -> Card:
    return cards.granted_card(await service.show(click.caller, milestone_id), first)


@handles(routes.confirm)
async def confirm(click: Click, milestone_id: int, is_small: bool, party_digest: int) -> Reply:
    granted = await service.confirm(click.caller, milestone_id, is_small, party_digest)
    if granted.milestone.message_id:
        return show(cards.granted_card(granted))
    return announce(cards.granted_card(granted), Card("✅ Granted.", colour=GREEN))


@handles(routes.spend)
async def spend(click: Click, milestone_id: int) -> Reply:
    mine = await service.spenders(click.caller, milestone_id)
    if len(mine) == 1:
        return whisper(builder_cards.card(await builder.edit(click.caller, mine[0].id)))
    options = [Option(character.name, character.id) for character in mine]
    pickers = [
        Picker("Pick a character…", routes.spend_for(picker), some)
        for picker, some in enumerate(batched(options, MOST_OPTIONS, strict=False))
    ]
    return whisper(Card("Whose points?", rows=pickers, colour=GOLD))


@handles(routes.spend_for)
async def spend_for(click: Click, picker: int) -> Reply:
    return show(builder_cards.card(await builder.edit(click.caller, click.number)))


@handles(routes.undo_milestone)
async def undo_milestone(click: Click, milestone_id: int) -> Reply:
    return replace(cards.granted_card(await undoing.undo(click.caller, milestone_id)))


@handles(routes.ask_level)
async def ask_level(
    click: Click, character_id: int, levels: int, points: int, slots: int, titled_id: int = 0
) -> Reply:
    step = Step(max(0, levels), max(0, points), max(0, slots))
    asked = await level_up.ask(click.caller, character_id, step, titled_id)
    if isinstance(asked, AlreadyAsked):
        return show(request_cards.card(asked.view, click.caller))
    return builder_cards.closed(asked, click.caller)
