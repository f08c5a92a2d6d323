"""The one way that a character changes: with an event in its history, in the same transaction."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sqlalchemy import bindparam, update

from bot.core import roster
from bot.core.rehearsals import StoredChange
from bot.core.seat import Seat
from bot.db import stores, tables
from bot.db.kinds import Event
from bot.db.parameters import CHARACTER
from bot.db.records import UNSAVED, Character, Entry
from rules.core.play_state import PlayState
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from rules.core.text import fold

_set_sheet = (
    update(tables.characters)
    .where(tables.characters.c.id == CHARACTER)
    .values(sheet=bindparam("text"), grace_ended=True)
)
_set_play_state = (
    update(tables.characters)
    .where(tables.characters.c.id == CHARACTER)
    .values(play_state=bindparam("text"), revision=tables.characters.c.revision + 1)
)


class Revised(NamedTuple):
    character: Character
    entry: Entry


async def _entry(seat: Seat, character_id: int, event: Event, **details: object) -> Entry:
    await seat.remember_name(seat.user_id, seat.caller.name)
    approval = seat.approval
    line = {
        "character_id": character_id,
        "event": event,
        "at": seat.now,
        "is_play": event.is_play,
        "asked_by": approval.asked_by if approval else seat.user_id,
        "approved_by": approval.approved_by if approval else None,
        "channel_id": approval.channel_id if approval else seat.caller.channel_id,
    }
    return Entry.model_validate(line | details)


async def record(seat: Seat, character_id: int, event: Event, **details: object) -> Entry:
    seat.caller.happened.append((character_id, event))
    return await stores.history.add(seat.tx, await _entry(seat, character_id, event, **details))


async def revise(
    seat: Seat,
    character: Character,
    sheet: Sheet,
    event: Event,
    also: Mapping[str, object] | None = None,
    **details: object,
) -> Revised:
    """`also` is for other fields of the character, and `details` for those of the entry."""
    changes = {"sheet": sheet, **(also or {})}
    if sheet.name != character.name:
        if clash := await roster.name_clash(seat, sheet.name, besides=character.id):
            raise Refusal(clash)
        changes |= {"name": sheet.name, "key": fold(sheet.name)}
    if seat.is_gm and not character.grace_ended:
        # What a GM has granted or ruled on is not for the player to correct again.
        changes["grace_ended"] = True
    details = {"before": character.sheet, "after": sheet, "undoable": True} | details
    # In this order, the two share a trip.
    changed = await stores.characters.change(seat.tx, character, **changes)
    return Revised(changed, await record(seat, character.id, event, **details))


async def revise_all(
    seat: Seat, revisions: Iterable[StoredChange | None], event: Event, **details: object
) -> None:
    """`revise`, for what a GM does to many sheets and to no name, in two trips."""
    if not (made := [revision for revision in revisions if revision]):
        return
    seat.caller.happened += [(each.character_id, event) for each in made]
    entry = await _entry(seat, UNSAVED, event, **{"undoable": True} | details)
    lines = (
        {"character_id": each.character_id, "before": each.before, "after": each.after}
        for each in made
    )
    await stores.history.add_like(seat.tx, entry, lines)
    await seat.tx.run_many(
        _set_sheet, ({"character": each.character_id, "text": each.text} for each in made)
    )


async def set_play_state(
    seat: Seat, character: Character, play_state: PlayState, event: Event
) -> Character:
    changed = await stores.characters.change(
        seat.tx, character, play_state=play_state, revision=character.revision + 1
    )
    await record(seat, character.id, event)
    return changed


async def set_play_states(seat: Seat, states: Mapping[int, PlayState], event: Event) -> None:
    """`set_play_state` for many, by their ids, in two trips."""
    if not states:
        return
    seat.caller.happened += [(each, event) for each in states]
    entry = await _entry(seat, UNSAVED, event)
    await stores.history.add_like(seat.tx, entry, ({"character_id": each} for each in states))
    rows = ({"character": each, "text": state.model_dump_json()} for each, state in states.items())
    await seat.tx.run_many(_set_play_state, rows)


async def end_grace(seat: Seat, character: Character, **also: object) -> Character:
    """End the hour in which a new character may be corrected freely."""
    if character.grace_ended and not also:
        return character
    return await stores.characters.change(seat.tx, character, grace_ended=True, **also)
