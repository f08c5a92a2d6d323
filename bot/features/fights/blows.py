"""What a rolled attack does to its targets, and taking that back."""

from bot.core import battlefield, roster
from bot.core.seat import Seat, reads, writes
from bot.db import stores
from bot.db.records import Attack, Fight
from bot.features.fights import conditions, figures, hp_and_mp
from bot.features.fights.events import Struck
from bot.features.fights.figures import Figure
from bot.features.fights.lineup import fight_of, lineup_of
from rules.core.play_state import PlayState, Pool
from rules.core.refusal import Refusal
from rules.mechanics.attacks import AttackOutcome, Blow, Shift

UNDO_MINUTES = 15


async def _fight(seat: Seat, outcome: AttackOutcome) -> Fight | None:
    return await fight_of(seat, outcome.fight_id) if outcome.fight_id else None


def _may_land(seat: Seat, target: Figure, fight: Fight | None, *, helps: bool) -> bool:
    """As with /hp: anyone helps the party, and hurts whoever they are fighting."""
    if roster.acts_for(seat, target.character):
        return True
    if not target.is_secret:
        return helps
    return not helps and bool(target.foe or battlefield.is_fighting(fight, target.key))


async def _store(
    seat: Seat, outcome: AttackOutcome, target: Figure, play_state: PlayState, *, is_undone: bool
) -> None:
    event = Struck(
        attacker=outcome.attacker.name,
        action=outcome.action,
        before=target.pool("HP").current,
        after=target.pool("HP", play_state).current,
        is_undone=is_undone,
    )
    await figures.change(seat, target, play_state, event)


async def _landed(seat: Seat, attack: Attack, blow: Blow, fight: Fight | None) -> Blow:
    outcome, effect = attack.outcome, attack.outcome.effect
    target = await figures.find(seat, blow.target.key, outcome.fight_id)
    if not _may_land(seat, target, fight, helps=effect.helps):
        return blow
    before = target.pool("HP")
    change = outcome.points if effect.helps else -outcome.points
    play_state = target.play_state.at(before, before.current + change)
    replaced = None
    if effect.condition:
        replaced = play_state.condition(effect.condition.name)
        left = conditions.beginning(effect.condition, target, fight)
        play_state = play_state.with_condition(left.replace(attack_id=attack.id, is_chosen=False))
    await _store(seat, outcome, target, play_state, is_undone=False)
    hp = Shift(before=before, after=target.pool("HP", play_state))
    return blow.replace(hp=hp, replaced=replaced)


async def land(seat: Seat, attack: Attack) -> Attack:
    """Each hit that is the caller's to deal. Any other waits for someone whose it is."""
    outcome = attack.outcome
    fight = await _fight(seat, outcome)
    landed = [await _landed(seat, attack, b, fight) if b.waits else b for b in outcome.blows]
    is_won = False
    if fight and any(b.target.is_secret and b.hp and b.hp.before.current for b in landed):
        is_won = (await lineup_of(seat, await fight_of(seat, fight.id))).is_won
    outcome = outcome.replace(blows=landed, felled_the_last_foe=is_won)
    return await stores.attacks.change(seat.tx, attack, outcome=outcome)


@reads
async def show(seat: Seat, attack_id: int, *, in_full: bool) -> Attack:
    if in_full:
        seat.require_gm("see a foe's rolls")
    attack = await seat.get(stores.attacks, attack_id, "attack")
    if attack.channel_id != seat.caller.channel_id:
        seat.require_gm("see an attack in another channel")
    return attack


@writes
async def apply(seat: Seat, attack_id: int) -> Attack:
    attack = await seat.get(stores.attacks, attack_id, "attack")
    waiting = [blow.target for blow in attack.outcome.blows if blow.waits]
    if not seat.is_gm:
        own = {each.id for each in await roster.everyone(seat) if each.owner_id == seat.user_id}
        if own.isdisjoint(blow.target.key for blow in attack.outcome.blows):
            raise Refusal("That is for a GM to apply, or for the target's player.")
    return await land(seat, attack) if waiting and not attack.undone else attack


def _as_it_was_left(figure: Figure, shift: Shift) -> Pool:
    pool = figure.pool(shift.after.name)
    if shift.before != shift.after and pool.current != shift.after.current:
        raise Refusal(
            f"{figure.name}'s {pool.name} has changed since, so this stands. Undo what came "
            f"later first, or use /{pool.name.lower()}."
        )
    return pool


async def _take_back(seat: Seat, attack: Attack, blow: Blow, hp: Shift) -> None:
    target = await figures.find(seat, blow.target.key, attack.outcome.fight_id)
    pool = _as_it_was_left(target, hp)
    play_state = target.play_state.at(pool, pool.current + hp.before.current - hp.after.current)
    for condition in play_state.conditions:
        if condition.attack_id == attack.id:
            play_state = play_state.without_condition(condition.name)
            play_state = play_state.with_condition(blow.replaced) if blow.replaced else play_state
    await _store(seat, attack.outcome, target, play_state, is_undone=True)


async def _require_may_undo(seat: Seat, attack: Attack) -> None:
    """A player has until their turn ends or, where no turns are being taken, a little while."""
    if seat.is_gm:
        return
    outcome = attack.outcome
    if outcome.attacker.is_secret:
        seat.require_gm("undo a foe's attack")
    await roster.own(seat, outcome.attacker.key)
    if attack.undone:
        return
    if not outcome.turns_taken and seat.now - attack.created_at > UNDO_MINUTES * 60:
        seat.require_gm(f"undo an attack after {UNDO_MINUTES} minutes")
    if (fight := await _fight(seat, outcome)) and (
        fight.ended or (await lineup_of(seat, fight)).fight.turns_taken != outcome.turns_taken
    ):
        seat.require_gm("undo an attack of an earlier turn")


@writes
async def undo(seat: Seat, attack_id: int) -> Attack:
    """All of it or, if any HP or MP that it changed has changed again, none of it."""
    attack = await seat.get(stores.attacks, attack_id, "attack")
    await _require_may_undo(seat, attack)
    if attack.undone:
        return attack
    outcome = attack.outcome
    for blow in outcome.blows:
        if blow.hp:
            await _take_back(seat, attack, blow, blow.hp)
    if outcome.mana:
        attacker = await figures.find(seat, outcome.attacker.key, outcome.fight_id)
        mana = _as_it_was_left(attacker, outcome.mana)
        await hp_and_mp.set_pool(seat, attacker, mana, outcome.mana.before.current)
    return await stores.attacks.change(seat.tx, attack, undone=True)
