"""Adding to the campaign's story. Only what the table has seen belongs in it."""

from sqlalchemy import bindparam, update

from bot.core.seat import Seat
from bot.db import stores, tables
from bot.db.kinds import Tale
from bot.db.parameters import CHARACTER
from bot.db.records import Entry, Moment

_moment = tables.chronicle.c
_struck = update(tables.chronicle).values(struck=bindparam("is_struck"))
_strike_entry = _struck.where(_moment.entry_id == bindparam("entry"))
_unlink_removed = (
    update(tables.chronicle)
    .values(entry_id=None)
    .where(_moment.entry_id == bindparam("entry"), _moment.struck)
)
_link_milestone = (
    update(tables.chronicle)
    .values(entry_id=bindparam("entry"))
    .where(_moment.milestone_id == bindparam("milestone"), _moment.character_id == CHARACTER)
)
_strike_milestone = _struck.where(_moment.milestone_id == bindparam("milestone"))


async def add(seat: Seat, tale: Tale, *character_ids: int, **details: object) -> Moment:
    """It links to the card that was approved or, failing that, to this interaction's answer."""
    await seat.remember_thread()
    approval = seat.approval
    moment = {
        "campaign_id": seat.campaign.id,
        "character_id": character_ids[0] if len(character_ids) == 1 else None,
        "party": character_ids if len(character_ids) > 1 else (),
        "event": tale,
        "at": seat.now,
        "told_by": approval.asked_by if approval else seat.user_id,
        "channel_id": approval.channel_id if approval else seat.caller.channel_id,
        "message_id": approval.message_id if approval else None,
    }
    added = await stores.chronicle.add(seat.tx, Moment.model_validate(moment | details))
    if added.message_id is None and added.channel_id == seat.caller.channel_id:
        seat.note_message_on(stores.chronicle, added)
    return added


async def strike_entry(seat: Seat, entry: Entry, *, struck: bool = True) -> None:
    """Follow a line of history that is undone or, with `struck` off, done again."""
    if struck:
        if entry.milestone_id:
            # One character's milestone goes with their line. A party's stays for the others.
            whose = {"milestone": entry.milestone_id, "character": entry.character_id}
            await seat.tx.rows(_link_milestone, entry=entry.id, **whose)
        # What a GM has removed stops following it, or a redo would bring that back.
        await seat.tx.rows(_unlink_removed, entry=entry.id)
    await seat.tx.rows(_strike_entry, entry=entry.id, is_struck=struck)


async def strike_milestone(seat: Seat, milestone_id: int) -> None:
    await seat.tx.rows(_strike_milestone, milestone=milestone_id, is_struck=True)
