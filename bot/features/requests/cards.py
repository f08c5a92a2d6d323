"""The card of a request, from the asking to the decision."""

import dataclasses
from collections.abc import Sequence

from bot.core.audiences import audience_of
from bot.core.caller import Caller
from bot.features.requests.decisions import Decided
from bot.features.requests.kinds import RequestView, Rewordable, change_of
from bot.features.requests.service import Pending
from bot.routes import requests as routes
from bot.ui.cards import (
    BLUE,
    DANGER,
    GREY,
    PRIMARY,
    SUCCESS,
    Alert,
    Button,
    Card,
    Pings,
    Reply,
    gms,
    menu,
    post_typed,
)
from bot.ui.markdown import escape, mention, small
from rules.core.text import listing
from rules.registry import ruleset_of


def _foot(view: RequestView, caller: Caller) -> str:
    request, change = view.request, view.change
    first = change.first_wording if isinstance(change, Rewordable) else ""
    reworded = f"first put as “{escape(first)}”" if first else ""
    players = listing(map(mention, view.players))
    if request.status == "open":
        has_gms = caller.campaign and caller.campaign.has_gms
        advice = "" if has_gms else "name a GM with /campaign gm"
        return f"Your call, GM.\n{small(f'Asked by {mention(request.user_id)}', advice)}"
    if request.status == "countered":
        return f"Will you take it, {players}?\n{small(reworded)}"
    if request.status == "void":
        return small("Lapsed, as the character has moved on")
    by = f" by {mention(request.decided_by)}" if request.decided_by else ""
    return small(f"{request.status.title()}{by}", f"for {players}", reworded)


def _buttons(view: RequestView) -> Sequence[Button | None]:
    request = view.request
    withdraw = Button("Withdraw", routes.withdraw(request.id))
    if request.status == "open":
        counter = Button("Counter", routes.counter_form(request.id), PRIMARY)
        return [
            Button("Approve", routes.approve(request.id), SUCCESS),
            counter if isinstance(view.change, Rewordable) else None,
            Button("Decline", routes.decline(request.id), DANGER),
            withdraw,
        ]
    if request.status == "countered":
        return [Button("Accept", routes.accept(request.id), SUCCESS), withdraw]
    return view.change.next_steps(view) if request.status == "approved" else []


def card(view: RequestView, caller: Caller) -> Card:
    colours = {
        "open": ruleset_of(view.sheet).colour,
        "countered": BLUE,
        "approved": view.change.approved_colour,
    }
    return Card(
        *view.change.text(view),
        foot=_foot(view, caller),
        rows=[_buttons(view)],
        colour=colours.get(view.request.status, GREY),
        audience=view.change.audience(view),
        page_route=routes.request(view.request.id),
    )


def _about(view: RequestView) -> str:
    return f"{escape(view.sheet.name)} · {escape(view.change.subject())}"


def posted(view: RequestView, caller: Caller) -> Reply:
    alert = Alert(gms(caller), f"Your call: {_about(view)}")
    return post_typed(card(view, caller), audience_of(view.sheet)).alerting(alert)


def verdict(decided: Decided) -> Alert | None:
    view = decided.view
    words = {
        "approved": "✨ Approved!",
        "countered": "🎭 The GM has a counter for you.",
        "declined": "Not this time.",
    }.get(view.request.status)
    # The card may be far up the channel by now, so its next step comes along.
    buttons = _buttons(view) if view.request.status == "approved" else ()
    text = "\n".join(filter(None, (f"{words} {_about(view)}", decided.advice)))
    return Alert(Pings(view.players), text, buttons) if words else None


def pending_card(found: Pending, caller: Caller) -> Card:
    if found.shown is None:
        return Card("✅ Nothing is waiting.")
    shown = card(found.shown, caller)
    at = found.requests.index(found.shown.request)
    others = (
        (change_of(other).subject(), routes.pending(other.id))
        for other in (*found.requests[at + 1 :], *found.requests[:at])
    )
    where = f"asked in <#{found.shown.request.channel_id}>"
    return dataclasses.replace(
        shown,
        head=f"{small(f'Request {at + 1} of {len(found.requests)}', where)}\n{shown.head}",
        rows=[*shown.rows, menu("Go to another request…", others)],
        page_route=routes.pending(found.shown.request.id),
    )
