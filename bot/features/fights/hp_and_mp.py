"""Hit points and mana: lost, spent and recovered."""

from typing import NamedTuple

from bot.core import battlefield, history, roster
from bot.core.audiences import GMS, Audience, audience_of
from bot.core.battlefield import FoeAt
from bot.core.roster import Who
from bot.core.seat import Outdated, Seat, reads, writes
from bot.db import stores
from bot.db.records import Character
from bot.features.fights.events import PoolChanged, Rested
from bot.features.rolls import service as rolls
from bot.features.rolls import targets
from rules.core.play_state import Pool, PoolName
from rules.core.refusal import Refusal
from rules.core.text import choose, quote
from rules.mechanics.wounds import Fighter
from rules.parsing.amounts import Adjustment, MissingSign

NO_PLACE = -1


class Adjusted(NamedTuple):
    name: str
    before: Pool
    after: Pool
    # Who may see the numbers.
    audience: Audience
    adjustment: Adjustment | None = None
    ability: str = ""


class PoolTarget(NamedTuple):
    """A character, or a foe's place in a fight, as it was when a button was drawn."""

    record_id: int
    place: int
    revision: int


class AmbiguousAmount(NamedTuple):
    name: str
    pool: PoolName
    amount: str
    target: PoolTarget


def fighter(character: Character) -> Fighter:
    return roster.capable(character, Fighter, "HP, MP or initiative")  # type: ignore[type-abstract]


def pool_of(character: Character, name: PoolName) -> Pool:
    return fighter(character).pool(name, character.play_state)


def _target(who: Character | FoeAt) -> PoolTarget:
    if isinstance(who, FoeAt):
        return PoolTarget(who.fight.id, who.place, who.fight.revision)
    return PoolTarget(who.id, NO_PLACE, who.revision)


@writes
async def adjust(
    seat: Seat, name: PoolName, change: str, typed: str | None
) -> Adjusted | AmbiguousAmount:
    who = await (roster.find(seat, None) if typed is None else targets.anyone(seat, typed))
    try:
        return await _adjust(seat, name, change, who)
    except MissingSign as question:
        return AmbiguousAmount(who.name, name, question.amount, _target(who))


@writes
async def adjust_asked(seat: Seat, name: PoolName, change: str, seen: PoolTarget) -> Adjusted:
    who: Character | FoeAt | None
    if seen.place == NO_PLACE:
        who = await roster.find(seat, seen.record_id)
    else:
        foes = battlefield.foes_in(await seat.get(stores.fights, seen.record_id, "fight"))
        who = next((foe for foe in foes.values() if foe.place == seen.place), None)
    if who is None:
        raise Outdated("That foe has left the fight.")
    if _target(who) != seen:
        raise Outdated(f"{_as_it_stands(seat, who, name)} To change it, use /{name.lower()} again.")
    return await _adjust(seat, name, change, who)


def _as_it_stands(seat: Seat, who: Character | FoeAt, name: PoolName) -> str:
    """For a second press, whose first may have been answered unseen."""
    pool = who.foe.hp if isinstance(who, FoeAt) else pool_of(who, name)
    is_open = seat.is_gm or (isinstance(who, Character) and not audience_of(who).is_secret)
    state = (
        f"at {pool.current}/{pool.maximum} {pool.name}" if is_open else pool.health or "standing"
    )
    return f"That is done already, or something has changed since: {who.name} is {state}."


async def _adjust(seat: Seat, name: PoolName, change: str, who: Character | FoeAt) -> Adjusted:
    if isinstance(who, FoeAt):
        return await _adjust_foe(seat, name, change, who)
    is_npc = who.owner_id is None
    if is_npc and not battlefield.is_fighting(await battlefield.fight_here(seat), who.id):
        seat.require_gm(f"change the {name} of an NPC who is not in the turn order")
    before = pool_of(roster.in_play(who), name)
    adjustment = rolls.adjustment(seat, change)
    if is_npc:
        if (adjustment.sign, name) != ("-", "HP"):
            seat.require_gm("do more to an NPC than wound it")
    elif not (roster.acts_for(seat, who) or (adjustment.sign, name) == ("+", "HP")):
        raise Refusal(f"Anyone may heal {who.name}, but the rest is for their player or a GM.")
    actor = who if who.owner_id == seat.user_id else seat.active()
    await battlefield.require_standing(seat, actor, "hurt or heal anyone")
    if name == "MP" and adjustment.sign == "-" and adjustment.amount > before.current:
        raise Refusal(
            f"That is {adjustment.amount} MP, and {who.name} has {before.current}. "
            "To lose it all, give =0."
        )
    adjusted = await _set(seat, who, before, adjustment.applied_to(before.current))
    return adjusted._replace(adjustment=adjustment)


async def _set(
    seat: Seat, character: Character, before: Pool, value: int, ability: str = ""
) -> Adjusted:
    play_state = character.play_state.at(before, value)
    after = fighter(character).pool(before.name, play_state)
    event = PoolChanged(
        pool=before.name, before=before.current, after=after.current, ability=ability
    )
    await history.set_play_state(seat, character, play_state, event)
    return Adjusted(character.name, before, after, audience_of(character), ability=ability)


async def _adjust_foe(seat: Seat, name: PoolName, change: str, at: FoeAt) -> Adjusted:
    if name != "HP":
        raise Refusal(f"{at.name} is a throwaway foe, with HP only.")
    adjustment = rolls.adjustment(seat, change)
    before = at.foe.hp
    if adjustment.sign != "-":
        seat.require_gm("heal a foe or set its HP")
    await battlefield.require_standing(seat, seat.active(), "hurt or heal anyone")
    foe = at.foe.with_hp(adjustment.applied_to(before.current))
    await battlefield.save_fight(seat, at.fight, at.fight.turns.with_foe(at.place, foe))
    return Adjusted(foe.name, before, foe.hp, GMS, adjustment)


@writes
async def use(seat: Seat, who: Who, typed: str) -> Adjusted:
    character = await roster.playing(seat, who)
    costs = fighter(character).ability_costs()
    mana = pool_of(character, "MP")
    ability = choose(typed, costs, f"ability of {character.name}", "Add it with /char edit.")
    if character.play_state.unconscious:
        raise Refusal(f"{character.name} is unconscious. Heal them first, with /hp.")
    if costs[ability] > mana.current:
        raise Refusal(
            f"{quote(ability)} costs {costs[ability]} MP, and {character.name} has {mana.current}. "
            "A /rest restores it."
        )
    return await _set(seat, character, mana, mana.current - costs[ability], ability)


@reads
async def abilities(seat: Seat, who: Who) -> list[str]:
    return list(fighter(await roster.playing(seat, who)).ability_costs())


@writes
async def rest(seat: Seat, who: Who, *, party: bool) -> list[Character]:
    if party:
        seat.require_gm("rest the whole party")
        everyone = await roster.party(seat)
        if not (resting := [each for each in everyone if isinstance(each.sheet, Fighter)]):
            raise Refusal("Nobody in the party has HP or MP to recover.")
    else:
        resting = [await roster.playing(seat, who)]
        fighter(resting[0])  # refuses a game with nothing to recover
        await battlefield.require_standing(seat, resting[0], "rest")
    for character in resting:
        if (rested := character.play_state.rested()) != character.play_state:
            await history.set_play_state(seat, character, rested, Rested())
    return resting
