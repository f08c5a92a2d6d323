"""The dice that a new character is built from. Starting over does not roll them again."""

from bot.core.seat import Seat, writes
from bot.db import stores
from bot.db.records import Character, KeptRoll
from bot.features.characters import queries
from rules import registry
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet


async def _unused_rolls(seat: Seat, user_id: int) -> list[KeptRoll]:
    return await queries.unused_rolls.all(seat.tx, campaign=seat.campaign.id, user=user_id)


async def for_new(seat: Seat, sheet: Sheet) -> tuple[int, ...]:
    rolled = () if sheet.npc else registry.builder(sheet).creation_roll(seat.caller.chance)
    if not rolled:
        return ()
    if unused := await _unused_rolls(seat, seat.user_id):
        return unused[0].rolled
    kept = KeptRoll(campaign_id=seat.campaign.id, user_id=seat.user_id, rolled=rolled)
    return (await stores.kept_rolls.add(seat.tx, kept)).rolled


async def use_up(seat: Seat, user_id: int, character: Character) -> None:
    for kept in await _unused_rolls(seat, user_id):
        if kept.rolled == character.sheet.rolled:
            await stores.kept_rolls.change(seat.tx, kept, character_id=character.id)
            return
    raise Refusal(f"The roll that {character.name} was built from has been used or cleared.")


@writes
async def clear_unused(seat: Seat) -> int:
    seat.require_gm("clear rolled attributes")
    return len(await seat.tx.rows(queries.clear_unused_rolls, campaign=seat.campaign.id))
