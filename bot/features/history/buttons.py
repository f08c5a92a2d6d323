"""Turning history's pages, and the way back."""

from bot.features.history import cards, service, undo
from bot.routes import history as routes
from bot.ui.cards import Card, Reply, from_private
from bot.ui.replies import drawn_after_commit
from bot.ui.router import Click, draws, handles

LAST_PAGE = 1_000_000


@draws(routes.history)
async def history(click: Click, character_id: int, page: int = 0) -> Card:
    page = max(0, min(page, LAST_PAGE))
    return cards.card(
        await service.page_of_history(click.caller, character_id, page), click.caller, page
    )


@draws(routes.revision)
async def revision(click: Click, character_id: int, entry_id: int) -> Card:
    return cards.revision_card(await service.revision(click.caller, character_id, entry_id))


@handles(routes.undo)
async def undo_from_history(click: Click, character_id: int, entry_id: int) -> Reply:
    news = cards.reply(await undo.undo(click.caller, character_id, entry_id), click.caller)
    return from_private(news, await drawn_after_commit(history(click, character_id)))


@handles(routes.undo_change)
async def undo_change(click: Click, character_id: int, entry_id: int) -> Reply:
    return cards.reply(await undo.undo(click.caller, character_id, entry_id), click.caller)


@handles(routes.redo)
async def redo(click: Click, character_id: int, entry_id: int) -> Reply:
    news = cards.reply(await undo.redo(click.caller, character_id, entry_id), click.caller)
    if not click.is_private:
        return news
    return from_private(news, await drawn_after_commit(history(click, character_id)))
