"""The card of a request, from the asking to the decision."""

from itertools import chain
from typing import NamedTuple

from bot.db.changes import Arrival, Change, Edit, LevelUp, Reveal, Ruling
from bot.services import requests
from bot.services.requests import Asked
from bot.services.seat import Caller
from bot.ui import blocks
from bot.ui.cards import (
    BLUE,
    DANGER,
    GOLD,
    GREEN,
    GREY,
    PRIMARY,
    SUCCESS,
    Button,
    Card,
    Pings,
    Reply,
    discreetly,
    gms,
    post,
    route,
)
from bot.ui.markdown import brief, escape, mention, quoted, small
from bot.ui.router import Click, view
from rules.core.refusal import Refusal
from rules.core.text import signed

# An edit's before/after shows the rest.
MOST_REASONS = 3


class Telling(NamedTuple):
    head: str
    body: list[str]


def subject(change: Change) -> str:
    """In plain text, for lists and pings."""
    match change:
        case Reveal():
            return f"Reveal: {change.theme}"
        case Ruling():
            return f"Ruling: {change.covers}"
        case Edit():
            return f"{'Undo' if change.undoes else 'Edit'}: {change.proposed.name}"
        case Arrival():
            return f"New character: {change.belongings.sheet.name}"
    return "Level-up"


def _reasons(reasons: tuple[str, ...]) -> list[str]:
    return [f"⚖️ {brief(reason, 400)}" for reason in reasons]


def _reveal(asked: Asked, change: Reveal, name: str) -> Telling:
    rating, theme = "" if asked.sheet.npc else f" {signed(change.rating)}", escape(change.theme)
    head = {
        "approved": f"✨ **{name}** is revealed as\n# {theme}{rating}",
        "open": f"🎭 There is more to **{name}** than anyone knew…\n## {theme}{rating}",
        "countered": f"🎭 The GM sees **{name}** another way…\n## {theme}{rating}",
    }.get(asked.request.status, f"**{name}** remains a mystery.\n~~{theme}~~")
    return Telling(head, quoted(change.story))


def _level_up(asked: Asked, change: LevelUp) -> list[str]:
    if asked.request.closed_at:
        return []
    try:
        return list(
            blocks.change_lines(blocks.changes(asked.sheet, requests.applied(change, asked.sheet)))
        )
    except Refusal as refusal:
        return [escape(str(refusal))]


def _telling(asked: Asked) -> Telling:
    change, name = asked.request.change, escape(asked.sheet.name)
    match change:
        case Reveal():
            return _reveal(asked, change, name)
        case Ruling():
            theme, covers = escape(change.theme), escape(change.covers)
            says = "covers" if asked.request.status == "approved" else "might cover"
            return Telling(f"⚖️ **{name}**'s Theme **{theme}** {says}\n## {covers}", [])
        case Edit():
            lines = blocks.change_lines(blocks.changes(change.base, change.proposed))
            what = "An undo" if change.undoes else "An edit"
            return Telling(
                f"### 📝 {what} for {name}", [*_reasons(change.reasons[:MOST_REASONS]), *lines]
            )
        case Arrival():
            sheet = change.belongings.sheet
            deed = {"open": "asks to join", "approved": "joins"}.get(
                asked.request.status, "does not join"
            )
            lines = chain(
                [blocks.unspent(sheet)], quoted(sheet.description), blocks.sheet_lines(sheet)
            )
            head = f"### 🚪 {name} {deed}\n{small(*blocks.about(sheet))}"
            return Telling(head, [*_reasons(change.reasons), *lines])
    return Telling(f"### ⭐ A level-up for {name}", _level_up(asked, change))


def awaited(asked: Asked, caller: Caller) -> Pings:
    """Whoever must act next or, once it is decided, was waiting."""
    return gms(asked.campaign, caller) if asked.request.status == "open" else Pings(asked.players)


def _foot(asked: Asked, caller: Caller) -> str:
    request, change = asked.request, asked.request.change
    first = change.first_wording if isinstance(change, Reveal | Ruling) else ""
    reworded = f"first put as “{escape(first)}”" if first else ""
    if request.status == "open":
        advice = "" if asked.campaign.has_gms else "name a GM with /campaign gm"
        byline = small(f"Asked by {mention(request.user_id)}", advice)
        return f"{awaited(asked, caller)} Your call.\n{byline}"
    if request.status == "countered":
        return f"{awaited(asked, caller)} Will you take it?\n{small(reworded)}"
    if request.status == "void":
        return small("Lapsed, as the character has moved on")
    by = f" by {mention(request.decided_by)}" if request.decided_by else ""
    return small(f"{request.status.title()}{by}", f"for {Pings(asked.players)}", reworded)


def _buttons(asked: Asked) -> list[Button | None]:
    request, change = asked.request, asked.request.change
    withdraw = Button("Withdraw", route("withdraw", request.id))
    if request.status == "open":
        counter = Button("Counter", route("counter_form", request.id), PRIMARY)
        return [
            Button("Approve", route("approve", request.id), SUCCESS),
            counter if isinstance(change, Reveal | Ruling) else None,
            Button("Decline", route("decline", request.id), DANGER),
            withdraw,
        ]
    if request.status == "countered":
        return [Button("Accept", route("accept", request.id), SUCCESS), withdraw]
    if request.status == "approved" and isinstance(change, Reveal) and not change.rolled:
        return [Button("Roll it", route("roll_it", request.id), PRIMARY, "🎲")]
    return []


def card(asked: Asked, caller: Caller) -> Card:
    request = asked.request
    won = GOLD if isinstance(request.change, Reveal) else GREEN
    colours = {"open": asked.sheet.colour, "countered": BLUE, "approved": won}
    return Card(
        *_telling(asked),
        foot=_foot(asked, caller),
        rows=[_buttons(asked)],
        colour=colours.get(request.status, GREY),
        pings=Pings() if request.status == "withdrawn" else awaited(asked, caller).but(caller),
        again=route("request", request.id),
    )


def posted(asked: Asked, caller: Caller) -> Reply:
    return discreetly(card(asked, caller)) if asked.sheet.npc else post(card(asked, caller))


@view
async def request(click: Click, request_id: int) -> Card:
    return card(await requests.show(click.caller, request_id), click.caller)
