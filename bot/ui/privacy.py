"""What is stored about the caller, with Download and Erase."""

from collections.abc import Iterator

from bot.services import privacy as service
from bot.services.privacy import Holdings
from bot.ui.cards import BLUE, DANGER, RED, Button, Card, Download, Reply, route, show, whisper
from bot.ui.markdown import brief, small
from bot.ui.router import Click, action, view
from rules.core.text import listing, plural


def _scope(held: Holdings, everywhere: bool) -> str:
    return small(
        f"On all servers: {held.servers} with your data" if everywhere else "On this server"
    )


def _lines(held: Holdings) -> Iterator[str]:
    yield f"- {plural(len(held.characters), 'character')}, with history and portraits"
    if held.characters:
        yield f"  -# {brief(listing(character.name for character in held.characters), 600)}"
    yield f"- {plural(len(held.drafts), 'draft')} and {plural(len(held.requests), 'request')}"
    yield f"- your user ID on {plural(held.lines_of_history, 'line')} of history"
    if held.runs:
        yield f"- your place as GM of {plural(len(held.runs), 'campaign')}"
        yield "  -# A campaign with no named GM is run by everyone with Manage Server."
    if held.rolls:
        yield f"- {plural(len(held.rolls), 'roll')} of attributes"


def card(held: Holdings, everywhere: bool) -> Card:
    other = "This server only" if everywhere else "All servers"
    return Card(
        f"## What Untold stores about you\n{_scope(held, everywhere)}",
        _lines(held),
        foot=small("Untold cannot read messages, and stores no usernames."),
        rows=[
            [
                Button("Download", route("download", everywhere)),
                Button("Erase", route("erasure", everywhere), DANGER),
                Button(other, route("privacy", not everywhere)),
            ]
        ],
        colour=BLUE,
    )


@view
async def privacy(click: Click, everywhere: bool) -> Card:
    return card(await service.holdings(click.caller, everywhere=everywhere), everywhere)


@view
async def erasure(click: Click, everywhere: bool) -> Card:
    held = await service.holdings(click.caller, everywhere=everywhere)
    return Card(
        f"## Erase all this for good?\n{_scope(held, everywhere)}",
        _lines(held),
        foot="Nobody can restore it. The host's backups drop it as they expire, and messages "
        "already posted stay in Discord.",
        rows=[
            [
                Button("Erase for good", route("erase", everywhere), DANGER),
                Button("Keep it", route("privacy", everywhere)),
            ]
        ],
        colour=RED,
    )


@action(slow=True)
async def download(click: Click, everywhere: bool) -> Reply:
    data = await service.download(click.caller, everywhere=everywhere)
    return whisper(Download("Everything stored about you.", "untold.zip", data))


@action()
async def erase(click: Click, everywhere: bool) -> Reply:
    left = await service.erase(click.caller, everywhere=everywhere)
    names = brief(listing(campaign.name for campaign in left), 600)
    news = Card(f"🎬 A GM of **{names}** has stepped down. /campaign show says who runs it now.")
    return show(Card("✅ Erased."), then=news if left else None)
