"""What the buttons of a turn order and of /hp do."""

from bot.features.fights import hp_and_mp, hp_cards, turn_cards, turns
from bot.features.fights.hp_and_mp import PoolTarget
from bot.features.fights.turns import Moved
from bot.routes import fights as routes
from bot.ui.cards import Card, Reply, from_private, replace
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
