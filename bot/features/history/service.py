"""Reading a character's history, and adding an edit or an undo to it."""

from typing import NamedTuple

from bot.core import chronicle, history, roster
from bot.core.history import Revised
from bot.core.roster import Who
from bot.core.seat import Outdated, Seat, reads
from bot.db import stores
from bot.db.records import Character, Entry
from bot.features.characters.events import Revealed
from bot.features.history import queries
from bot.features.history.events import Edited, Redone, Reversal, Undone
from rules import registry
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from rules.mechanics import loot

ENTRIES_A_PAGE = 6


def parts_changed(before: Sheet, after: Sheet) -> tuple[str, ...]:
    return tuple(registry.builder(before).answers_for(after))


async def save(seat: Seat, character: Character, sheet: Sheet) -> Revised:
    edited = Edited(parts=parts_changed(character.sheet, sheet))
    also = {}
    play_state = loot.after_edit(character.sheet, sheet, character.play_state)
    if play_state != character.play_state:
        also = {"play_state": play_state, "revision": character.revision + 1}
    return await history.revise(seat, character, sheet, edited, also)


async def take_back(
    seat: Seat, character: Character, sheet: Sheet, entry: Entry, *, can_redo: bool = False
) -> Revised:
    undone = Undone(event=entry.event, entry_id=entry.id if can_redo else None)
    return await _reverse(seat, character, sheet, entry, undone)


async def require_redoable(seat: Seat, entry: Entry) -> None:
    if entry.milestone_id:
        milestone = await seat.get(stores.milestones, entry.milestone_id, "milestone")
        if milestone.status == "undone":
            raise Refusal("The GM has taken that milestone back. /levelup grants a new one.")


async def put_back(seat: Seat, character: Character, sheet: Sheet, entry: Entry) -> Revised:
    await require_redoable(seat, entry)
    redone = Redone(event=entry.event, entry_id=entry.id)
    return await _reverse(seat, character, sheet, entry, redone)


async def _reverse(
    seat: Seat, character: Character, sheet: Sheet, entry: Entry, reversal: Reversal
) -> Revised:
    stands = isinstance(reversal, Redone)
    await stores.history.change(seat.tx, entry, undoable=stands)
    await chronicle.strike_entry(seat, entry, struck=not stands)
    also = {}
    if isinstance(entry.event, Revealed):
        also["revealed"] = await _marks(seat, character, entry.event.theme)
    return await history.revise(seat, character, sheet, reversal, also, undoable=False)


async def _marks(seat: Seat, character: Character, theme: str) -> list[str]:
    """A Theme is marked for as long as any reveal of it stands."""
    standing = (each.event for each in await queries.undoable.each(seat.tx, character=character.id))
    others = [name for name in character.revealed if name != theme]
    is_marked = any(isinstance(event, Revealed) and event.theme == theme for event in standing)
    return [*others, theme] if is_marked else others


async def entry_of(seat: Seat, character: Character, entry_id: int) -> Entry:
    entry = await stores.history.by_id.first(seat.tx, row=entry_id)
    if entry is None or entry.character_id != character.id:
        raise Outdated("That line of history is gone.")
    return entry


def to_redo(character: Character, entry: Entry) -> int | None:
    """The line that an undo took back, for as long as the sheet is as the undo left it."""
    is_as_left = entry.after == character.sheet
    return entry.event.entry_id if isinstance(entry.event, Undone) and is_as_left else None


class HistoryPage(NamedTuple):
    character: Character
    entries: list[Entry]
    has_older: bool
    undoable: Entry | None


@reads
async def page_of_history(seat: Seat, who: Who, page: int = 0) -> HistoryPage:
    character = await roster.own(seat, who)
    entries = await queries.history_of.page(
        seat.tx, page * ENTRIES_A_PAGE, ENTRIES_A_PAGE + 1, character=character.id
    )
    undoable = await queries.undoable.first(seat.tx, character=character.id)
    return HistoryPage(character, entries[:ENTRIES_A_PAGE], len(entries) > ENTRIES_A_PAGE, undoable)


@reads
async def revision(seat: Seat, character_id: int, entry_id: int) -> Revised:
    # The table was shown a player's change when it was made, and may page through it.
    character = await roster.visible(seat, character_id)
    return Revised(character, await entry_of(seat, character, entry_id))
