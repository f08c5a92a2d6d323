"""The library's list, and the form that entries are pasted into."""

from collections.abc import Iterator

from bot.features.library import effect_cards, service
from bot.routes import library as routes
from bot.ui import blocks
from bot.ui.cards import BLUE, GREEN, Box, Button, Card, Form
from bot.ui.markdown import brief
from rules.core.library import Library, Shelf
from rules.core.text import listing
from rules.mechanics.attacks import Action
from rules.parsing.pastes import Pasted

_ADVICE: dict[Shelf, tuple[str, str]] = {
    "feats": (
        "A name, a cost and, after a colon, a bonus or a description.",
        "Night Eyes 1: see by starlight\nTough 2: HP +4\nWeapon Focus 2: Blades +1",
    ),
    "abilities": (
        "A name, a cost in MP and, after a colon, a description.",
        "Fire Breath 4: a cone of flame\nTail Sweep 2",
    ),
    "equipment": (
        "A name and, after a colon, a bonus or a description.",
        "Chain mail: Armour +2\nHalberd",
    ),
    "ladders": (
        "A name, then the library's entries by level.",
        "Brute\n1: Tough, Fire Breath\n2: Night Eyes",
    ),
}
_ADD = [Button(f"Add {shelf}", routes.paste_form(shelf)) for shelf in service.SHELVES]
_DETAILS = Button("Say what they do", routes.details())


def _lines(shelves: Library) -> Iterator[str]:
    for block in shelves.blocks():
        yield from blocks.block_lines(block)
    if not any(getattr(shelves, shelf) for shelf in service.SHELVES):
        yield "Empty so far. What a GM adds here, players can pick in the builder."


def card(shelves: Library) -> Card:
    return Card(
        "## 📚 Library",
        _lines(shelves),
        rows=[_ADD, [_DETAILS]],
        colour=BLUE,
        page_route=routes.library(),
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
        rows=[
            [Button("See the library", routes.library()), None if shelf == "ladders" else _DETAILS]
        ],
        colour=GREEN,
    )


def details_card(actions: list[Action], place: int) -> Card:
    start = effect_cards.first_on_page(actions, place)
    return Card(
        "## 📚 What they do\n-# A change reaches the characters who took it from here.",
        [*effect_cards.lines(actions, start, routes.effect_form)] or ["Add some entries first."],
        rows=[
            [
                *effect_cards.turners(actions, start, routes.details),
                Button("Library", routes.library()),
            ]
        ],
        colour=BLUE,
        page_route=routes.details(start),
    )
