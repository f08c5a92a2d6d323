"""Taking a milestone back."""

from collections import defaultdict
from typing import NamedTuple

import orjson

from bot.core import chronicle, history, rehearsals
from bot.core.rehearsals import StoredChange, rehearse
from bot.core.seat import Outdated, Seat, writes
from bot.db import history_store, stores, tables
from bot.db.history_store import Line
from bot.db.records import Milestone
from bot.db.store import Unreadable
from bot.features.history.events import Undone
from bot.features.library.events import FollowedLibrary
from bot.features.milestones import queries, raised_defaults, service
from bot.features.milestones.events import Advanced
from bot.features.milestones.service import Granted
from bot.features.requests import service as requests
from bot.features.requests.kinds import RequestKind, change_of
from rules.core.library import Borrower
from rules.core.merge import merge
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet


class _Advanced(NamedTuple):
    character_id: int
    text: str
    entry_id: int
    lines: list[Line]
    holders: list[RequestKind]
    # Whether the library has given them anything since.
    has_followed: bool


def _without(before: Sheet, after: Sheet, current: Sheet, has_followed: bool) -> Sheet | None:
    """The sheet with a milestone taken out of its past, unless something since has relied on it."""
    try:
        sheet = merge(after, before, current)
        if has_followed and isinstance(sheet, Borrower) and isinstance(after, Borrower):
            sheet = sheet.fallen_from(after)
        sheet.legal()
    except Refusal:
        return None
    # Such as a swap of abilities, which costs nothing but is free only after a level-up.
    relied_on_it = set(sheet.beyond_spending(before)) - set(current.beyond_spending(after))
    return None if relied_on_it else sheet


def _checked(before: Sheet, after: Sheet, current: Sheet, advanced: _Advanced) -> Sheet:
    if (sheet := _without(before, after, current, advanced.has_followed)) is None:
        raise Refusal(
            f"{current.name} has spent from this milestone or advanced again, so it "
            "stands. Undo what came after it first, with /char undo."
        )
    if requests.crowds_out(advanced.holders, current, sheet):
        raise Refusal(
            f"A reveal of {current.name}'s is waiting for what this milestone gave, "
            "so it stands. Decline that in /pending first."
        )
    return sheet


def _taken_back(advanced: _Advanced) -> StoredChange:
    character_id, text, entry_id, lines, holders, _ = advanced
    if (sheets := history_store.sheets_of(lines, entry_id)) is None:
        raise Unreadable(tables.history, entry_id)
    before, after = sheets
    try:
        current = orjson.loads(text)
        # Where nothing has happened since, there is nothing to merge or to judge.
        if holders or current != after:
            read = rehearsals.read
            before = _checked(read(before), read(after), read(current), advanced).as_json()
    except ValueError as error:
        raise Unreadable(tables.characters, character_id) from error
    return rehearsals.revision(advanced, current, before)


def _followed() -> str:
    return FollowedLibrary().model_dump_json()


async def _to_undo(seat: Seat, milestone_id: int) -> tuple[Milestone, list[StoredChange]]:
    seat.require_gm("take back a milestone")
    milestone = await seat.get(stores.milestones, milestone_id, "milestone")
    if milestone.status not in ("granted", "undone"):
        raise Outdated("That milestone was never granted.")
    rows = await seat.tx.rows(queries.still_advanced, milestone=milestone.id)
    lines = await history_store.lines_for(seat.tx, [row[-1] for row in rows])
    holders = defaultdict(list)
    for request in await requests.all_waiting(seat):
        if (change := change_of(request)).holds_slot:
            holders[request.character_id].append(change)
    since = await seat.tx.rows(queries.changed_since, milestone=milestone.id, stored=_followed())
    followers = {character for (character,) in since}
    cases = [
        _Advanced(
            character, text, entry, lines[character], holders[character], character in followers
        )
        for character, _, text, entry in rows
    ]
    return milestone, await rehearse(seat, _taken_back, cases)


@writes
async def undo(seat: Seat, milestone_id: int) -> Granted:
    """Pressed again, as when its answer was lost, it gives what it gave the first time."""
    milestone, revisions = await _to_undo(seat, milestone_id)
    if milestone.status == "granted":
        await seat.tx.rows(queries.mark_undone, milestone=milestone.id)
        # What they gave may go with it, and to undo one would then only bring an old ladder back.
        await seat.tx.rows(queries.mark_undone_since, milestone=milestone.id, stored=_followed())
        undone = Undone(event=Advanced(title=milestone.title, step=milestone.step))
        await history.revise_all(seat, revisions, undone, undoable=False)
        await chronicle.strike_milestone(seat, milestone.id)
        await raised_defaults.move_back(seat, milestone.raised_defaults)
        milestone = await stores.milestones.change(seat.tx, milestone, status="undone")
    return Granted(milestone, (), await service.audience_for(seat, milestone))
