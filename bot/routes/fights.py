"""Turn order, hit points and mana."""

from bot.routes.route import action, view
from rules.core.play_state import PoolName


@view("fight")
def fight(fight_id: int) -> None: ...


@action("next_turn", redraw=fight)
def next_turn(fight_id: int, turns_seen: int) -> None: ...


@action("end_fight")
def end_fight(fight_id: int) -> None: ...


@action("reopen_fight")
def reopen_fight(fight_id: int) -> None: ...


@action("adjust")
def adjust(pool: PoolName, change: str, record_id: int, place: int, revision: int) -> None: ...


@view("gm_view")
def gm_view(fight_id: int) -> None: ...


@action("attack_form", redraw=fight)
def attack_form(fight_id: int, turns_seen: int) -> None: ...


@action("attack")
def attack(
    attacker: int, last_attack_seen: int, fight_id: int = 0, turns_seen: int = 0
) -> None: ...


@view("attacked")
def attacked(attack_id: int, in_full: bool = False) -> None: ...


@action("apply_attack")
def apply_attack(attack_id: int) -> None: ...


@action("undo_attack")
def undo_attack(attack_id: int) -> None: ...


@action("death_form")
def death_form(character_id: int) -> None: ...


@action("death")
def death(character_id: int) -> None: ...


@view("details")
def details(character_id: int, start: int = 0) -> None: ...


@action("effect_form")
def effect_form(character_id: int, key: int) -> None: ...


@action("set_effect")
def set_effect(character_id: int, key: int) -> None: ...
