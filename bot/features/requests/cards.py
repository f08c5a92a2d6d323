"""The card of a request, from the asking to the decision."""

import dataclasses
from collections.abc import Mapping, Sequence

from bot.core.audiences import audience_of, caller_alone
from bot.core.caller import Caller
from bot.db.records import DAY, Request
from bot.features.requests.kinds import RequestView, Rewordable, change_of
from bot.features.requests.service import Pending
from bot.routes import requests as routes
from bot.ui.cards import (
    BLUE,
    DANGER,
    GOLD,
    GREY,
    PRIMARY,
    SUCCESS,
    Alert,
    Button,
    Card,
    Pings,
    Reply,
    announce,
    gms,
    menu,
    post_typed,
    whisper,
)
from bot.ui.markdown import ago, clip, escape, link, mention, small
from rules.core.text import listing, plural
from rules.registry import ruleset_of


def _foot(view: RequestView, caller: Caller) -> str:
    request, change = view.request, view.change
    first = change.earlier_wording(view) if isinstance(change, Rewordable) else ""
    reworded = f"first put as “{escape(first)}”" if first else ""
    # A secret may have outlived its player's hold on the character.
    players = listing(map(mention, change.audience(view).players or view.players))
    if request.status == "open":
        has_gms = caller.campaign and caller.campaign.has_gms
        advice = "" if has_gms else "name a GM with /campaign gm"
        return f"Your call, GM.\n{small(f'Asked by {mention(request.user_id)}', advice)}"
    if request.status == "sealed":
        return small(
            "Sealed: only its player and the GMs know", "its slot looks undetermined", reworded
        )
    if request.status in ("countered", "offered"):
        return (
            f"Will you take it, {players}?\n{small(reworded)}"
            if reworded
            else f"Will you take it, {players}?"
        )
    if request.status == "void":
        return small("Lapsed, as the character has moved on")
    by = f" by {mention(request.decided_by)}" if request.decided_by else ""
    why = f"“{escape(request.why_declined)}”\n" if request.why_declined else ""
    return why + small(f"{request.status.title()}{by}", f"for {players}", reworded)


def _buttons(view: RequestView) -> Sequence[Button | None]:
    request = view.request
    withdraw = Button("Withdraw", routes.withdraw(request.id))
    if request.status == "open":
        counter = Button("Counter", routes.counter_form(request.id), PRIMARY)
        partly = Button("Partly", routes.approve_partly(request.id), SUCCESS)
        return [
            Button("Approve", routes.approve(request.id), SUCCESS),
            partly if view.change.in_part(view) else None,
            counter if isinstance(view.change, Rewordable) else None,
            Button("Decline", routes.decline(request.id), DANGER),
            withdraw,
        ]
    if request.status == "countered":
        return [Button("Accept", routes.accept(request.id), SUCCESS), withdraw]
    if request.status == "offered":
        return [
            Button("Accept", routes.accept(request.id, is_offer=True), SUCCESS),
            Button("Reword", routes.reword_form(request.id), PRIMARY),
            withdraw._replace(label="Decline", style=DANGER),
        ]
    if request.status == "sealed":
        return [
            Button("Unveil", routes.unveil(request.id), PRIMARY, "✨"),
            withdraw._replace(label="Give it up", route=routes.give_up(request.id)),
        ]
    if request.status == "declined" and not request.why_declined:
        return [Button("Say why", routes.why_form(request.id))]
    return view.change.next_steps(view) if request.status == "approved" else []


def card(view: RequestView, caller: Caller) -> Card:
    colours = {
        "open": ruleset_of(view.sheet).colour,
        "countered": BLUE,
        "offered": BLUE,
        "sealed": GOLD,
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


def alert(view: RequestView, caller: Caller, advice: str = "") -> Alert | None:
    """For whoever must act next or, once it is decided, was waiting."""
    request = view.request
    pings = gms(caller) if request.status == "open" else Pings(view.players)
    # A secret has no card on the table to show its player that a GM withdrew it.
    is_unseen = view.is_secret and request.decided_by not in view.players
    if request.status == "void" or (request.status == "withdrawn" and not is_unseen):
        return None
    if view.is_secret:
        # Not what it is, nor how it went.
        text = (
            "🤫 The GM is wanted." if request.status == "open" else "🤫 The GM has a word for you."
        )
        return Alert(pings, text, [Button("Open", routes.request(request.id), PRIMARY)])
    words = {
        "open": "Your call:",
        "offered": "🎭 The GM has an offer for you.",
        "countered": "🎭 The GM has a counter for you.",
        "approved": "✨ Approved!",
    }.get(request.status, "Not this time.")
    why = f"“{escape(request.why_declined)}”" if request.why_declined else advice
    # The card may be far up the channel by now, so its next step comes along.
    buttons = _buttons(view) if request.status == "approved" else ()
    return Alert(pings, f"{words} {_about(view)}\n{why}".strip(), buttons)


def posted(view: RequestView, caller: Caller) -> Reply:
    drawn = card(view, caller)
    reply = whisper(drawn) if view.is_secret else post_typed(drawn, audience_of(view.sheet))
    return reply.alerting(alert(view, caller))


def unveiled(view: RequestView, caller: Caller) -> Reply:
    return announce(card(view, caller), Card("✨ Unveiled.", colour=GOLD))


def where_asked(view: RequestView, caller: Caller) -> str:
    request = view.request
    place = link("where it was asked", caller.guild_id, request.channel_id, request.message_id)
    return f"{place}, in <#{request.channel_id}>"


def pending_card(found: Pending, caller: Caller) -> Card:
    if (view := found.shown) is None:
        return Card("✅ Nothing is waiting.")
    shown = card(view, caller)
    at = found.requests.index(view.request)
    others = (
        (_label(other, found.names, caller), routes.pending(other.id))
        for other in (*found.requests[at + 1 :], *found.requests[:at])
    )
    place = f"Request {at + 1} of {len(found.requests)}"
    about = small(place, ago(view.request.created_at), where_asked(view, caller))
    seen = Button("Got it", routes.got_it(view.request.id)) if view.request.closed_at else None
    return dataclasses.replace(
        shown,
        head=f"{about}\n{shown.head}",
        rows=[*shown.rows, [seen], menu("Go to another request…", others)],
        audience=caller_alone(caller),
        page_route=routes.pending(view.request.id),
    )


def _label(request: Request, names: Mapping[int, str], caller: Caller) -> str:
    change = change_of(request)
    newcomer = change.newcomer()
    whose = newcomer.name if newcomer else names.get(request.character_id or 0)
    asker = caller.campaign.member_names.get(request.user_id) if caller.campaign else None
    days = (caller.now - request.created_at) // DAY
    age = plural(days, "day") if days else "today"
    parts = (clip(change.subject(), 40), clip(whose or "", 20), clip(asker or "", 20), age)
    return " · ".join(filter(None, parts))
