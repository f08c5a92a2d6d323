"""Calling for a roll, and making it once each."""

from collections.abc import Collection
from typing import NamedTuple

from bot.core import roster
from bot.core.seat import Outdated, Seat, digest, reads, writes
from bot.db import stores
from bot.db.records import Attempt, Call, Character
from bot.features.calls import opposition, queries
from bot.features.rolls import service as rolls
from bot.features.rolls.service import Rolled
from rules.core.refusal import Refusal
from rules.core.rolls import Expression, Fit, Formula
from rules.core.text import required
from rules.mechanics.calls import Extras, Showing, can_reveal


class CallView(NamedTuple):
    call: Call
    attempts: list[tuple[Character, Attempt]]
    waiting: list[Character]
    # Those whose failure a reveal could take back.
    hopeful: list[Character]
    typed_secret: bool = False

    @property
    def offers_reveal(self) -> bool:
        return bool(self.hopeful) or any(can_reveal(each.sheet) for each in self.waiting)


async def _called(seat: Seat, call: Call) -> list[Character]:
    if call.character_id is None:
        return await roster.party(seat)
    return [await seat.get(stores.characters, call.character_id, "character")]


def may_retry(seat: Seat, character: Character, attempt: Attempt) -> bool:
    failed_once = attempt.showing.succeeded is False and not attempt.taken_back
    return failed_once and rolls.has_second_chance(seat, character)


async def view_of(seat: Seat, call: Call) -> CallView:
    called = {each.id: each for each in await _called(seat, call)}
    made = await queries.attempts_at.all(seat.tx, call=call.id)
    attempts = [(called[each.character_id], each) for each in made if each.character_id in called]
    # A player is waited for once, as their active character.
    by_activity = sorted(called.values(), key=lambda each: each.active_order)
    active = {each.owner_id: each.id for each in by_activity}
    for character, _ in attempts:
        active.pop(character.owner_id, None)
    waiting = [each for each in called.values() if active.get(each.owner_id) == each.id]
    failed = [character for character, attempt in attempts if may_retry(seat, character, attempt)]
    return CallView(call, attempts, waiting, [each for each in failed if can_reveal(each.sheet)])


async def here(seat: Seat, call_id: int) -> Call:
    """A call stays in its channel, which may be a secret one."""
    call = await seat.get(stores.calls, call_id, "call")
    if call.channel_id != seat.caller.channel_id:
        raise Outdated("That roll was called for in another channel.")
    return call


@reads
async def show(seat: Seat, call_id: int) -> CallView:
    return await view_of(seat, await here(seat, call_id))


@writes
async def call(seat: Seat, what: str, against: str, who: str | None) -> CallView:
    seat.require_gm("call for a roll")
    character = await roster.playing(seat, who) if who else None
    if character and character.owner_id is None:
        raise Refusal(f"{character.name} is an NPC. Roll for them with /roll.")
    opposed, typed_secret = await opposition.read(seat, against)
    call = Call(
        campaign_id=seat.campaign.id,
        character_id=character.id if character else None,
        channel_id=seat.caller.channel_id,
        what=required(what, "What the roll is for"),
        opposition=opposed,
        by_gm=True,
        created_at=seat.now,
    )
    view = await view_of(seat, await stores.calls.add(seat.tx, call))
    if not view.waiting:
        raise Refusal("Nobody has a character to roll yet. Players make one with /char create.")
    for each in view.waiting:
        opposition.target_for(opposed, each)
    seat.note_message_on(stores.calls, view.call)
    return view._replace(typed_secret=typed_secret)


async def roller(seat: Seat, call: Call, character_id: int | None = None) -> Character:
    """Whoever the call names or, if it is for the party, the caller's own character."""
    if not (call.character_id or character_id or seat.active()):
        if seat.is_gm:
            raise Refusal("To roll for a player, name their character in /call, and press Roll.")
        await roster.find(seat, None)
    character = await roster.playing(seat, call.character_id or character_id)
    if character.owner_id is None:
        raise Refusal(f"{character.name} is an NPC. Roll for them with /roll.")
    return character


async def attempt_by(seat: Seat, call: Call, character: Character) -> Attempt | None:
    return await queries.attempt_by.first(seat.tx, call=call.id, character=character.id)


async def yet_to_roll(
    seat: Seat, call_id: int, character_id: int | None = None
) -> tuple[Call, Character]:
    call = await here(seat, call_id)
    character = await roller(seat, call, character_id)
    if attempt := await attempt_by(seat, call, character):
        own = [each for each in await _called(seat, call) if each.owner_id == seat.user_id]
        way_on = " For another of yours, switch with /char use first." if own[1:] else ""
        raise Outdated(f"{character.name} has rolled for that: {attempt.showing.outcome}.{way_on}")
    return call, character


chooser = reads(yet_to_roll)


def showing_of(rolled: Rolled) -> Showing:
    [roll] = rolled.rolls
    is_secret = rolled.target is not None and rolled.target.secret
    terms = (term for term in rolled.check.formula.terms if term.trait)
    return Showing(
        outcome=roll.outcome,
        succeeded=roll.succeeded,
        total=None if rolled.total_is_secret else roll.total,
        against=None if is_secret else rolled.check.against,
        faces=() if rolled.total_is_secret else roll.faces,
        traits=tuple(f"against {term.label}" if term.against else term.label for term in terms),
        extras=Extras.of(rolled.expression),
    )


async def add_attempt(seat: Seat, call: Call, character: Character, showing: Showing) -> Attempt:
    attempt = Attempt(
        campaign_id=seat.campaign.id,
        call_id=call.id,
        character_id=character.id,
        showing=showing,
        at=seat.now,
    )
    return await stores.attempts.add(seat.tx, attempt)


def throw(seat: Seat, call: Call, character: Character, expression: Expression) -> Rolled:
    target = opposition.target_for(call.opposition, character)
    return rolls.throw(seat, character, expression, target)


@writes
async def roll(
    seat: Seat, call_id: int, character_id: int, picked: Collection[int], fit: Fit | None
) -> CallView:
    """Traits are picked by their digests, which are negative for acting against one."""
    call, character = await yet_to_roll(seat, call_id, character_id)
    traits = {digest(trait.name): Formula.of(trait) for trait in character.sheet.traits()}
    formula = Formula()
    for key in picked:
        if abs(key) not in traits:
            raise Outdated(f"That is no longer on {character.name}'s sheet.")
        formula += traits[key] if key > 0 else -traits[-key]
    rolled = throw(seat, call, character, Expression(formula, fit=fit))
    await add_attempt(seat, call, character, showing_of(rolled))
    return await view_of(seat, call)
