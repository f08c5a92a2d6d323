"""What the buttons of a turn order and of /hp do."""

from bot.features.fights import hp_and_mp, hp_cards, turn_cards, turns
from bot.features.fights.hp_and_mp import PoolTarget
from bot.routes import fights as routes
from bot.ui.cards import Card, Reply, from_private, replace
from bot.ui.markdown import escape, small
from bot.ui.router import Click, draws, handles
from rules.core.play_state import PoolName


@draws(routes.fight)
async def fight(click: Click, fight_id: int) -> Card:
    return turn_cards.card(await turns.show(click.caller, fight_id))


@handles(routes.next_turn)
async def next_turn(click: Click, fight_id: int, turns_seen: int) -> Reply:
    lineup = await turns.next_turn(click.caller, fight_id, turns_seen)
    # The card follows the talk down the channel.
    passed = Card(small(f"⚔️ Next up: {escape(lineup.up.name) if lineup.up else 'nobody'}"))
    reply = replace(passed, public_followup=turn_cards.card(lineup))
    return reply.alerting(turn_cards.whose_turn(lineup, click.caller))


@handles(routes.end_fight)
async def end_fight(click: Click, fight_id: int) -> Reply:
    return replace(turn_cards.ended_card(await turns.end(click.caller, fight_id)))


@handles(routes.adjust)
async def adjust(
    click: Click, pool: PoolName, change: str, record_id: int, place: int, revision: int
) -> Reply:
    seen = PoolTarget(record_id, place, revision)
    done = await hp_and_mp.adjust_asked(click.caller, pool, change, seen)
    return from_private(hp_cards.adjusted(done, click.caller), Card("✅ Done."))
