"""Taking the latest change back, and putting it back again."""

from typing import NamedTuple

from bot.core import roster
from bot.core.history import Revised
from bot.core.roster import Who
from bot.core.seat import Outdated, Seat, writes
from bot.db.records import Character, Entry
from bot.features.history import edits, queries, service
from bot.features.history.announcements import Repeated, again, announcing
from bot.features.history.edits import Edit
from bot.features.history.events import Redone, Reversal, Undone
from bot.features.requests import service as requests
from bot.features.requests.kinds import RequestKind, RequestView
from bot.features.requests.service import AlreadyAsked
from rules.core.merge import merge
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from rules.mechanics.wounds import Fighter

Reversed = Revised | RequestView | Repeated


class UndoPreview(NamedTuple):
    character: Character
    entry: Entry
    undone: Sheet


def _without(character: Character, entry: Entry) -> Sheet:
    assert entry.before
    assert entry.after
    return merge(entry.after, entry.before, character.sheet).legal()


async def _reverse(
    seat: Seat,
    character: Character,
    entry: Entry,
    *,
    undoes: int | None = None,
    redoes: int | None = None,
) -> Reversed:
    """A redo reverses an undo's own line of history."""

    def is_same(asked: RequestKind) -> bool:
        return isinstance(asked, Edit) and (asked.undoes, asked.redoes) == (undoes, redoes)

    if earlier := await requests.asked_again(seat, character, is_same):
        return Repeated(earlier.view) if isinstance(earlier, AlreadyAsked) else earlier
    sheet = _without(character, entry)
    await edits.require_no_held_slot(seat, character, sheet)
    reasons = edits.reasons_to_ask(seat, character, sheet, await seat.library())
    if (entry.approved_by or entry.asked_by) != seat.user_id and not (reasons or seat.is_gm):
        reasons = ("It takes back someone else's change.",)
    edit = Edit(base=character.sheet, proposed=sheet, reasons=reasons, undoes=undoes, redoes=redoes)
    if reasons:
        return await requests.ask(seat, character, edit)
    return announcing(seat, await edit.make(seat, character))


async def _is_latest_act(seat: Seat, entry: Entry) -> bool:
    mine = {"campaign": seat.campaign.id, "user": seat.user_id}
    if (latest := await queries.acts_of.first(seat.tx, **mine)) is None:
        return False
    # A milestone is one act, with a line for each character.
    is_same_milestone = entry.milestone_id and entry.milestone_id == latest.milestone_id
    has_asked_since = any(
        request.user_id == seat.user_id and request.created_at >= entry.at
        for request in await requests.all_waiting(seat)
    )
    return bool(latest.id == entry.id or is_same_milestone) and not has_asked_since


@writes
async def undo_latest(seat: Seat, who: Who) -> Reversed | UndoPreview:
    """Whoever has done anything since may mean that instead, and so is shown it first."""
    character = await roster.playing(seat, who)
    if (entry := await queries.undoable.first(seat.tx, character=character.id)) is None:
        has_pools = isinstance(character.sheet, Fighter)
        advice = " HP and MP are set with /hp and /mp." if has_pools else ""
        raise Refusal(f"{character.name} has no change to undo.{advice}")
    if await _is_latest_act(seat, entry):
        return await _reverse(seat, character, entry, undoes=entry.id)
    return UndoPreview(character, entry, _without(character, entry))


async def _done_already(
    seat: Seat, character: Character, entry_id: int, kind: type[Reversal]
) -> Reversed | None:
    """The last that became of a line of history, if that is what is being asked for again."""
    since = await queries.revisions_since.each(seat.tx, character=character.id, entry=entry_id)
    for later in since:
        if isinstance(later.event, Reversal) and later.event.entry_id == entry_id:
            return again(seat, Revised(character, later)) if isinstance(later.event, kind) else None
    return None


@writes
async def undo(seat: Seat, character_id: int, entry_id: int) -> Reversed:
    character = await roster.playing(seat, character_id)
    entry = await queries.undoable.first(seat.tx, character=character.id)
    if entry and entry.id == entry_id:
        return await _reverse(seat, character, entry, undoes=entry.id)
    if done := await _done_already(seat, character, entry_id, Undone):
        return done
    raise Outdated(f"That is no longer the latest change to {character.name}.")


@writes
async def redo(seat: Seat, character_id: int, undo_id: int) -> Reversed:
    character = await roster.playing(seat, character_id)
    entry = await service.entry_of(seat, character, undo_id)
    taken_back = entry.event.entry_id if isinstance(entry.event, Undone) else None
    if taken_back and (done := await _done_already(seat, character, taken_back, Redone)):
        return done
    if (redoes := service.to_redo(character, entry)) is None:
        raise Outdated(f"{character.name} has changed since that undo, so it cannot be redone.")
    await service.require_redoable(seat, await service.entry_of(seat, character, redoes))
    return await _reverse(seat, character, entry, redoes=redoes)
