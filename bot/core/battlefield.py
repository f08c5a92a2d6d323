"""The fight in the caller's channel, and who is in it."""

from typing import NamedTuple

from bot.core import queries
from bot.core.seat import Seat
from bot.db import stores
from bot.db.records import Character, Fight
from rules.core.refusal import Refusal
from rules.mechanics.turn_order import Foe, TurnOrder


class FoeAt(NamedTuple):
    fight: Fight
    place: int
    foe: Foe

    @property
    def name(self) -> str:
        return self.foe.name


async def fight_here(seat: Seat) -> Fight | None:
    return await queries.fight_here.first(
        seat.tx, campaign=seat.campaign.id, channel=seat.caller.channel_id
    )


async def save_fight(seat: Seat, fight: Fight, turns: TurnOrder, **changes: object) -> Fight:
    return await stores.fights.change(
        seat.tx, fight, turns=turns, revision=fight.revision + 1, updated_at=seat.now, **changes
    )


def foes_in(fight: Fight | None) -> dict[str, FoeAt]:
    if fight is None:
        return {}
    places = enumerate(fight.turns.combatants)
    return {each.foe.name: FoeAt(fight, place, each.foe) for place, each in places if each.foe}


def is_fighting(fight: Fight | None, character_id: int) -> bool:
    return fight is not None and any(
        each.character_id == character_id for each in fight.turns.combatants
    )


async def require_standing(seat: Seat, character: Character | None, to: str) -> None:
    """Whoever is down in a fight, in any channel, waits for an ally or the GM."""
    if seat.is_gm or not (character and character.play_state.unconscious):
        return
    fights = await queries.running_fights.each(seat.tx, campaign=seat.campaign.id)
    if any(is_fighting(fight, character.id) for fight in fights):
        raise Refusal(
            f"{character.name} is unconscious in a fight, and cannot {to}. "
            "An ally or a GM can heal them."
        )
