"""Edits and undos, and which of them need the GM."""

from typing import NamedTuple

from bot.db import queries, stores
from bot.db.changes import Edit
from bot.db.records import Character, Entry
from bot.services import requests, revisions, roster
from bot.services.requests import Asked
from bot.services.revisions import Revised
from bot.services.roster import Who
from bot.services.seat import EMPTY_LIBRARY, Outdated, Seat, reads, writes
from rules.core.library import Library
from rules.core.merge import merge
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from rules.core.text import listing

GRACE_SECONDS = 60 * 60
ENTRIES_A_PAGE = 6


def reasons_to_ask(
    seat: Seat, character: Character, sheet: Sheet, library: Library
) -> tuple[str, ...]:
    if seat.is_gm:
        return ()
    before = character.sheet
    beyond = sheet.beyond_spending(before)
    is_fresh = not character.seasoned and seat.now - character.created_at <= GRACE_SECONDS
    if is_fresh and not seat.campaign.needs_approval and not sheet.starting_problems():
        beyond = []
    return tuple(dict.fromkeys([*sheet.always_asks(before, library), *beyond]))


async def submit(
    seat: Seat, character: Character, base: Sheet, proposed: Sheet, undoing: Entry | None = None
) -> Revised | Asked:
    sheet = merge(base, proposed, character.sheet).legal()
    reasons = reasons_to_ask(seat, character, sheet, await seat.library())
    undoes = undoing.id if undoing else None
    if undoing and undoing.user_id != seat.user_id and not (reasons or seat.is_gm):
        reasons = ("It takes back someone else's change.",)
    if reasons:
        edit = Edit(base=character.sheet, proposed=sheet, reasons=reasons, undoes=undoes)
        return await requests.ask(seat, character, edit)
    if not seat.is_gm:
        await _spare_held_slots(seat, character, sheet)
    return await carry_out(seat, character, sheet, undoes)


async def _spare_held_slots(seat: Seat, character: Character, sheet: Sheet) -> None:
    held = requests.reveals(await requests.waiting(seat, character))
    (_, fitted), (_, fitting) = (
        requests.holding(character.sheet, held),
        requests.holding(sheet, held),
    )
    if fitting < fitted:
        raise Refusal("That spends what a waiting reveal holds. Withdraw it in /pending first.")


def _parts(before: Sheet, after: Sheet) -> str:
    """What an edit touched, in the names of the builder's sections."""
    old, new = (
        {q.key: q.text for q in sheet.questions(EMPTY_LIBRARY, {})} for sheet in (before, after)
    )
    return listing(key for key in new if new[key] != old.get(key)) or "ratings"


async def carry_out(
    seat: Seat, character: Character, sheet: Sheet, undoes: int | None, *, approved: bool = False
) -> Revised:
    if undoes is None:
        what = f"{'Approved an edit of' if approved else 'Edited'} {_parts(character.sheet, sheet)}"
        return await revisions.revise(seat, character, sheet, what)
    entry = await stores.history.by_id.first(seat.tx, row=undoes)
    if entry is None or not entry.undoable:
        raise Refusal("That change has been undone already.")
    return await take_back(seat, character, sheet, entry)


async def take_back(seat: Seat, character: Character, sheet: Sheet, entry: Entry) -> Revised:
    # An undo is not itself undoable, so that the next one reaches further back.
    await stores.history.change(seat.tx, entry, undoable=False)
    return await revisions.revise(seat, character, sheet, f"Undid: {entry.what}", undoable=False)


@writes
async def undo(seat: Seat, who: Who, entry_id: int | None = None) -> Revised | Asked:
    """Take back the latest change. A button names the one that it was drawn for."""
    character = await roster.playing(seat, who)
    entry = await queries.last_undoable.first(seat.tx, character=character.id)
    if entry_id is not None and (entry is None or entry.id != entry_id):
        raise Outdated(f"That is no longer the latest change to {character.name}.")
    if not (entry and entry.before and entry.after):
        raise Refusal(
            f"{character.name} has no change to undo. HP and MP are set with /hp and /mp."
        )
    return await submit(seat, character, entry.after, entry.before, undoing=entry)


class Chronicle(NamedTuple):
    character: Character
    entries: list[Entry]
    has_older: bool
    undoable: Entry | None


@reads
async def history(seat: Seat, who: Who, page: int = 0) -> Chronicle:
    character = await roster.own(seat, who)
    entries = await queries.history_of.page(
        seat.tx, page * ENTRIES_A_PAGE, ENTRIES_A_PAGE + 1, character=character.id
    )
    undoable = await queries.last_undoable.first(seat.tx, character=character.id)
    return Chronicle(character, entries[:ENTRIES_A_PAGE], len(entries) > ENTRIES_A_PAGE, undoable)


@reads
async def revision(seat: Seat, character_id: int, entry_id: int) -> Revised:
    # The table was shown a player's change when it was made, and may page through it.
    character = await roster.visible(seat, character_id)
    entry = await stores.history.by_id.first(seat.tx, row=entry_id)
    if entry is None or entry.character_id != character.id:
        raise Outdated("That line of history is gone.")
    return Revised(character, entry)
