"""A full contest, on one card from the challenge to the end."""

from collections.abc import Iterator

from bot.core.audiences import audience_of
from bot.core.caller import Caller
from bot.db.records import Character
from bot.features.characters import lines
from bot.features.contests.service import ContestView
from bot.features.rolls import cards as roll_cards
from bot.routes import contests as routes
from bot.ui.cards import (
    DANGER,
    GOLD,
    GREY,
    PRIMARY,
    RULE,
    SUCCESS,
    Alert,
    Box,
    Button,
    Card,
    Form,
    Option,
    Pings,
    Reply,
    gms,
    post_typed,
    replace,
)
from bot.ui.markdown import brief, escape, small
from rules.core.rolls import Fit, Kind, Trait
from rules.core.text import listing, numeral, plural, signed
from rules.mechanics.contests import Approach, Exchange

MOST_MARKS = 12


def _name(view: ContestView, side: int) -> str:
    character = view.sides[side]
    return escape(character.name) if character else "Opposition"


def _is_secret(view: ContestView) -> bool:
    """A die, a total or the odds would each give an NPC's modifier away."""
    return any(character and audience_of(character).is_secret for character in view.sides)


def _side_lines(view: ContestView, n: int) -> Iterator[str]:
    side, character = view.contest.state.sides[n], view.sides[n]
    is_open = side.approach.label and not (character and audience_of(character).is_secret)
    yield f"**{_name(view, n)}** {signed(side.approach.modifier) if is_open else ''}".rstrip()
    if is_open and character:
        yield f"-# {brief(side.approach.label, 250)}"
    if view.contest.status in ("open", "over"):
        marks = "🟥" * min(side.checks, MOST_MARKS)
        yield f"{marks} {plural(side.checks, 'check')}" if marks else "⬜ no checks"


def _exchange_line(view: ContestView, exchange: Exchange) -> str:
    total = numeral(exchange.total)
    numbers = "" if _is_secret(view) else f"die {exchange.die}, total {total}"
    given = f"{plural(exchange.checks, 'check')} to {_name(view, view.rules.hurt(exchange))}"
    outcome = view.rules.outcome(exchange)
    return f"🎲 {_name(view, exchange.roller)}: **{outcome}**\n{small(numbers, given)}"


def _lines(view: ContestView) -> Iterator[str]:
    state = view.contest.state
    yield from (*_side_lines(view, 0), "", *_side_lines(view, 1))
    if state.latest:
        yield RULE
        yield from (_exchange_line(view, exchange) for exchange in state.latest)


def _awaited(view: ContestView, caller: Caller) -> Pings:
    contest = view.contest
    up = view.sides[1 if contest.status == "challenged" else contest.state.turn]
    if up is None or contest.status in ("over", "declined"):
        return Pings()
    return Pings((up.owner_id,)) if up.owner_id else gms(caller)


def _ending(view: ContestView, loser: int) -> Iterator[str]:
    state = view.contest.state
    yield f"## 🏆 {_name(view, 1 - loser)} wins"
    yield f"{_name(view, loser)} {view.rules.why_lost(state)}."
    for n, side in enumerate(state.sides):
        if view.sides[n] and (count := view.rules.severe_checks(side)):
            yield f"💢 {_name(view, n)} keeps **{plural(count, 'severe check')}**."


def _foot(view: ContestView) -> str:
    contest, state = view.contest, view.contest.state
    if state.loser is not None:
        return "\n".join(_ending(view, state.loser))
    if contest.status == "declined":
        return small("Called off.")
    if contest.status == "challenged":
        return f"Does {_name(view, 1)} accept?"
    odds = (
        None
        if _is_secret(view)
        else state.check(view.rules, state.turn, view.play_states[state.turn]).odds()
    )
    turn = f"**{_name(view, state.turn)}** to roll"
    return turn if odds is None else f"{turn}\n{small(roll_cards.chance(odds))}"


def _buttons(view: ContestView) -> list[Button]:
    contest = view.contest
    if contest.status == "challenged":
        return [
            Button("Accept", routes.approach_form(contest.id), SUCCESS),
            Button("Decline", routes.call_off(contest.id), DANGER),
        ]
    playing = [
        Button("Roll", routes.roll(contest.id, contest.rolls), PRIMARY, "🎲"),
        Button("Change approach", routes.approach_form(contest.id)),
        Button("Concede", routes.concede(contest.id), DANGER),
    ]
    return playing if contest.status == "open" else []


def card(view: ContestView) -> Card:
    contest = view.contest
    return Card(
        f"### ⚔️ A full contest\n{small(f'Effect {contest.state.effect}')}",
        _lines(view),
        foot=_foot(view),
        rows=[_buttons(view)],
        colour={"over": GOLD, "declined": GREY}.get(contest.status, view.sides[0].ruleset.colour),
    )


def _alert(view: ContestView, caller: Caller) -> Alert:
    if view.contest.status == "challenged":
        text = f"⚔️ {_name(view, 0)} challenges {_name(view, 1)} to a contest."
    else:
        text = f"🎲 {_name(view, view.contest.state.turn)} to roll."
    return Alert(_awaited(view, caller), text)


def posted(view: ContestView, caller: Caller) -> Reply:
    return post_typed(card(view), audience_of(view.sides[0])).alerting(_alert(view, caller))


def moved_on(view: ContestView, caller: Caller) -> Reply:
    return replace(card(view)).alerting(_alert(view, caller))


def _strongest(best_first: list[Trait]) -> str:
    """Two attributes and an ability, or a Theme."""
    innate = [trait.name for trait in best_first if trait.kind is Kind.ATTRIBUTE]
    learned = [trait.name for trait in best_first if trait.kind in (Kind.ABILITY, Kind.THEME)]
    return " + ".join(innate[:2] + learned[:1]) or "0"


def approach_form(contest_id: int, side: int, character: Character, so_far: Approach) -> Form:
    best = sorted(character.sheet.traits(), key=lambda trait: -trait.value)
    names = listing((trait.name for trait in best), "or")
    boxes = [
        Box("what", "Traits, joined by +", so_far.what or _strongest(best), names, required=True)
    ]
    if any(trait.kind is Kind.THEME for trait in best):
        fits = [Option(f"It fits {fit}", fit, selected=fit == so_far.fit) for fit in Fit]
        boxes.append(Box("fit", "How well does the Theme fit?", options=fits))
    return Form(f"Approach: {character.name}", routes.approach(contest_id, side), boxes)


def checks_card(character: Character) -> Card:
    held = list(lines.check_lines(character.play_state))
    clear = Button("Clear", routes.clear_checks(character.id)) if held else None
    return Card(
        f"**{escape(character.name)}**",
        held or ["No severe checks."],
        rows=[[clear]],
        audience=audience_of(character),
    )
