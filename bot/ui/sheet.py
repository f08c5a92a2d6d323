"""The character sheet, with its Roll picker."""

from collections.abc import Iterator

from bot.db.records import Character
from bot.services import characters, rolls
from bot.services.characters import Shown
from bot.services.seat import digest
from bot.ui import blocks
from bot.ui import rolls as roll_cards
from bot.ui.cards import (
    GREY,
    MOST_OPTIONS,
    PRIMARY,
    RULE,
    Button,
    Card,
    Option,
    Picker,
    Reply,
    post,
    replace,
    route,
)
from bot.ui.markdown import escape, quoted
from bot.ui.router import Click, action, view
from rules.core.rolls import Kind
from rules.core.text import signed
from rules.mechanics.themes import Themed

MOST_PICKED = 4


def _body(character: Character) -> Iterator[str]:
    yield from quoted(character.sheet.description)
    if character.note:
        yield from (blocks.heading("Farewell"), *quoted(character.note))
    yield from blocks.condition_lines(character)
    yield RULE
    yield from blocks.sheet_lines(character.sheet, under_bars=True)


def _picker(character: Character, start: int) -> tuple[Picker, int]:
    """Attributes are in every list, since they join any roll. Also gives the next list's start."""
    traits = character.sheet.traits()
    innate: list[Option] = []
    others = [Option(name, digest(name), text) for name, text in character.saved_rolls.items()]
    for trait in traits:
        if trait.name not in character.saved_rolls:
            option = Option(f"{trait.name} {signed(trait.value)}", digest(trait.name))
            (innate if trait.kind is Kind.ATTRIBUTE else others).append(option)
    start = start if 0 <= start < len(others) else 0
    end = start + MOST_OPTIONS - len(innate)
    most = 1 if all(trait.kind is Kind.THEME for trait in traits) else MOST_PICKED
    prompt = "🎲 Roll…" if most == 1 else "🎲 Roll: pick what adds up…"
    picker = Picker(prompt, route("roll_picked", character.id), others[start:end] + innate, most)
    return picker, end if end < len(others) else 0


def _next_steps(character: Character, *, can_spend: bool) -> Iterator[Button]:
    sheet = character.sheet
    buys = isinstance(sheet, Themed) and sheet.buys_themes and can_spend
    if blocks.undetermined(sheet) or buys:
        yield Button("Reveal a Theme", route("reveal_form", character.id), PRIMARY, "✨")
    yield Button("Spend points" if can_spend else "Edit", route("edit", character.id))


def card(shown: Shown, first_trait: int = 0) -> Card:
    character, sheet = shown.character, shown.character.sheet
    unspent = "" if character.retired else blocks.unspent(sheet)
    if character.retired:
        buttons, pickers = [Button("Return to play", route("restore", character.id))], []
    else:
        picker, more = _picker(character, first_trait)
        buttons, pickers = list(_next_steps(character, can_spend=bool(unspent))), [picker]
        if more or first_trait:
            buttons.append(Button("More traits", route("sheet", character.id, more), emoji="🎲"))
    buttons.append(Button("History", route("history", character.id)))
    return Card(
        f"## {escape(character.name)}\n{blocks.byline(character)}",
        _body(character),
        foot=unspent,
        rows=[*pickers, buttons],
        colour=GREY if character.retired else sheet.colour,
        portrait=shown.portrait,
        again=route("sheet", character.id),
    )


def shown_to_table(shown: Shown, *, private: bool = False) -> Reply:
    return post(card(shown), private=private or shown.character.sheet.npc)


@view
async def sheet(click: Click, character_id: int, first_trait: int = 0) -> Card:
    return card(await characters.show(click.caller, character_id), first_trait)


@action(redraw="sheet")
async def roll_picked(click: Click, character_id: int) -> Reply:
    shown, rolled = await rolls.roll_picked(click.caller, character_id, click.numbers)
    # Drawing the sheet again clears its picker, so that the same roll can be picked twice.
    reply, result = replace(card(shown)), roll_cards.card(rolled, for_gm=shown.character.sheet.npc)
    return (
        reply._replace(aside=result) if shown.character.sheet.npc else reply._replace(then=result)
    )
