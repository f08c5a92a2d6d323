"""What is stored about the caller, with Download and Erase."""

from collections.abc import Iterator

from bot.features.privacy.service import StoredData
from bot.routes import privacy as routes
from bot.ui.cards import BLUE, DANGER, RED, Button, Card
from bot.ui.markdown import brief, small
from rules.core.text import listing, plural


def _scope(held: StoredData, everywhere: bool) -> str:
    return small(
        f"On all servers: {held.servers} with your data"
        if everywhere or held.is_direct
        else "On this server"
    )


def _lines(held: StoredData) -> Iterator[str]:
    yield f"- {plural(len(held.characters), 'character')}, with history and portraits"
    if held.characters:
        yield f"  -# {brief(listing(character.name for character in held.characters), 600)}"
    yield f"- {plural(len(held.drafts), 'draft')} and {plural(len(held.requests), 'request')}"
    yield f"- your name here, and your ID on {plural(held.lines_of_history, 'line')} of history"
    if held.moments:
        yield f"- your ID on {plural(len(held.moments), 'moment')} of the chronicle"
    if held.runs:
        yield f"- your place as GM of {plural(len(held.runs), 'campaign')}"
        yield "  -# A campaign with no named GM is run by everyone with Manage Server."
    if held.rolls:
        yield f"- {plural(len(held.rolls), 'roll')} of attributes"


def card(held: StoredData, everywhere: bool) -> Card:
    other = "This server only" if everywhere else "All servers"
    return Card(
        f"## What Untold stores about you\n{_scope(held, everywhere)}",
        _lines(held),
        foot=small("Untold cannot read messages."),
        rows=[
            [
                Button("Download", routes.download(everywhere)),
                Button("Erase", routes.erasure(everywhere), DANGER),
                None if held.is_direct else Button(other, routes.privacy(not everywhere)),
            ]
        ],
        colour=BLUE,
    )


def erasure_card(held: StoredData, everywhere: bool) -> Card:
    return Card(
        f"## Erase all this for good?\n{_scope(held, everywhere)}",
        _lines(held),
        foot="Nobody can restore it. The host's backups drop it as they expire, and until then a "
        "nameless receipt keeps it from coming back. Messages already posted stay in Discord.",
        rows=[
            [
                Button("Erase for good", routes.erase(everywhere), DANGER),
                Button("Keep it", routes.privacy(everywhere)),
            ]
        ],
        colour=RED,
    )
