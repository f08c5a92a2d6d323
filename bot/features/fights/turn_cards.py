"""The turn-order card."""

from collections.abc import Iterator

from bot.core.caller import Caller
from bot.db.records import Fight
from bot.features.characters import lines
from bot.features.fights.lineup import Lineup, LineupEntry
from bot.features.fights.turns import Moved
from bot.routes import fights as routes
from bot.ui.cards import PRIMARY, RED, Alert, Button, Card, Pings, Reply, gms, redrawn, replace
from bot.ui.markdown import bar, escape, link, small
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
    if fight.ended:
        return _ended_card(fight)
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


def _ended_card(fight: Fight) -> Card:
    return Card(
        f"### 🏁 The fight is over\n{small(plural(fight.turns.round, 'round'))}",
        rows=[[Button("Reopen", routes.reopen_fight(fight.id))]],
    )


def _whose_turn(lineup: Lineup, caller: Caller) -> Alert | None:
    if (up := lineup.up) is None:
        return None
    players = Pings((up.owner_id,)) if up.owner_id else gms(caller)
    return Alert(players, f"⚔️ {escape(up.name)} is up.")


def spent_card(lineup: Lineup) -> Card:
    """What is left of a card that is no longer the live one."""
    up = None if lineup.fight.ended else lineup.up
    return Card(small(f"⚔️ {escape(up.name)} is up." if up else "⚔️ The turn order has moved down."))


def live(reply: Reply, moved: Moved, caller: Caller) -> Reply:
    """For a reply that ends in the fight's card. The earlier card is put out, if the bot may."""
    lineup = moved.lineup
    earlier = redrawn(lineup.fight.channel_id, moved.replaces, spent_card(lineup))
    alert = _whose_turn(lineup, caller) if moved.passes_turn else None
    return reply.and_elsewhere(earlier).alerting(alert)


def passed(done: Moved | Lineup, caller: Caller) -> Reply:
    """The card follows the talk down the channel."""
    if isinstance(done, Moved):
        reply = replace(spent_card(done.lineup), public_followup=card(done.lineup))
        return live(reply, done, caller)
    fight = done.fight
    there = link("Go to the turn order", caller.guild_id, fight.channel_id, fight.message_id)
    return replace(spent_card(done))._replace(
        private_followup=Card(f"⚠️ That turn has passed. {there}")
    )
