"""Downloading and erasing."""

from bot.features.privacy import cards, service
from bot.routes import privacy as routes
from bot.ui.cards import Card, Download, Reply, show, whisper
from bot.ui.markdown import brief
from bot.ui.router import Click, draws, handles
from rules.core.text import listing


@draws(routes.privacy)
async def privacy(click: Click, everywhere: bool) -> Card:
    return cards.card(await service.stored_data(click.caller, everywhere=everywhere), everywhere)


@draws(routes.erasure)
async def erasure(click: Click, everywhere: bool) -> Card:
    return cards.erasure_card(
        await service.stored_data(click.caller, everywhere=everywhere), everywhere
    )


@handles(routes.download)
async def download(click: Click, everywhere: bool) -> Reply:
    data = await service.download(click.caller, everywhere=everywhere)
    return whisper(Download("Everything stored about you.", "untold.zip", data))


@handles(routes.erase)
async def erase(click: Click, everywhere: bool) -> Reply:
    left = await service.erase(click.caller, everywhere=everywhere)
    names = brief(listing(campaign.name for campaign in left), 600)
    news = Card(f"🎬 A GM of **{names}** has stepped down. /campaign show says who runs it now.")
    return show(Card("✅ Erased."), public_followup=news if left else None)
