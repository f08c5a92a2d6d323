"""At 0 HP a character is at risk of death. Whether it comes is the GM's word."""

from bot.core import roster
from bot.core.seat import Seat, reads, writes
from bot.db.records import Character
from bot.features.characters import service as characters
from rules.core.refusal import Refusal
from rules.core.text import prose


async def _dying(seat: Seat, character_id: int) -> Character:
    seat.require_gm("say who dies")
    character = await roster.find(seat, character_id)
    if not (character.retired or character.play_state.unconscious):
        raise Refusal(f"{character.name} is conscious again. For a farewell, use /char retire.")
    return character


dying = reads(_dying)


@writes
async def mark(seat: Seat, character_id: int, note: str) -> Character:
    character = await _dying(seat, character_id)
    if character.retired_by_gm:
        return character
    return await characters.retire_as_dead(seat, character, prose(note, "The farewell"))
