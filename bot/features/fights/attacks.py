"""An attack or a heal, whole: the mana, the rolls, and what they do."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.core import battlefield, roster
from bot.core.seat import Outdated, Seat, writes
from bot.db import stores
from bot.db.records import Attack, Fight
from bot.features.fights import blows, figures, hp_and_mp, queries, turns
from bot.features.fights.attack_choices import attack_named, usual_attack
from bot.features.fights.figures import Figure
from bot.features.fights.lineup import fight_of, lineup_of
from bot.features.fights.turns import Moved
from bot.features.library import entries
from bot.features.rolls import service as rolls
from bot.features.rolls.targets import Target
from rules.core.checks import Check
from rules.core.effects import Effect
from rules.core.refusal import Refusal
from rules.core.rolls import Expression
from rules.core.text import quote
from rules.mechanics.attacks import Action, AttackOutcome, Blow, Shift, Tally
from rules.parsing import lists, notation

# As many as a form's list holds.
MOST_TARGETS = 25


class Picked(NamedTuple):
    """What the attack's form was opened for, and what was picked in it."""

    attacker: int
    action: int
    targets: Sequence[int]
    last_attack_seen: int
    # The fight and the turn, if it was opened from the turn order.
    turn: tuple[int, int] | None = None


class Attacked(NamedTuple):
    attack: Attack
    moved: Moved | None = None


def _rolled(seat: Seat, attacker: Figure, effect: Effect, target: Figure) -> Blow:
    if effect.helps:
        return Blow(target=target.participant)
    defence, needed = target.sheet.defence(effect.defence, target.play_state)
    expression = Expression(attacker.sheet.to_hit(effect))
    [roll] = rolls.throw(seat, attacker.character, expression, Target(needed)).rolls
    return Blow(target=target.participant, roll=Tally.of(roll), defence=defence, needed=needed)


def _amount(seat: Seat, attacker: Figure, effect: Effect) -> Tally:
    formula = notation.read(effect.amount, attacker.character.sheet.traits())
    return Tally.of(Check(formula, is_plain=True).roll(seat.caller.chance))


def _require_few(action: Action, targets: int) -> None:
    most = MOST_TARGETS if action.effect.several else 1
    if not 1 <= targets <= most:
        allowed = f"from 1 to {most} targets" if action.effect.several else "one target"
        raise Refusal(f"{quote(action.name)} takes {allowed}, not {targets}.")


async def _attack(
    seat: Seat, attacker: Figure, action: Action, targets: Sequence[Figure], fight: Fight | None
) -> Attack:
    attacker.require_conscious()
    _require_few(action, len(targets))
    effect = action.effect
    mana = attacker.require_mana(action.mana, quote(action.name))
    rolled = tuple(_rolled(seat, attacker, effect, target) for target in targets)
    is_felt = effect.amount and any(blow.hits for blow in rolled)
    paid = None
    if action.mana:
        left = await hp_and_mp.set_pool(
            seat, attacker, mana, mana.current - action.mana, action.name
        )
        paid = Shift(before=mana, after=left)
    outcome = AttackOutcome(
        attacker=attacker.participant,
        action=action.name,
        effect=effect,
        mana=paid,
        amount=_amount(seat, attacker, effect) if is_felt else None,
        blows=rolled,
        fight_id=fight.id if fight else None,
        turns_taken=fight.turns_taken if fight else 0,
    )
    attack = Attack(
        campaign_id=seat.campaign.id,
        channel_id=seat.caller.channel_id,
        outcome=outcome,
        created_at=seat.now,
    )
    return await blows.land(seat, await stores.attacks.add(seat.tx, attack))


@writes
async def by_name(seat: Seat, who: str | None, what: str | None, whom: str) -> Attack:
    attacker = await figures.playing(seat, who)
    names = [whom] if await seat.named(whom) else lists.read_names(whom)
    first = await figures.named(seat, names[0] if names else whom)
    action = attack_named(attacker, what) if what else usual_attack(attacker, first)
    _require_few(action, len(names))
    targets = {each.key: each for each in [await figures.named(seat, name) for name in names]}
    fight = await battlefield.fight_here(seat)
    return await _attack(seat, attacker, action, list(targets.values()), fight)


async def _target(seat: Seat, key: int, fight: Fight | None) -> Figure:
    """An NPC is no secret once it is in the turn order."""
    if key >= 0 and not battlefield.is_fighting(fight, key):
        await roster.visible(seat, key)
    return await figures.find(seat, key, fight.id if fight else None)


async def _made_already(seat: Seat, picked: Picked) -> Attack | None:
    since = await queries.attacks_since.each(
        seat.tx, campaign=seat.campaign.id, seen=picked.last_attack_seen
    )
    here = (each for each in since if each.channel_id == seat.caller.channel_id)
    return next((each for each in here if each.outcome.attacker.key == picked.attacker), None)


@writes
async def by_form(seat: Seat, picked: Picked) -> Attacked:
    fight = await battlefield.fight_here(seat)
    attacker = await figures.find(seat, picked.attacker, fight.id if fight else None)
    await figures.require_own(seat, attacker)
    if made := await _made_already(seat, picked):
        is_lost = fight and picked.turn and fight.message_id is None
        return Attacked(made, await turns.move_card(seat, fight) if fight and is_lost else None)
    fight = (await lineup_of(seat, fight)).fight if fight else None
    if picked.turn and not (fight and picked.turn == (fight.id, fight.turns_taken)):
        raise Outdated("That turn has passed, so nothing was rolled.")
    known = attacker.sheet.attacks(attacker.play_state)
    action = known[entries.place_of(known, picked.action)]
    _require_few(action, len(keys := dict.fromkeys(picked.targets)))
    targets = [await _target(seat, key, fight) for key in keys]
    attack = await _attack(seat, attacker, action, targets, fight)
    if not (fight and picked.turn):
        return Attacked(attack)
    return Attacked(attack, await turns.move_card(seat, await fight_of(seat, fight.id)))
