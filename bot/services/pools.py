"""Hit points and mana: lost, spent and recovered."""

from typing import NamedTuple

from bot.db import queries, stores
from bot.db.records import Character
from bot.services import battlefield, opponents, revisions, roster
from bot.services.battlefield import FoeAt
from bot.services.roster import Who
from bot.services.seat import Outdated, Seat, reads, writes
from rules.core.play_state import Pool, PoolName
from rules.core.refusal import Refusal
from rules.core.text import choose, quote
from rules.mechanics.wounds import Fighter
from rules.parsing.amounts import Adjustment, MissingSign

POOLS: tuple[PoolName, ...] = ("HP", "MP")
NO_PLACE = -1


class Adjusted(NamedTuple):
    name: str
    before: Pool
    after: Pool
    # An NPC's or a foe's numbers are for GMs alone.
    secret: bool
    for_gm: bool
    adjustment: Adjustment | None = None
    ability: str = ""


class Patient(NamedTuple):
    """A character, or a foe's place in a fight, as it was when a button was drawn."""

    record_id: int
    place: int
    revision: int


class Unsigned(NamedTuple):
    name: str
    pool: PoolName
    amount: str
    patient: Patient


def fighter(character: Character) -> Fighter:
    return roster.capable(character, Fighter, "HP, MP or initiative")  # type: ignore[type-abstract]


def pools_of(character: Character) -> list[Pool]:
    return [pool_of(character, name) for name in POOLS if isinstance(character.sheet, Fighter)]


def pool_of(character: Character, name: PoolName) -> Pool:
    return character.condition.pool(name, fighter(character).maximum(name))


def _patient(who: Character | FoeAt) -> Patient:
    if isinstance(who, FoeAt):
        return Patient(who.fight.id, who.place, who.fight.revision)
    return Patient(who.id, NO_PLACE, who.revision)


@writes
async def adjust(seat: Seat, name: PoolName, change: str, typed: str | None) -> Adjusted | Unsigned:
    who = await (roster.find(seat, None) if typed is None else opponents.anyone(seat, typed))
    try:
        return await _adjust(seat, name, change, who)
    except MissingSign as question:
        return Unsigned(who.name, name, question.amount, _patient(who))


@writes
async def adjust_asked(seat: Seat, name: PoolName, change: str, seen: Patient) -> Adjusted:
    who: Character | FoeAt | None
    if seen.place == NO_PLACE:
        who = await roster.find(seat, seen.record_id)
    else:
        foes = battlefield.foes_in(await seat.get(stores.fights, seen.record_id, "fight"))
        who = next((foe for foe in foes.values() if foe.place == seen.place), None)
    if who is None or _patient(who) != seen:
        raise Outdated(f"Their {name} has changed since that was asked. Use /{name.lower()} again.")
    return await _adjust(seat, name, change, who)


async def _adjust(seat: Seat, name: PoolName, change: str, who: Character | FoeAt) -> Adjusted:
    if isinstance(who, FoeAt):
        return await _adjust_foe(seat, name, change, who)
    if who.sheet.npc and not battlefield.is_fighting(await battlefield.fight_here(seat), who.id):
        seat.require_gm(f"change the {name} of an NPC who is not in the turn order")
    before = pool_of(roster.in_play(who), name)
    adjustment = Adjustment.read(change, seat.caller.chance)
    if who.sheet.npc:
        if (adjustment.sign, name) != ("-", "HP"):
            seat.require_gm("do more to an NPC than wound it")
    elif not (roster.acts_for(seat, who) or (adjustment.sign, name) == ("+", "HP")):
        raise Refusal(f"Anyone may heal {who.name}, but the rest is for their player or a GM.")
    adjusted = await _set(seat, who, before, adjustment.applied_to(before.current))
    return adjusted._replace(adjustment=adjustment)


async def _set(
    seat: Seat, character: Character, before: Pool, value: int, why: str = ""
) -> Adjusted:
    condition = character.condition.at(before, value)
    after = condition.pool(before.name, before.maximum)
    await revisions.set_condition(
        seat, character, condition, f"{why}{before.name} {before.current} → {after.current}"
    )
    return Adjusted(character.name, before, after, character.sheet.npc, seat.is_gm)


async def _adjust_foe(seat: Seat, name: PoolName, change: str, at: FoeAt) -> Adjusted:
    if name != "HP":
        raise Refusal(f"{at.name} is a throwaway foe, with HP only.")
    adjustment, before = Adjustment.read(change, seat.caller.chance), at.foe.hp
    if adjustment.sign != "-":
        seat.require_gm("heal a foe or set its HP")
    foe = at.foe.replace(
        condition=at.foe.condition.at(before, adjustment.applied_to(before.current))
    )
    await battlefield.save_fight(seat, at.fight, at.fight.turns.with_foe(at.place, foe))
    return Adjusted(foe.name, before, foe.hp, True, seat.is_gm, adjustment)


@writes
async def use(seat: Seat, who: Who, typed: str) -> Adjusted:
    character = await roster.playing(seat, who)
    costs, mana = fighter(character).ability_costs(), pool_of(character, "MP")
    ability = choose(typed, costs, f"ability of {character.name}", "Add it with /char edit.")
    if character.condition.unconscious:
        raise Refusal(f"{character.name} is unconscious. Heal them first, with /hp.")
    if costs[ability] > mana.current:
        raise Refusal(
            f"{quote(ability)} costs {costs[ability]} MP, and {character.name} has {mana.current}. "
            "A /rest restores it."
        )
    adjusted = await _set(seat, character, mana, mana.current - costs[ability], f"{ability}: ")
    return adjusted._replace(ability=ability)


@reads
async def abilities(seat: Seat, who: Who) -> list[str]:
    return list(fighter(await roster.playing(seat, who)).ability_costs())


@writes
async def rest(seat: Seat, who: Who, *, party: bool) -> list[Character]:
    if party:
        seat.require_gm("rest the whole party")
        everyone = await queries.party.each(seat.tx, campaign=seat.campaign.id)
        if not (resting := [each for each in everyone if isinstance(each.sheet, Fighter)]):
            raise Refusal("Nobody in the party has HP or MP to recover.")
    else:
        resting = [await roster.playing(seat, who)]
        fighter(resting[0])  # refuses a game with nothing to recover
    for character in resting:
        if (rested := character.condition.rested()) != character.condition:
            await revisions.set_condition(seat, character, rested, "Rested")
    return resting
