"""The fight in the caller's channel, and who is in it."""

from typing import NamedTuple

from bot.core import queries
from bot.core.seat import Seat, digest
from bot.db import stores
from bot.db.records import Character, Fight
from rules.core.refusal import Refusal
from rules.core.text import fold
from rules.mechanics.turn_order import Combatant, Foe, TurnOrder
from rules.mechanics.wounds import Fighter
from rules.registry import RULESETS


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


async def _has_begun(seat: Seat, fight: Fight) -> bool:
    """Whether there has been a turn, or there is anyone to fight."""
    if fight.turns.turn is not None or foes_in(fight):
        return True
    everyone = await seat.tx.rows(queries.roster, campaign=seat.campaign.id)
    return any(is_fighting(fight, each) for each, _, _, owner, _ in everyone if owner is None)


async def _fight_holding(seat: Seat, character: Character) -> str:
    """In words, or empty. One that was only lined up, and forgotten elsewhere, holds nobody."""
    for fight in await queries.running_fights.each(seat.tx, campaign=seat.campaign.id):
        is_here = fight.channel_id == seat.caller.channel_id
        if is_fighting(fight, character.id) and (is_here or await _has_begun(seat, fight)):
            return "a fight" if is_here else "a fight in another channel"
    return ""


async def require_standing(seat: Seat, character: Character | None, to: str) -> None:
    """Whoever is down in a fight, in any channel, waits for an ally or the GM."""
    if seat.is_gm or not (character and character.play_state.unconscious):
        return
    if fight := await _fight_holding(seat, character):
        raise Refusal(
            f"{character.name} is unconscious in {fight}, and cannot {to}. "
            "An ally or a GM can heal them."
        )


async def require_free(seat: Seat, character: Character, to: str) -> None:
    """For a way out of a fight, which would also shed what others have done to them."""
    await require_standing(seat, character, to)
    imposed = [c.name for c in character.play_state.conditions if c.rounds and not c.is_chosen]
    if imposed and not seat.is_gm and (fight := await _fight_holding(seat, character)):
        raise Refusal(
            f"{character.name} bears {imposed[0]} in {fight}, and cannot {to}. "
            "Wait for it to run out, or ask a GM."
        )


def fighting_game() -> type[Fighter]:
    """The game that throwaway foes and the library's effects belong to."""
    return next(each.sheet for each in RULESETS.values() if issubclass(each.sheet, Fighter))


def foe_key(foe: Foe) -> int:
    """For a button. It is negative, so that it is no character's id."""
    return -(digest((foe.name, foe.serial)) or 1)


def key_of(combatant: Combatant) -> int:
    return foe_key(combatant.foe) if combatant.foe else combatant.character_id or 0


async def as_character(seat: Seat, foe: Foe) -> Character:
    """A foe as an NPC that is never stored, so that it rolls and is rolled against like one."""
    npc = await stores.characters.by_id.first(seat.tx, row=foe.copy_of) if foe.copy_of else None
    return Character.model_validate(
        {
            "campaign_id": seat.campaign.id,
            "owner_id": None,
            "name": foe.name,
            "key": fold(foe.name),
            "sheet": npc.sheet if npc else fighting_game().stand_in(foe),
            "play_state": foe.play_state,
            "created_at": seat.now,
        }
    )


def defences_of(seat: Seat, character: Character) -> dict[str, int]:
    """As they are at this moment, conditions included. The first is the usual one."""
    sheet = character.sheet
    if isinstance(sheet, Fighter):
        return dict(sheet.defence(aim, character.play_state) for aim in sheet.aims)
    return sheet.defences(seat.campaign.overrides_for(sheet.rules))
