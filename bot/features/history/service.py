"""Reading a character's history, and adding an edit or an undo to it."""

from typing import NamedTuple

from bot.core import chronicle, history, roster
from bot.core.history import Revised
from bot.core.roster import Who
from bot.core.seat import Outdated, Seat, reads
from bot.db import stores
from bot.db.records import Character, Entry
from bot.features.history import queries
from bot.features.history.events import Edited, Undone
from rules import registry
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet

ENTRIES_A_PAGE = 6


def _parts(before: Sheet, after: Sheet) -> tuple[str, ...]:
    old, new = (
        {q.key: q.text for q in registry.builder(sheet).questions()} for sheet in (before, after)
    )
    return tuple(key for key in new if new[key] != old.get(key))


async def save(seat: Seat, character: Character, sheet: Sheet, undoes: int | None) -> Revised:
    if undoes is None:
        edited = Edited(parts=_parts(character.sheet, sheet))
        return await history.revise(seat, character, sheet, edited)
    entry = await stores.history.by_id.first(seat.tx, row=undoes)
    if entry is None or not entry.undoable:
        raise Refusal("That change has been undone already.")
    return await take_back(seat, character, sheet, entry)


async def take_back(seat: Seat, character: Character, sheet: Sheet, entry: Entry) -> Revised:
    # An undo is not itself undoable, so that the next one reaches further back.
    await stores.history.change(seat.tx, entry, undoable=False)
    await chronicle.strike_entry(seat, entry.id)
    return await history.revise(seat, character, sheet, Undone(event=entry.event), undoable=False)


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
    undoable = await queries.last_undoable.first(seat.tx, character=character.id)
    return HistoryPage(character, entries[:ENTRIES_A_PAGE], len(entries) > ENTRIES_A_PAGE, undoable)


@reads
async def revision(seat: Seat, character_id: int, entry_id: int) -> Revised:
    # The table was shown a player's change when it was made, and may page through it.
    character = await roster.visible(seat, character_id)
    entry = await stores.history.by_id.first(seat.tx, row=entry_id)
    if entry is None or entry.character_id != character.id:
        raise Outdated("That line of history is gone.")
    return Revised(character, entry)
