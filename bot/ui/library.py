"""The library's list, and the form that entries are pasted into."""

from collections.abc import Iterator

from bot.services import library as service
from bot.services.seat import Outdated
from bot.ui import blocks
from bot.ui.cards import BLUE, GREEN, Box, Button, Card, Form, Reply, open_form, route, whisper
from bot.ui.markdown import brief
from bot.ui.router import UNKNOWN, Click, action, view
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
_ADD = [Button(f"Add {shelf}", route("paste_form", shelf)) for shelf in service.SHELVES]


def _lines(shelves: Library) -> Iterator[str]:
    for block in shelves.blocks():
        yield from blocks.block_lines(block)
    if not (shelves.feats or shelves.abilities or shelves.ladders):
        yield "Empty so far. What a GM adds here, players can pick in the builder."


def card(shelves: Library) -> Card:
    return Card("## 📚 Library", _lines(shelves), rows=[_ADD], colour=BLUE, again=route("library"))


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
    return Form(f"Add {shelf}", route("paste", shelf), [box])


def added_card(shelf: Shelf, pasted: Pasted) -> Card:
    left_out = (
        f"-# Left out, as titles, totals or unknown columns: {brief(listing(pasted.left_out), 400)}"
    )
    return Card(
        f"### 📚 {shelf.title()} added: {len(pasted.entries)}",
        [brief(listing(pasted.entries), 900), left_out if pasted.left_out else None],
        rows=[[Button("See the library", route("library"))]],
        colour=GREEN,
    )


def _shelf(name: str) -> Shelf:
    for shelf in service.SHELVES:
        if shelf == name:
            return shelf
    raise Outdated(UNKNOWN)


@view
async def library(click: Click) -> Card:
    return card(await service.show(click.caller))


@action()
async def paste_form(click: Click, name: str) -> Reply:
    await service.show(click.caller, to_change=True)
    return open_form(form(_shelf(name)))


@action()
async def paste(click: Click, name: str) -> Reply:
    shelf = _shelf(name)
    return whisper(
        added_card(shelf, await service.add(click.caller, shelf, click.field("entries")))
    )
