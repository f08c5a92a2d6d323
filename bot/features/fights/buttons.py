"""What the buttons and forms of a fight do."""

from bot.features.characters import cards as character_cards
from bot.features.fights import (
    attack_cards,
    attack_choices,
    attacks,
    blows,
    death,
    detail_cards,
    details,
    hp_and_mp,
    hp_cards,
    turn_cards,
    turns,
)
from bot.features.fights.attacks import Picked
from bot.features.fights.hp_and_mp import PoolTarget
from bot.features.fights.turns import Moved
from bot.features.history import cards as history_cards
from bot.features.library import effect_cards, entries
from bot.routes import fights as routes
from bot.routes.route import number
from bot.ui.cards import Card, Place, Reply, from_private, open_form, post, replace, show
from bot.ui.replies import drawn_after_commit
from bot.ui.router import Click, draws, handles
from rules.core.play_state import PoolName


@draws(routes.fight)
async def fight(click: Click, fight_id: int) -> Card:
    return turn_cards.card(await turns.show(click.caller, fight_id))


@handles(routes.next_turn)
async def next_turn(click: Click, fight_id: int, turns_seen: int) -> Reply:
    done = await turns.next_turn(click.caller, fight_id, turns_seen)
    return turn_cards.passed(done, click.caller)


def _in_place(moved: Moved, click: Click) -> Reply:
    return turn_cards.live(replace(turn_cards.card(moved.lineup)), moved, click.caller)


@handles(routes.end_fight)
async def end_fight(click: Click, fight_id: int) -> Reply:
    return _in_place(await turns.end(click.caller, fight_id), click)


@handles(routes.reopen_fight)
async def reopen_fight(click: Click, fight_id: int) -> Reply:
    return _in_place(await turns.reopen(click.caller, fight_id), click)


@handles(routes.adjust)
async def adjust(
    click: Click, pool: PoolName, change: str, record_id: int, place: int, revision: int
) -> Reply:
    seen = PoolTarget(record_id, place, revision)
    done = await hp_and_mp.adjust_asked(click.caller, pool, change, seen)
    return from_private(hp_cards.adjusted(done, click.caller), Card("✅ Done."))


@draws(routes.gm_view)
async def gm_view(click: Click, fight_id: int) -> Card:
    return turn_cards.gm_card(*await turns.foes(click.caller, fight_id))


@handles(routes.attack_form)
async def attack_form(click: Click, fight_id: int, turns_seen: int) -> Reply:
    if choices := await attack_choices.of_whoever_is_up(click.caller, fight_id, turns_seen):
        return open_form(attack_cards.form(choices, fight_id, turns_seen))
    return turn_cards.passed(await turns.catch_up(click.caller, fight_id), click.caller)


@handles(routes.attack)
async def attack(
    click: Click, attacker: int, last_attack_seen: int, fight_id: int = 0, turns_seen: int = 0
) -> Reply:
    targets = list(map(number, click.picks.get("whom", ())))
    turn = (fight_id, turns_seen) if fight_id else None
    picked = Picked(attacker, number(click.pick("what")), targets, last_attack_seen, turn)
    made, moved = await attacks.by_form(click.caller, picked)
    card = attack_cards.card(made)
    if moved is None:
        return replace(card) if turn else post(card)
    # The turn order's message becomes the attack's, so that no live card is left behind.
    reply = replace(card, public_followup=turn_cards.card(moved.lineup))
    return turn_cards.live(reply, moved, click.caller)


@draws(routes.attacked)
async def attacked(click: Click, attack_id: int, in_full: bool = False) -> Card:
    made = await blows.show(click.caller, attack_id, in_full=in_full)
    return attack_cards.card(made, in_full=in_full)


@handles(routes.apply_attack)
async def apply_attack(click: Click, attack_id: int) -> Reply:
    card = attack_cards.card(await blows.apply(click.caller, attack_id))
    return replace(card)


@handles(routes.undo_attack)
async def undo_attack(click: Click, attack_id: int) -> Reply:
    card = attack_cards.card(await blows.undo(click.caller, attack_id))
    return replace(card)


@handles(routes.death_form)
async def death_form(click: Click, character_id: int) -> Reply:
    character = await death.dying(click.caller, character_id)
    if character.retired:
        return character_cards.retired(character)._replace(place=Place.PRIVATE)
    return open_form(hp_cards.death_form(character))


@handles(routes.death)
async def mark_death(click: Click, character_id: int) -> Reply:
    character = await death.mark(click.caller, character_id, click.field("note"))
    return character_cards.retired(character)


@draws(routes.details)
async def show_details(click: Click, character_id: int, start: int = 0) -> Card:
    return detail_cards.card(await details.show(click.caller, character_id), start)


@handles(routes.effect_form)
async def effect_form(click: Click, character_id: int, key: int) -> Reply:
    action = await details.to_edit(click.caller, character_id, key)
    return open_form(effect_cards.form(action, routes.set_effect(character_id, key)))


@handles(routes.set_effect)
async def set_effect(click: Click, character_id: int, key: int) -> Reply:
    typed = effect_cards.answers(click.fields, click.pick("aim"))
    done = await details.set_effect(click.caller, character_id, key, typed)
    card = await drawn_after_commit(_details_at(click, character_id, key))
    return from_private(history_cards.reply(done, click.caller), card) if done else show(card)


async def _details_at(click: Click, character_id: int, key: int) -> Card:
    shown = await details.show(click.caller, character_id)
    return detail_cards.card(shown, entries.place_of(shown.actions, key))
