"""The character sheet, with its Roll picker."""

from collections.abc import Iterator, Sequence

from bot.core.audiences import audience_of
from bot.core.seat import digest
from bot.db.records import Character
from bot.features.characters import lines
from bot.features.characters.reveal_buttons import ideas_button, reveal_button
from bot.features.characters.service import SheetView
from bot.routes import builder as builder_routes
from bot.routes import characters as routes
from bot.routes import chronicle as chronicle_routes
from bot.routes import fights as fight_routes
from bot.routes import history as history_routes
from bot.routes import requests as request_routes
from bot.routes import rolls as roll_routes
from bot.routes import themes as theme_routes
from bot.ui import blocks
from bot.ui.cards import GREY, MOST_OPTIONS, RULE, Button, Card, Option, Picker
from bot.ui.markdown import escape, quoted
from bot.ui.remembering import per_sheet
from rules.core.rolls import Kind
from rules.core.sheet import Sheet
from rules.core.text import signed
from rules.mechanics import loot
from rules.mechanics.themes import Themed, count_undetermined
from rules.mechanics.wounds import Fighter

MOST_PICKED = 4
MOST_HELD = 3


def _body(shown: SheetView) -> Iterator[str]:
    character = shown.character
    yield from quoted(character.sheet.description)
    if character.note:
        yield from (blocks.heading("Farewell"), *quoted(character.note))
    yield from lines.play_lines(character)
    yield RULE
    sheet, items = loot.apart(character.sheet, character.play_state)
    yield from blocks.sheet_lines(sheet, under_bars=True, marked=character.revealed)
    if items:
        yield from (blocks.heading("Loot"), *map(lines.item_name, items))


def _foot(shown: SheetView, unspent: str) -> str:
    held = (view.change.held_line(view) for view in shown.held[:MOST_HELD])
    return "\n".join(filter(None, (*held, *blocks.and_more(len(shown.held) - MOST_HELD), unspent)))


@per_sheet
def _picker(
    sheet: Sheet, character_id: int, saved_rolls: Sequence[tuple[str, str]], start: int
) -> tuple[Picker, int]:
    """Attributes are in every list, since they join any roll. Also gives the next list's start."""
    traits = sheet.traits()
    innate: list[Option] = []
    others = [Option(name, digest(name), text) for name, text in saved_rolls]
    saved = dict(saved_rolls)
    for trait in traits:
        if trait.name not in saved:
            option = Option(f"{trait.name} {signed(trait.value)}", digest(trait.name))
            (innate if trait.kind is Kind.ATTRIBUTE else others).append(option)
    start = start if 0 <= start < len(others) else 0
    end = start + MOST_OPTIONS - len(innate)
    most = 1 if all(trait.kind is Kind.THEME for trait in traits) else MOST_PICKED
    prompt = "🎲 Roll…" if most == 1 else "🎲 Roll: pick what adds up…"
    picker = Picker(prompt, roll_routes.roll_picked(character_id), others[start:end] + innate, most)
    return picker, end if end < len(others) else 0


def _next_steps(character: Character, *, can_spend: bool) -> Iterator[Button]:
    sheet = character.sheet
    buys = isinstance(sheet, Themed) and sheet.buys_themes and can_spend
    if count_undetermined(sheet) or buys:
        yield reveal_button(theme_routes.reveal_form(character.id))
        yield ideas_button(theme_routes.reveal_form(character.id, True))
    yield Button("Spend points" if can_spend else "Edit", builder_routes.edit(character.id))


def card(shown: SheetView, first_trait: int = 0) -> Card:
    character = shown.character
    unspent = "" if character.retired else lines.unspent(character.sheet)
    if character.retired:
        picker = None
        buttons = [Button("Return to play", routes.restore(character.id))]
    else:
        saved_rolls = list(character.saved_rolls.items())
        picker, more = _picker(character.sheet, character.id, saved_rolls, first_trait)
        buttons = list(_next_steps(character, can_spend=bool(unspent)))
        if more or first_trait:
            buttons.append(Button("More traits", routes.sheet(character.id, more), emoji="🎲"))
    if isinstance(character.sheet, Fighter):
        buttons.append(Button("Details", fight_routes.details(character.id)))
    if character.revealed:
        buttons.append(Button("Stories", chronicle_routes.stories(character.id), emoji="📖"))
    if any(view.request.status == "sealed" for view in shown.held):
        buttons.append(Button("Secrets", request_routes.pending(), emoji="🔒"))
    buttons.append(Button("History", history_routes.history(character.id)))
    secrets = (view.change.audience(view) for view in shown.held)
    return Card(
        f"## {escape(character.name)}\n{lines.byline(character)}",
        _body(shown),
        foot=_foot(shown, unspent),
        rows=[picker, buttons],
        colour=GREY if character.retired else character.ruleset.colour,
        portrait=shown.portrait,
        audience=next((each for each in secrets if each.is_secret), audience_of(character)),
        page_route=routes.sheet(character.id),
    )
