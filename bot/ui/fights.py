"""The turn-order card."""

from collections.abc import Iterator

from bot.db.records import Fight
from bot.services import fights
from bot.services.fights import Lineup, Place
from bot.services.seat import Caller
from bot.ui import blocks
from bot.ui.cards import PRIMARY, RED, Button, Card, Pings, Reply, gms, replace, route
from bot.ui.markdown import bar, escape, small
from bot.ui.router import Click, action, view
from rules.core.text import plural

SHORT_BAR = 5


def _line(place: Place, *, is_up: bool) -> str:
    name, hp = escape(place.name), place.hp
    name = f"▶️ **{name}**" if is_up else f"▫️ {name}" if hp.current else f"▫️ ~~{name}~~"
    numbers = f"{bar(hp, SHORT_BAR)} {hp.current}/{hp.maximum}" if place.owner_id else ""
    # Beside a bar, the icon says enough.
    state = blocks.STATE_ICONS.get(hp.state, "") if numbers else blocks.state(hp)
    return " ".join(filter(None, (name, numbers, state)))


def _lines(lineup: Lineup) -> Iterator[str]:
    for n, place in lineup.places.items():
        yield _line(place, is_up=n == lineup.fight.turns.turn)
    if not lineup.places:
        yield "Nobody yet."


def card(lineup: Lineup, caller: Caller, *, calls: bool = False) -> Card:
    """`calls` pings whoever is up, which only a new turn should."""
    fight, up = lineup.fight, lineup.up
    players = Pings((up.owner_id,)) if up and up.owner_id else gms(lineup.campaign, caller)
    has_begun = fight.turns.turn is not None
    opening = small("Add foes with /init add. Then the GM presses Next.")
    return Card(
        f"## ⚔️ Round {fight.turns.round}" if has_begun else "## ⚔️ Turn order",
        _lines(lineup),
        foot=f"**{escape(up.name)}** is up. {players}" if up else "" if has_begun else opening,
        rows=[
            [
                Button("Next", route("next_turn", fight.id, fight.turns_taken), PRIMARY),
                Button("End", route("end_fight", fight.id)),
            ]
        ],
        colour=RED,
        pings=players.but(caller) if calls else Pings(),
        again=route("fight", fight.id),
    )


def ended_card(fight: Fight) -> Card:
    return Card(f"### 🏁 The fight is over\n{small(plural(fight.turns.round, 'round'))}")


@view
async def fight(click: Click, fight_id: int) -> Card:
    return card(await fights.show(click.caller, fight_id), click.caller)


@action(redraw="fight")
async def next_turn(click: Click, fight_id: int, turns_seen: int) -> Reply:
    lineup = await fights.next_turn(click.caller, fight_id, turns_seen)
    # The card follows the talk down the channel, and only a new message can ping.
    passed = Card(small(f"⚔️ Next up: {escape(lineup.up.name) if lineup.up else 'nobody'}"))
    return replace(passed, then=card(lineup, click.caller, calls=True))


@action()
async def end_fight(click: Click, fight_id: int) -> Reply:
    return replace(ended_card(await fights.end(click.caller, fight_id)))
