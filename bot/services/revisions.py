"""The one way that a character changes: with a line of history, in the same transaction."""

from typing import NamedTuple

from bot.db import stores
from bot.db.records import Character, Entry
from bot.services import roster
from bot.services.seat import Seat
from rules.core.play_state import PlayState
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from rules.core.text import fold


class Revised(NamedTuple):
    character: Character
    entry: Entry


async def note(seat: Seat, character: Character, what: str, **details: object) -> Entry:
    line = {"character_id": character.id, "user_id": seat.user_id, "at": seat.now, "what": what}
    return await stores.history.add(seat.tx, Entry.parse(line | details))


async def revise(
    seat: Seat, character: Character, sheet: Sheet, what: str, **details: object
) -> Revised:
    changes: dict[str, object] = {"sheet": sheet}
    if sheet.name != character.name:
        if clash := await roster.name_clash(seat, sheet.name, besides=character.id):
            raise Refusal(clash)
        changes |= {"name": sheet.name, "key": fold(sheet.name)}
    if seat.is_gm and not character.seasoned:
        # What a GM has granted or ruled on is not for the player to correct again.
        changes["seasoned"] = True
    details = {"before": character.sheet, "after": sheet, "undoable": True} | details
    entry = await note(seat, character, what, **details)
    return Revised(await stores.characters.change(seat.tx, character, **changes), entry)


async def set_condition(
    seat: Seat, character: Character, condition: PlayState, what: str, *, is_play: bool = True
) -> Character:
    await note(seat, character, what, is_play=is_play)
    return await stores.characters.change(
        seat.tx, character, condition=condition, revision=character.revision + 1
    )


async def season(seat: Seat, character: Character) -> Character:
    """End the hour in which a new character may be corrected freely."""
    if character.seasoned:
        return character
    return await stores.characters.change(seat.tx, character, seasoned=True)
