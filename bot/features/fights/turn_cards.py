"""The turn-order card."""

from collections.abc import Iterator, Sequence
from itertools import chain

from bot.core.audiences import GMS
from bot.core.caller import Caller
from bot.db.kinds import Event
from bot.db.records import Fight
from bot.features.characters import lines
from bot.features.fights import condition_cards, hp_cards, turns
from bot.features.fights.conditions import Borne
from bot.features.fights.events import ConditionsChanged, PoolChanged, Rested, Struck
from bot.features.fights.figures import Figure
from bot.features.fights.lineup import Lineup, LineupEntry
from bot.features.fights.turns import Moved
from bot.features.library import effect_cards
from bot.routes import fights as routes
from bot.ui.blocks import and_more
from bot.ui.cards import (
    DANGER,
    PRIMARY,
    RED,
    Alert,
    Button,
    Card,
    Elsewhere,
    Pings,
    Reply,
    Style,
    gms,
    redrawn,
    replace,
)
from bot.ui.live_cards import follows_characters
from bot.ui.markdown import bar, brief, escape, link, small
from rules.core.text import listing, plural

SHORT_BAR = 5
MOST_ENDINGS = 8
MOST_DEATH_BUTTONS = 10


def _line(place: LineupEntry, *, is_up: bool) -> str:
    name = escape(place.name)
    hp = place.hp
    name = f"▶️ **{name}**" if is_up else f"▫️ {name}" if hp.current else f"▫️ ~~{name}~~"
    numbers = "" if place.is_secret else f"{bar(hp, SHORT_BAR)} {hp.current}/{hp.maximum}"
    # Beside a bar, the icon says enough.
    state = lines.HEALTH_ICONS[hp.health] if numbers and hp.health else lines.health(hp)
    borne = lines.condition_lines(place.conditions, in_full=not place.is_secret)
    return "\n".join((" ".join(filter(None, (name, numbers, state))), *map(small, borne)))


def _lines(lineup: Lineup) -> Iterator[str]:
    for n, place in lineup.places.items():
        yield _line(place, is_up=n == lineup.fight.turns.turn)
    if not lineup.places:
        yield "Nobody yet."
    if lineup.left_out:
        names = brief(listing(each.name for each in lineup.left_out), 300)
        game = lineup.left_out[0].ruleset.game
        yield small(f"No turn for {names}: {game} has no HP or initiative. Use `/contest start`.")


def _foot(lineup: Lineup) -> str:
    if lineup.is_won:
        return "Every foe is down."
    if lineup.fight.turns.turn is None:
        return small("Add foes with /init add. Then the GM presses Next.")
    return f"**{escape(lineup.up.name)}** is up." if lineup.up else ""


def _buttons(lineup: Lineup) -> list[Button | None]:
    fight = lineup.fight
    turn = fight.id, fight.turns_taken
    return [
        Button("Attack", routes.attack_form(*turn), DANGER) if lineup.up else None,
        Button("Next", routes.next_turn(*turn), Style.PLAIN if lineup.is_won else PRIMARY),
        Button("GM view", routes.gm_view(fight.id)),
        Button("End", routes.end_fight(fight.id), PRIMARY if lineup.is_won else Style.PLAIN),
    ]


def _endings(run_out: Sequence[Borne]) -> list[str]:
    return [
        *map(condition_cards.ending, run_out[:MOST_ENDINGS]),
        *and_more(len(run_out) - MOST_ENDINGS),
    ]


def card(lineup: Lineup, run_out: Sequence[Borne] = ()) -> Card:
    fight = lineup.fight
    if fight.ended:
        return _ended_card(fight)
    return Card(
        "## ⚔️ Turn order" if fight.turns.turn is None else f"## ⚔️ Round {fight.turns.round}",
        chain(_endings(run_out), _lines(lineup)),
        foot=_foot(lineup),
        rows=[_buttons(lineup)],
        colour=RED,
        page_route=routes.fight(fight.id),
    )


def _may_show(event: Event) -> bool:
    """Any change to a sheet may move its name or its maximum. Loot and MP are not on the card."""
    if isinstance(event, PoolChanged):
        return event.pool == "HP"
    return not event.is_play or isinstance(event, Struck | Rested | ConditionsChanged)


@follows_characters
async def _refreshed(caller: Caller) -> list[Elsewhere | None]:
    keys = {key for key, event in caller.happened if _may_show(event)}
    return [
        redrawn(lineup.fight.channel_id, lineup.fight.message_id, card(lineup))
        for lineup in (await turns.with_cards_of(caller, keys) if keys else ())
    ]


def _foe_lines(figure: Figure) -> Iterator[str]:
    has_a_sheet = not figure.foe or figure.foe.copy_of
    sheet, play_state = figure.sheet, figure.play_state
    pools = [figure.pool("HP"), *([figure.pool("MP")] if has_a_sheet else [])]
    numbers = (f"{lines.POOL_ICONS[p.name]} **{p.current}**/{p.maximum}" for p in pools)
    yield " ".join((f"**{escape(figure.name)}**", *numbers, lines.health(pools[0]))).rstrip()
    if not pools[0].current:
        return
    defences = [sheet.defence(aim, play_state) for aim in sheet.aims]
    if len({value for _, value in defences}) == 1:
        defences = [("Every defence", defences[0][1])]
    yield small(*(f"{name} {value}" for name, value in defences))
    *armed, last_resort = sheet.attacks(play_state)
    for each in armed or [last_resort]:
        yield small(f"{escape(each.name)}: {escape(effect_cards.summary(each))}")
    yield from map(small, lines.condition_lines(play_state.conditions))


def gm_card(lineup: Lineup, foes: Sequence[Figure]) -> Card:
    fallen = [each for each in lineup.places.values() if not (each.is_secret or each.hp.current)]
    return Card(
        "## 👁️ GM view",
        (line for figure in foes for line in _foe_lines(figure)) if foes else ["No foes yet."],
        rows=[[hp_cards.death_button(each.key, each.name) for each in fallen[:MOST_DEATH_BUTTONS]]],
        colour=RED,
        audience=GMS,
        page_route=routes.gm_view(lineup.fight.id),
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


def _spent_card(lineup: Lineup, run_out: Sequence[Borne] = ()) -> Card:
    """What is left of a card that is no longer the live one."""
    up = None if lineup.fight.ended else lineup.up
    moved_on = f"⚔️ Next up: {escape(up.name)}" if up else "⚔️ The turn order is further down."
    return Card("\n".join((*_endings(run_out), small(moved_on))))


def live(reply: Reply, moved: Moved, caller: Caller) -> Reply:
    """For a reply that ends in the fight's card. The earlier card is put out, if the bot may."""
    lineup = moved.lineup
    earlier = redrawn(lineup.fight.channel_id, moved.replaces, _spent_card(lineup))
    alert = _whose_turn(lineup, caller) if moved.passes_turn else None
    return reply.and_elsewhere(earlier).alerting(alert)


def passed(done: Moved | Lineup, caller: Caller) -> Reply:
    """The card follows the talk down the channel."""
    if isinstance(done, Moved):
        reply = replace(_spent_card(done.lineup, done.run_out), public_followup=card(done.lineup))
        return live(reply, done, caller)
    fight = done.fight
    there = link("Go to the turn order", caller.guild_id, fight.channel_id, fight.message_id)
    return replace(_spent_card(done))._replace(
        private_followup=Card(f"⚠️ That turn has passed. {there}")
    )
