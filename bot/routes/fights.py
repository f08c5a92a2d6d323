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
