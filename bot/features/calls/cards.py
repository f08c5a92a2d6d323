"""A call, with each result as it joins, and the roll that a new Theme makes."""

import dataclasses
from collections.abc import Iterator

from bot.core.audiences import GMS, TABLE, audience_of
from bot.core.caller import Caller
from bot.db.records import Attempt, Call, Character
from bot.features.calls.second_chance import ThemeRolled
from bot.features.calls.service import CallView
from bot.features.characters.reveal_buttons import ideas_button, reveal_button
from bot.features.rolls import cards as roll_cards
from bot.routes import calls as routes
from bot.routes import themes as theme_routes
from bot.ui.cards import (
    BLUE,
    GOLD,
    GREY,
    PRIMARY,
    Alert,
    Button,
    Card,
    Pings,
    Reply,
    Style,
    gms,
    post,
    post_typed,
    redrawn,
    replace,
)
from bot.ui.markdown import brief, escape, small
from rules.core.text import listing, numeral
from rules.mechanics.calls import Opposition
from rules.mechanics.themes import Themed

MOST_PINGED = 40
MOST_FACES = 6


def against(opposition: Opposition) -> str:
    """In plain text, and fit for the table."""
    number = "" if opposition.value is None or opposition.secret else numeral(opposition.value)
    if opposition.word and opposition.value is None:
        return opposition.label
    return f"against {opposition.label or number}" if opposition.label or number else ""


def _result(character: Character, attempt: Attempt, opposition: Opposition) -> Iterator[str]:
    showing = attempt.showing
    icon = {True: "✅", False: "❌", None: "🎲"}[showing.succeeded]
    total = "" if showing.total is None else numeral(showing.total)
    yield " · ".join(filter(None, (f"{icon} **{escape(character.name)}**", total, showing.outcome)))
    faces = ", ".join(map(numeral, showing.faces[:MOST_FACES]))
    differs = showing.against is not None and showing.against != opposition.value
    yield small(
        brief(", ".join(showing.traits), 200) or "No trait",
        f"🎲 {faces}" if faces else "",
        f"against {numeral(showing.against or 0)}" if differs else "",
    )
    if attempt.taken_back:
        yield small(f"✨ A reveal took back ~~{escape(attempt.taken_back.outcome)}~~")


def _head(call: Call) -> str:
    if call.by_gm:
        about = small("The GM calls for a roll", escape(against(call.opposition)))
        return f"## {escape(call.what)}\n{about}"
    return small("This roll was made again", escape(call.what), escape(against(call.opposition)))


def _names(characters: list[Character]) -> str:
    return listing(escape(each.name) for each in characters)


def _foot(view: CallView) -> Iterator[str]:
    if view.hopeful:
        yield f"Is there more to {_names(view.hopeful)} than anyone knew? {roll_cards.TAKES_BACK}"
    if view.waiting:
        yield f"Waiting for {_names(view.waiting)}"


def card(view: CallView) -> Card:
    call = view.call
    sheets = (each.sheet for each in view.waiting)
    has_themes = any(isinstance(sheet, Themed) and sheet.themes for sheet in sheets)
    rolling = [
        Button("Roll", routes.roll_form(call.id), PRIMARY, "🎲") if view.waiting else None,
        Button("Apply a Theme", theme_routes.ruling_form(call.id)) if has_themes else None,
    ]
    reveal = reveal_button(theme_routes.reveal_for_call(call.id, False))
    revealing = [
        # Until someone has failed, Roll is the one thing to press.
        reveal if view.hopeful else reveal._replace(style=Style.PLAIN),
        ideas_button(theme_routes.reveal_for_call(call.id, True)),
    ]
    return Card(
        _head(call),
        (line for each in view.attempts for line in _result(*each, call.opposition)),
        foot="\n".join(_foot(view)),
        rows=[rolling, revealing if view.offers_reveal else None],
        colour=BLUE if view.waiting or view.offers_reveal else GREY,
        page_route=routes.call(call.id),
    )


def posted(view: CallView) -> Reply:
    players = [each.owner_id for each in view.waiting[:MOST_PINGED] if each.owner_id]
    alert = Alert(Pings(tuple(players)), f"🎲 The GM calls for a roll: {escape(view.call.what)}")
    return post_typed(card(view), GMS if view.typed_secret else TABLE).alerting(alert)


def answered(view: CallView, caller: Caller) -> Reply:
    alert = Alert(gms(caller), f"🎲 Everyone has rolled: {escape(view.call.what)}")
    return replace(card(view)).alerting(None if view.waiting else alert)


def _first_showing(done: ThemeRolled) -> Reply:
    assert done.rolled
    if not (failure := done.attempt.taken_back):
        return roll_cards.result(done.rolled)
    drawn = roll_cards.card(done.rolled)
    head = f"✨ **A second chance.** ~~{escape(failure.outcome)}~~ is taken back.\n{drawn.head}"
    colour = GOLD if done.attempt.showing.succeeded else drawn.colour
    return post(dataclasses.replace(drawn, head=head, colour=colour))


def _later_showing(done: ThemeRolled) -> Reply:
    """For the table too, if the first answer never reached it."""
    result = _result(done.character, done.attempt, Opposition())
    drawn = Card(small("That has been rolled"), result, audience=audience_of(done.character))
    return post(drawn, private=done.attempt.message_id is not None)


def theme_rolled(done: ThemeRolled) -> Reply:
    call = done.view.call
    reply = _first_showing(done) if done.rolled else _later_showing(done)
    return reply.and_elsewhere(redrawn(call.channel_id, call.message_id, card(done.view)))
