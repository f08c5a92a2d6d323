"""A full contest, on one card from the challenge to the end."""

from collections.abc import Iterable, Iterator

from bot.core.audiences import audience_of
from bot.core.caller import Caller
from bot.core.seat import digest
from bot.db.records import Character
from bot.features.characters import lines
from bot.features.characters.events import Deleted, Retired
from bot.features.characters.reveal_buttons import ideas_button, reveal_button
from bot.features.contests import service
from bot.features.contests.progress import ContestView
from bot.features.rolls import cards as roll_cards
from bot.routes import contests as routes
from bot.routes import themes as theme_routes
from bot.ui.cards import (
    DANGER,
    GOLD,
    GREY,
    PRIMARY,
    RED,
    RULE,
    SUCCESS,
    Alert,
    Button,
    Card,
    Controls,
    Elsewhere,
    Pings,
    Reply,
    gms,
    post_typed,
    redrawn,
)
from bot.ui.live_cards import follows_characters
from bot.ui.markdown import brief, escape, small
from rules.core.text import listing, numeral, plural, signed
from rules.mechanics.contests import Exchange

MOST_MARKS = 12


def _plain_name(view: ContestView, side: int) -> str:
    character = view.sides[side]
    return character.name if character else "Opposition" if view.is_rating(side) else "Someone"


def _name(view: ContestView, side: int) -> str:
    return escape(_plain_name(view, side))


def _names(view: ContestView, sides: Iterable[int]) -> str:
    return listing(_name(view, side) for side in sides)


def _is_secret(view: ContestView) -> bool:
    """A die, a total or the odds would each give an NPC's modifier away."""
    return any(character and audience_of(character).is_secret for character in view.sides)


def _side_lines(view: ContestView, n: int) -> Iterator[str]:
    side, character = view.state.sides[n], view.sides[n]
    if side.is_out and view.state.loser is None:
        yield f"~~{_name(view, n)}~~ is out"
        return
    is_shown = not audience_of(character).is_secret if character else view.is_rating(n)
    is_open = side.approach.label and is_shown
    yield f"**{_name(view, n)}** {signed(side.approach.modifier) if is_open else ''}".rstrip()
    if is_open and character:
        yield f"-# {brief(side.approach.label, 250 if len(view.sides) == 2 else 60)}"
    if view.contest.status in ("open", "over"):
        marks = "🟥" * min(side.checks, MOST_MARKS)
        yield f"{marks} {plural(side.checks, 'check')}" if marks else "⬜ no checks"


def _exchange_line(view: ContestView, exchange: Exchange) -> str:
    total = numeral(exchange.total)
    numbers = "" if _is_secret(view) else f"die {exchange.die}, total {total}"
    given = f"{plural(exchange.checks, 'check')} to {_name(view, view.rules.hurt(exchange))}"
    outcome = view.rules.outcome(exchange)
    again = "✨ a second chance" if exchange.is_retaken else ""
    return f"🎲 {_name(view, exchange.roller)}: **{outcome}**\n{small(again, numbers, given)}"


def _lines(view: ContestView) -> Iterator[str]:
    state = view.state
    for side in state.party():
        yield from _side_lines(view, side)
    yield from ("", *_side_lines(view, state.lone))
    if state.latest:
        yield RULE
        yield from (_exchange_line(view, exchange) for exchange in state.latest)


def _ending(view: ContestView, loser: int) -> Iterator[str]:
    winners = view.state.winners()
    yield f"## 🏆 {_names(view, winners)} {'win' if winners[1:] else 'wins'}"
    yield f"{_name(view, loser)} {view.rules.why_lost(view.state)}."
    for n, side in enumerate(view.state.sides):
        if view.sides[n] and (count := view.rules.severe_checks(side)):
            yield f"💢 {_name(view, n)} keeps **{plural(count, 'severe check')}**."


def _foot(view: ContestView) -> str:
    contest, state = view.contest, view.state
    if state.loser is not None:
        return "\n".join(_ending(view, state.loser))
    if contest.status == "declined":
        return small("Called off.")
    if contest.status == "challenged":
        return f"Does {_name(view, 1)} accept?"
    if state.beaten is not None:
        return (
            f"### {_name(view, state.beaten)} is beaten, unless…\n"
            "Is there more to them than anyone knew? A new Theme takes back that last roll."
        )
    check = state.check(view.rules, state.turn, view.play_states[state.turn])
    odds = None if _is_secret(view) else check.odds()
    is_in_doubt = len(view.sides) > 2 and state.turn == state.lone
    facing = f" against {_name(view, state.facing)}" if is_in_doubt else ""
    turn = f"**{_name(view, state.turn)}** to roll{facing}"
    return turn if odds is None else f"{turn}\n{small(roll_cards.chance(odds))}"


def _rows(view: ContestView) -> list[Controls]:
    contest = view.contest
    if contest.status == "challenged":
        accept = Button("Accept", routes.approach_form(contest.id), SUCCESS)
        return [[accept, Button("Decline", routes.call_off(contest.id), DANGER)]]
    if contest.status != "open":
        return []
    if view.state.beaten is not None and (beaten := view.sides[view.state.beaten]):
        reveal = reveal_button(theme_routes.reveal_form(beaten.id))
        accept = Button("Accept defeat", routes.accept_defeat(contest.id, contest.rolls), DANGER)
        return [[reveal, ideas_button(theme_routes.reveal_form(beaten.id, True))], [accept]]
    roll = Button("Roll", routes.roll(contest.id, contest.rolls), PRIMARY, "🎲")
    join = None if view.opposition is None else Button("Join", routes.join_form(contest.id))
    return [
        [roll, Button("Change approach", routes.approach_form(contest.id))],
        [join, Button("Concede", routes.concede(contest.id), DANGER)],
    ]


def card(view: ContestView) -> Card:
    contest = view.contest
    about = small("A full contest" if view.stakes else "", f"Effect {view.state.effect}")
    return Card(
        f"### ⚔️ {escape(view.stakes) or 'A full contest'}\n{about}",
        _lines(view),
        foot=_foot(view),
        rows=_rows(view),
        colour={"over": GOLD, "declined": GREY}.get(contest.status, view.starter.ruleset.colour),
        page_route=routes.contest(contest.id),
    )


def alert(view: ContestView, caller: Caller) -> Alert | None:
    if view.contest.status == "challenged":
        side, text = 1, f"⚔️ {_name(view, 0)} challenges {_name(view, 1)} to a contest."
    elif view.state.beaten is not None:
        side = view.state.beaten
        text = f"✨ {_name(view, side)} is beaten, unless you reveal a Theme."
    else:
        side, text = view.state.turn, f"🎲 {_name(view, view.state.turn)} to roll."
    up = view.sides[side]
    if up is None or view.contest.status in ("over", "declined"):
        return None
    return Alert(Pings((up.owner_id,)) if up.owner_id else gms(caller), text)


def superseded(view: ContestView) -> Elsewhere | None:
    if view.superseded is None:
        return None
    return redrawn(*view.superseded, Card(small("⚔️ This contest went on in a later card.")))


@follows_characters
async def refreshed(caller: Caller) -> list[Elsewhere | None]:
    """The contest that a character has left."""
    gone = [each for each, event in caller.happened if isinstance(event, Retired | Deleted)]
    views = [await service.latest(caller, character_id) for character_id in gone]
    return [
        redrawn(view.contest.channel_id, view.contest.message_id, card(view))
        for view in views
        if view and view.contest.channel_id and view.contest.status != "over"
    ]


def posted(view: ContestView, caller: Caller) -> Reply:
    reply = post_typed(card(view), audience_of(view.starter))
    return reply.alerting(alert(view, caller)).and_elsewhere(superseded(view))


def ways_out(view: ContestView, sides: list[int], caller: Caller) -> Card:
    """Conceding cannot be taken back, so it is asked first."""
    contest_id = view.contest.id
    buttons = [
        Button("The opposition yields", routes.give_in(contest_id, side), SUCCESS)
        if side == view.opposition
        else Button(f"{_plain_name(view, side)} concedes", routes.give_in(contest_id, side), DANGER)
        for side in sorted(sides, key=lambda side: side != view.opposition)
    ]
    call_off = Button("Call it off", routes.call_off(contest_id)) if caller.is_gm else None
    return Card(
        "### How does it end?" if caller.is_gm else "### Concede?",
        [
            "Whoever concedes loses, and checks may leave severe ones.",
            "If it is called off, nobody wins and the checks vanish." if call_off else None,
            small("To play on, dismiss this."),
        ],
        rows=[buttons, [call_off]],
        colour=RED,
    )


def checks_card(character: Character) -> Card:
    held = list(lines.check_lines(character.play_state))
    route = routes.clear_checks(character.id, digest(character.play_state.severe_checks))
    clear = Button("Clear", route) if held else None
    return Card(
        f"**{escape(character.name)}**",
        held or ["No severe checks."],
        rows=[[clear]],
        audience=audience_of(character),
    )
