"""A full contest, on one card from the challenge to the end."""

from collections.abc import Iterator

from bot.db.records import Character
from bot.services import contests
from bot.services.contests import Bout
from bot.services.seat import Caller
from bot.ui import blocks
from bot.ui.cards import (
    DANGER,
    GOLD,
    GREY,
    PRIMARY,
    RULE,
    SUCCESS,
    Box,
    Button,
    Card,
    Form,
    Option,
    Pings,
    Reply,
    discreetly,
    gms,
    open_form,
    post,
    replace,
    route,
)
from bot.ui.markdown import brief, escape, small
from bot.ui.rolls import chance
from bot.ui.router import Click, action, view
from rules.core.rolls import Fit, Kind, Trait
from rules.core.text import listing, numeral, plural, signed
from rules.mechanics.contests import Exchange

MOST_MARKS = 12


def _name(bout: Bout, side: int) -> str:
    character = bout.sides[side]
    return escape(character.name) if character else "Opposition"


def _is_secret(bout: Bout) -> bool:
    """A die, a total or the odds would each give an NPC's modifier away."""
    return any(character and character.sheet.npc for character in bout.sides)


def _side_lines(bout: Bout, n: int) -> Iterator[str]:
    side, character = bout.contest.state.sides[n], bout.sides[n]
    is_open = side.approach.label and not (character and character.sheet.npc)
    yield f"**{_name(bout, n)}** {signed(side.approach.modifier) if is_open else ''}".rstrip()
    if is_open and character:
        yield f"-# {brief(side.approach.label, 250)}"
    if bout.contest.status in ("open", "over"):
        marks = "🟥" * min(side.checks, MOST_MARKS)
        yield f"{marks} {plural(side.checks, 'check')}" if marks else "⬜ no checks"


def _exchange_line(bout: Bout, exchange: Exchange) -> str:
    total = numeral(exchange.total)
    numbers = "" if _is_secret(bout) else f"die {exchange.die}, total {total}"
    given = f"{plural(exchange.checks, 'check')} to {_name(bout, exchange.hurt)}"
    return f"🎲 {_name(bout, exchange.roller)}: **{exchange.outcome}**\n{small(numbers, given)}"


def _lines(bout: Bout) -> Iterator[str]:
    state = bout.contest.state
    yield from (*_side_lines(bout, 0), "", *_side_lines(bout, 1))
    if state.latest:
        yield RULE
        yield from (_exchange_line(bout, exchange) for exchange in state.latest)


def _awaited(bout: Bout, caller: Caller) -> Pings:
    contest = bout.contest
    up = bout.sides[1 if contest.status == "challenged" else contest.state.turn]
    if up is None or contest.status in ("over", "declined"):
        return Pings()
    return Pings((up.owner_id,)) if up.owner_id else gms(bout.campaign, caller)


def _ending(bout: Bout, loser: int) -> Iterator[str]:
    state = bout.contest.state
    yield f"## 🏆 {_name(bout, 1 - loser)} wins"
    yield f"{_name(bout, loser)} {'concedes' if state.conceded else 'cannot reach 7 any more'}."
    for n, side in enumerate(state.sides):
        if bout.sides[n] and side.severe_checks:
            yield f"💢 {_name(bout, n)} keeps **{plural(side.severe_checks, 'severe check')}**."


def _foot(bout: Bout, caller: Caller) -> str:
    contest, state = bout.contest, bout.contest.state
    if state.loser is not None:
        return "\n".join(_ending(bout, state.loser))
    if contest.status == "declined":
        return small("Called off.")
    if contest.status == "challenged":
        return f"{_awaited(bout, caller)} Does {_name(bout, 1)} accept?"
    odds = None if _is_secret(bout) else state.check(state.turn, bout.conditions[state.turn]).odds()
    turn = f"**{_name(bout, state.turn)}** to roll {_awaited(bout, caller)}"
    return turn if odds is None else f"{turn}\n{small(chance(odds))}"


def _buttons(bout: Bout) -> list[Button]:
    contest = bout.contest
    if contest.status == "challenged":
        return [
            Button("Accept", route("approach_form", contest.id), SUCCESS),
            Button("Decline", route("call_off", contest.id), DANGER),
        ]
    playing = [
        Button("Roll", route("contest_roll", contest.id, contest.rolls), PRIMARY, "🎲"),
        Button("Change approach", route("approach_form", contest.id)),
        Button("Concede", route("concede", contest.id), DANGER),
    ]
    return playing if contest.status == "open" else []


def card(bout: Bout, caller: Caller) -> Card:
    contest = bout.contest
    return Card(
        f"### ⚔️ A full contest\n{small(f'Effect {contest.state.effect}')}",
        _lines(bout),
        foot=_foot(bout, caller),
        rows=[_buttons(bout)],
        colour={"over": GOLD, "declined": GREY}.get(contest.status, bout.sides[0].sheet.colour),
        pings=_awaited(bout, caller).but(caller),
    )


def posted(bout: Bout, caller: Caller) -> Reply:
    return discreetly(card(bout, caller)) if bout.sides[0].sheet.npc else post(card(bout, caller))


def _moved_on(bout: Bout, caller: Caller) -> Reply:
    drawn = card(bout, caller)
    call = f"{drawn.pings} 🎲 **{_name(bout, bout.contest.state.turn)}** to roll."
    return replace(
        drawn, then=Card(call, colour=drawn.colour, pings=drawn.pings) if drawn.pings else None
    )


def _strongest(best_first: list[Trait]) -> str:
    """Two attributes and an ability, or a Theme."""
    innate = [trait.name for trait in best_first if trait.kind is Kind.ATTRIBUTE]
    learned = [trait.name for trait in best_first if trait.kind in (Kind.ABILITY, Kind.THEME)]
    return " + ".join(innate[:2] + learned[:1]) or "0"


def checks_card(character: Character) -> Card:
    lines = list(blocks.check_lines(character.condition))
    clear = Button("Clear", route("clear_checks", character.id)) if lines else None
    return Card(f"**{escape(character.name)}**", lines or ["No severe checks."], rows=[[clear]])


@action()
async def clear_checks(click: Click, character_id: int) -> Reply:
    return replace(checks_card(await contests.set_checks(click.caller, character_id, 0, None)))


@view
async def contest(click: Click, contest_id: int) -> Card:
    return card(await contests.show(click.caller, contest_id), click.caller)


@action(redraw="contest")
async def contest_roll(click: Click, contest_id: int, rolls_seen: int) -> Reply:
    return _moved_on(await contests.roll(click.caller, contest_id, rolls_seen), click.caller)


@action(redraw="contest")
async def approach_form(click: Click, contest_id: int) -> Reply:
    side, character, so_far = await contests.chooser(click.caller, contest_id)
    best = sorted(character.sheet.traits(), key=lambda trait: -trait.value)
    names = listing((trait.name for trait in best), "or")
    boxes = [
        Box("what", "Traits, joined by +", so_far.what or _strongest(best), names, required=True)
    ]
    if any(trait.kind is Kind.THEME for trait in best):
        fits = [Option(f"It fits {fit}", fit, chosen=fit == so_far.fit) for fit in Fit]
        boxes.append(Box("fit", "How well does the Theme fit?", options=fits))
    return open_form(
        Form(f"Approach: {character.name}", route("approach", contest_id, side), boxes)
    )


@action(redraw="contest")
async def approach(click: Click, contest_id: int, side: int) -> Reply:
    fit = next((fit for fit in Fit if fit == click.field("fit")), None)
    bout = await contests.choose_approach(click.caller, contest_id, side, click.field("what"), fit)
    is_accepting = side == 1 and not bout.contest.rolls
    return _moved_on(bout, click.caller) if is_accepting else replace(card(bout, click.caller))


@action(redraw="contest")
async def concede(click: Click, contest_id: int) -> Reply:
    return replace(card(await contests.concede(click.caller, contest_id), click.caller))


@action(redraw="contest")
async def call_off(click: Click, contest_id: int) -> Reply:
    return replace(card(await contests.call_off(click.caller, contest_id), click.caller))
