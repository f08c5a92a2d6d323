"""The turn-order card."""

from collections.abc import Iterator

from bot.core.caller import Caller
from bot.db.records import Fight
from bot.features.characters import lines
from bot.features.fights.turns import Lineup, LineupEntry
from bot.routes import fights as routes
from bot.ui.cards import PRIMARY, RED, Alert, Button, Card, Pings, gms
from bot.ui.markdown import bar, escape, small
from rules.core.text import plural

SHORT_BAR = 5


def _line(place: LineupEntry, *, is_up: bool) -> str:
    name = escape(place.name)
    hp = place.hp
    name = f"▶️ **{name}**" if is_up else f"▫️ {name}" if hp.current else f"▫️ ~~{name}~~"
    numbers = f"{bar(hp, SHORT_BAR)} {hp.current}/{hp.maximum}" if place.owner_id else ""
    # Beside a bar, the icon says enough.
    state = lines.HEALTH_ICONS[hp.health] if numbers and hp.health else lines.health(hp)
    return " ".join(filter(None, (name, numbers, state)))


def _lines(lineup: Lineup) -> Iterator[str]:
    for n, place in lineup.places.items():
        yield _line(place, is_up=n == lineup.fight.turns.turn)
    if not lineup.places:
        yield "Nobody yet."


def card(lineup: Lineup) -> Card:
    fight, up = lineup.fight, lineup.up
    has_begun = fight.turns.turn is not None
    opening = small("Add foes with /init add. Then the GM presses Next.")
    return Card(
        f"## ⚔️ Round {fight.turns.round}" if has_begun else "## ⚔️ Turn order",
        _lines(lineup),
        foot=f"**{escape(up.name)}** is up." if up else "" if has_begun else opening,
        rows=[
            [
                Button("Next", routes.next_turn(fight.id, fight.turns_taken), PRIMARY),
                Button("End", routes.end_fight(fight.id)),
            ]
        ],
        colour=RED,
        page_route=routes.fight(fight.id),
    )


def whose_turn(lineup: Lineup, caller: Caller) -> Alert | None:
    if (up := lineup.up) is None:
        return None
    players = Pings((up.owner_id,)) if up.owner_id else gms(caller)
    return Alert(players, f"⚔️ {escape(up.name)} is up.")


def ended_card(fight: Fight) -> Card:
    return Card(f"### 🏁 The fight is over\n{small(plural(fight.turns.round, 'round'))}")
