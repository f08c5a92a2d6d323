"""The library's list, and the form that entries are pasted into."""

from collections.abc import Iterator

from bot.features.library import service
from bot.routes import library as routes
from bot.ui import blocks
from bot.ui.cards import BLUE, GREEN, Box, Button, Card, Form
from bot.ui.markdown import brief
from rules.core.library import Library, Shelf
from rules.core.text import listing
from rules.parsing.pastes import Pasted

_ADVICE: dict[Shelf, tuple[str, str]] = {
    "feats": ("A name and a cost, with bonuses after a colon.", "Night Eyes 1\nTough 2: HP +4"),
    "abilities": ("A name and a cost in MP.", "Fire Breath 4\nTail Sweep 2"),
    "ladders": (
        "A name, then the library's entries by level.",
        "Brute\n1: Tough, Fire Breath\n2: Night Eyes",
    ),
}
_ADD = [Button(f"Add {shelf}", routes.paste_form(shelf)) for shelf in service.SHELVES]


def _lines(shelves: Library) -> Iterator[str]:
    for block in shelves.blocks():
        yield from blocks.block_lines(block)
    if not (shelves.feats or shelves.abilities or shelves.ladders):
        yield "Empty so far. What a GM adds here, players can pick in the builder."


def card(shelves: Library) -> Card:
    return Card(
        "## 📚 Library", _lines(shelves), rows=[_ADD], colour=BLUE, page_route=routes.library()
    )


def form(shelf: Shelf) -> Form:
    advice, example = _ADVICE[shelf]
    box = Box(
        "entries",
        shelf.title(),
        "",
        f"{advice} Spreadsheet rows work too.",
        example,
        long=True,
        required=True,
    )
    return Form(f"Add {shelf}", routes.paste(shelf), [box])


def added_card(shelf: Shelf, pasted: Pasted) -> Card:
    left_out = (
        f"-# Left out, as titles, totals or unknown columns: {brief(listing(pasted.left_out), 400)}"
    )
    return Card(
        f"### 📚 {shelf.title()} added: {len(pasted.entries)}",
        [
            left_out if pasted.left_out else None,
            *(line for block in pasted.blocks(shelf) for line in blocks.block_lines(block)),
        ],
        rows=[[Button("See the library", routes.library())]],
        colour=GREEN,
    )
