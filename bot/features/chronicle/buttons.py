"""What the chronicle's buttons do."""

from bot.features.chronicle import cards, service
from bot.routes import chronicle as routes
from bot.ui.cards import Button, Card, Reply, open_form, post, show
from bot.ui.replies import drawn_after_commit
from bot.ui.router import Click, draws, handles


@draws(routes.chronicle)
async def chronicle(click: Click, character_id: int, page: int) -> Card:
    return cards.card(await service.page(click.caller, character_id, page), click.caller)


@draws(routes.stories)
async def stories(click: Click, character_id: int) -> Card:
    return cards.stories_card(*await service.stories(click.caller, character_id), click.caller)


@handles(routes.post_chronicle)
async def post_chronicle(click: Click, character_id: int, page: int) -> Reply:
    found = await service.page_to_post(click.caller, character_id, page)
    return post(cards.posted_card(found, click.caller))


@handles(routes.note_form)
async def note_form(click: Click, character_id: int) -> Reply:
    await service.require_chronicler(click.caller)
    return open_form(cards.note_form(character_id))


@handles(routes.add_note)
async def add_note(click: Click, character_id: int) -> Reply:
    await service.add_note(click.caller, character_id, click.field("note"))
    return show(await drawn_after_commit(chronicle(click, character_id, service.LAST_PAGE)))


@handles(routes.strike)
async def strike(click: Click, character_id: int, page: int, moment_id: int) -> Reply:
    await service.strike(click.caller, moment_id)
    removed = Card(
        "🗑️ Removed from the chronicle.", rows=[[Button("Put it back", routes.unstrike(moment_id))]]
    )
    reply = show(await drawn_after_commit(chronicle(click, character_id, page)))
    return reply._replace(private_followup=removed)


@handles(routes.unstrike)
async def unstrike(click: Click, moment_id: int) -> Reply:
    await service.put_back(click.caller, moment_id)
    return show(Card("📖 It is back in the chronicle."))
