"""What a character carries: loot from play, and the plain equipment on their sheet.

The sheet is never changed. Play state counts from it, so no undo brings back what is gone.
"""

from typing import NamedTuple

from rules.core.play_state import MOST_OF_A_THING, Loot, PlayState
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from rules.core.text import LIST_LENGTH, fold, quote, same_name
from rules.mechanics.attacks import Action
from rules.mechanics.wounds import Fighter


class Item(NamedTuple):
    name: str
    quantity: int
    description: str = ""


def _on_the_sheet(sheet: Sheet) -> dict[str, str]:
    return sheet.plain_equipment() if isinstance(sheet, Fighter) else {}


def carried(sheet: Sheet, play_state: PlayState) -> dict[str, Item]:
    items = {fold(name): Item(name, 1, words) for name, words in _on_the_sheet(sheet).items()}
    for name, loot in play_state.loot.items():
        listed = items.get(fold(name), Item(name, 0))
        words = loot.description or listed.description
        items[fold(name)] = Item(listed.name, listed.quantity + loot.count, words)
    return {item.name: item for item in items.values() if item.quantity > 0}


def _gone(play_state: PlayState) -> set[str]:
    """Folded. It stays gone even if the library then gives it an attack, and it is not plain."""
    return {fold(name) for name, loot in play_state.loot.items() if loot.count < 0}


def _equipment(sheet: Sheet) -> dict[str, bool]:
    """All that the sheet lists, and whether each is plain."""
    plain = _on_the_sheet(sheet)
    actions = sheet.actions() if isinstance(sheet, Fighter) else []
    return {each.name: each.name in plain for each in actions if each.kind == "equipment"}


def is_missing(sheet: Sheet, play_state: PlayState, name: str) -> bool:
    """Whether the sheet lists it, and it is gone."""
    return fold(name) in _gone(play_state) and bool(same_name(name, _equipment(sheet)))


def at_hand(sheet: Fighter, play_state: PlayState) -> list[Action]:
    """The sheet's entries, without the equipment that was used up, given or dropped."""
    gone = _gone(play_state)
    return [e for e in sheet.actions() if e.kind != "equipment" or fold(e.name) not in gone]


def holding(sheet: Sheet, play_state: PlayState, item: Item) -> PlayState:
    """With exactly that many of it."""
    if item.quantity > MOST_OF_A_THING:
        raise Refusal(f"Nobody carries more than {MOST_OF_A_THING:,} of {quote(item.name)}.")
    listed = _on_the_sheet(sheet)
    name = same_name(item.name, listed)
    count = item.quantity - bool(name or is_missing(sheet, play_state, item.name))
    words = (
        "" if not item.quantity or item.description == listed.get(name or "") else item.description
    )
    loot = dict(play_state.loot)
    key = same_name(item.name, loot) or item.name
    loot[key] = Loot(count=count, description=words)
    if not (count or words):
        del loot[key]
    if len(loot) > LIST_LENGTH:
        raise Refusal(f"Nobody carries more than {LIST_LENGTH} kinds of thing. Use /item drop.")
    return play_state.replace(loot=loot)


def after_edit(before: Sheet, after: Sheet, play_state: PlayState) -> PlayState:
    """What an edit writes onto the sheet is a new one, whatever became of the last."""
    old = {fold(name): is_plain for name, is_plain in _equipment(before).items()}
    written = {fold(n) for n, is_plain in _equipment(after).items() if old.get(fold(n)) != is_plain}
    loot = {
        name: each
        for name, each in play_state.loot.items()
        if each.count >= 0 or fold(name) not in written
    }
    return play_state.replace(loot=loot)


def apart(sheet: Sheet, play_state: PlayState) -> tuple[Sheet, list[Item]]:
    """For showing: the sheet without the equipment that play has touched, and the loot."""
    if not play_state.loot:
        return sheet, []
    touched = set(map(fold, play_state.loot))
    items = [item for item in carried(sheet, play_state).values() if fold(item.name) in touched]
    if isinstance(sheet, Fighter):
        gone = _gone(play_state)
        sheet = sheet.without_equipment(
            {n for n, plain in _equipment(sheet).items() if fold(n) in (touched if plain else gone)}
        )
    return sheet, items
