"""Hit points and mana: lost, spent and recovered."""

from typing import NamedTuple

from bot.core import battlefield, history, roster
from bot.core.audiences import Audience, audience_of
from bot.core.battlefield import FoeAt
from bot.core.roster import Who
from bot.core.seat import Outdated, Seat, reads, writes
from bot.db import stores
from bot.db.records import Character
from bot.features.fights import figures
from bot.features.fights.events import PoolChanged, Rested
from bot.features.fights.figures import Figure
from bot.features.history.queries import history_of
from bot.features.rolls import service as rolls
from rules.core.play_state import Pool, PoolName
from rules.core.refusal import Refusal
from rules.core.text import choose, fold, quote
from rules.mechanics import loot
from rules.mechanics.attacks import Action
from rules.mechanics.wounds import Fighter
from rules.parsing.amounts import Adjustment, MissingSign

NO_PLACE = -1


class Adjusted(NamedTuple):
    figure: Figure
    before: Pool
    after: Pool
    # One of these says why.
    adjustment: Adjustment | None = None
    action: Action | None = None
    # A second press, which changed nothing and is shown what the first did.
    is_repeat: bool = False

    @property
    def audience(self) -> Audience:
        """Who may see the numbers."""
        return audience_of(self.figure.character)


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


def _target(who: Character | FoeAt) -> PoolTarget:
    if isinstance(who, FoeAt):
        return PoolTarget(who.fight.id, who.place, who.fight.revision)
    return PoolTarget(who.id, NO_PLACE, who.revision)


@writes
async def adjust(
    seat: Seat, name: PoolName, change: str, typed: str | None
) -> Adjusted | AmbiguousAmount:
    who = await figures.meant_by(seat, typed)
    try:
        return await _adjust(seat, name, change, await figures.of(seat, who))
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
    figure = await figures.of(seat, who)
    await _require_in_view(seat, figure, name)
    if _target(who) != seen:
        if done := await _done_already(seat, name, change, figure, seen):
            return done
        state = _as_it_stands(seat, figure, name)
        raise Outdated(f"{state} To change it, use /{name.lower()} again.")
    return await _adjust(seat, name, change, figure)


async def _done_already(
    seat: Seat, name: PoolName, change: str, figure: Figure, seen: PoolTarget
) -> Adjusted | None:
    """If this very change, with no dice in it, is all that happened since the button was drawn."""
    is_next = figure.character.revision == seen.revision + 1
    if figure.is_secret or not (is_next and change[1:].isdigit()):
        return None
    entry = await history_of.first(seat.tx, character=figure.key)
    if not (entry and isinstance(event := entry.event, PoolChanged) and event.pool == name):
        return None
    after, adjustment = figure.pool(name), rolls.adjustment(seat, change)
    if after.at(adjustment.applied_to(event.before)).current != event.after:
        return None
    return Adjusted(figure, after._replace(current=event.before), after, adjustment, is_repeat=True)


def _as_it_stands(seat: Seat, figure: Figure, name: PoolName) -> str:
    """For a second press, whose first may have been answered unseen."""
    pool = figure.pool(name)
    if figure.is_secret and not seat.is_gm:
        state = str(pool.health or "standing")
    else:
        state = f"at {pool.current}/{pool.maximum} {name}"
    return f"That is done already, or something has changed since: {figure.name} is {state}."


async def _require_in_view(seat: Seat, figure: Figure, name: PoolName) -> None:
    is_npc = figure.is_secret and not figure.foe
    if is_npc and not battlefield.is_fighting(await battlefield.fight_here(seat), figure.key):
        seat.require_gm(f"change the {name} of an NPC who is not in the turn order")


async def _adjust(seat: Seat, name: PoolName, change: str, figure: Figure) -> Adjusted:
    character = figure.character
    if figure.foe and name != "HP" and not figure.foe.copy_of:
        raise Refusal(f"{figure.name} is a throwaway foe, with HP only.")
    await _require_in_view(seat, figure, name)
    before = figure.pool(name)
    adjustment = rolls.adjustment(seat, change)
    if figure.is_secret:
        if (adjustment.sign, name) != ("-", "HP"):
            seat.require_gm("do more to an NPC or a foe than wound it")
    elif not (roster.acts_for(seat, character) or (adjustment.sign, name) == ("+", "HP")):
        raise Refusal(f"Anyone may heal {figure.name}, but the rest is for their player or a GM.")
    if not seat.is_gm:
        actor = character if character.owner_id == seat.user_id else seat.active()
        await battlefield.require_standing(seat, actor, "hurt or heal anyone")
    if (adjustment.sign, name) == ("-", "MP"):
        figure.require_mana(adjustment.amount, "That")
    after = await set_pool(seat, figure, before, adjustment.applied_to(before.current))
    return Adjusted(figure, before, after, adjustment)


async def set_pool(seat: Seat, figure: Figure, before: Pool, value: int, ability: str = "") -> Pool:
    play_state = figure.play_state.at(before, value)
    after = before.at(value)
    event = PoolChanged(
        pool=before.name, before=before.current, after=after.current, ability=ability
    )
    await figures.change(seat, figure, play_state, event)
    return after


def _usable(figure: Figure) -> dict[str, Action]:
    """Where an ability shares its name, it is the ability that is meant, and paid for."""
    at_hand = loot.at_hand(figure.sheet, figure.play_state)
    actions = sorted(at_hand, key=lambda each: each.kind != "abilities")
    first = {fold(each.name): each for each in reversed(actions)}
    return {each.name: each for each in actions if first[fold(each.name)] is each}


@writes
async def use(seat: Seat, who: str | None, typed: str) -> Adjusted:
    figure = await figures.playing(seat, who)
    usable = _usable(figure)
    action = usable[choose(typed, usable, f"ability of {figure.name}", "Add it with /char edit.")]
    figure.require_conscious()
    before = after = figure.require_mana(action.mana, quote(action.name))
    if action.kind == "abilities":
        after = await set_pool(seat, figure, before, before.current - action.mana, action.name)
    return Adjusted(figure, before, after, action=action)


@reads
async def abilities(seat: Seat, who: str | None) -> list[str]:
    return list(_usable(await figures.playing(seat, who)))


@writes
async def rest(seat: Seat, who: Who, *, party: bool) -> list[Character]:
    if party:
        seat.require_gm("rest the whole party")
        if who is not None:
            raise Refusal("Rest the party or one character, not both. Leave one of them out.")
        everyone = await roster.party(seat)
        if not (resting := [each for each in everyone if isinstance(each.sheet, Fighter)]):
            raise Refusal("Nobody in the party has HP or MP to recover.")
    else:
        resting = [await roster.playing(seat, who)]
        figures.fighter(resting[0])  # refuses a game with nothing to recover
        await battlefield.require_free(seat, resting[0], "rest")
    states = {
        character.id: rested
        for character in resting
        if (rested := character.play_state.rested()) != character.play_state
    }
    await history.set_play_states(seat, states, Rested())
    return resting
