"""What is stored about the caller, with Download and Erase."""

from bot.services import privacy as service
from bot.services.privacy import Holdings
from bot.ui.cards import BLUE, DANGER, RED, Button, Card, Download, Reply, route, show, whisper
from bot.ui.markdown import brief, small
from bot.ui.router import Click, action, view
from rules.text import listing, plural


def _scope(held: Holdings, everywhere: bool) -> str:
    return small(
        f"On all servers: {held.servers} with your data" if everywhere else "On this server"
    )


def _lines(held: Holdings) -> list[str]:
    names = brief(listing(character.name for character in held.characters), 600)
    return [
        f"- {plural(len(held.characters), 'character')}, with history and portraits",
        *[f"  -# {names}"] * bool(names),
        f"- {plural(len(held.drafts), 'draft')} and {plural(len(held.requests), 'request')}",
        f"- your user ID on {plural(held.lines_of_history, 'line')} of history",
        *[f"- your place as GM of {plural(len(held.runs), 'campaign')}"] * bool(held.runs),
        *[f"- {plural(len(held.rolls), 'roll')} of attributes"] * bool(held.rolls),
    ]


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
    await service.erase(click.caller, everywhere=everywhere)
    return show(Card("✅ Erased."))
