"""The one reply path, for commands, buttons and forms, and for whatever goes wrong in them."""

import logging
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain

import discord
from discord import app_commands

from bot.core.audiences import TABLE
from bot.core.caller import Caller
from bot.db.database import Unavailable
from bot.ui import interactions
from bot.ui.cards import RED, Alert, Card, Download, Elsewhere, Form, Place, Reply, show, whisper
from bot.ui.interactions import NeedsBotUser
from bot.ui.live_cards import FOLLOWERS
from bot.ui.markdown import clip, escape, size
from bot.ui.responder import NETWORK_ERRORS, Expired, Responder, Stage
from rules.core.refusal import Refusal
from rules.core.text import storable

log = logging.getLogger(__name__)

# This one is our own fault, and the user can still be told.
INVALID_MESSAGE = 50035
REFUSAL_SIZE = 900
ECHO_SIZE = 1200


async def respond(interaction: discord.Interaction, work: Awaitable[Reply]) -> None:
    responder = Responder.of(interaction)
    try:
        deferral = responder.defer_if_slow()
        try:
            reply = await work
        finally:
            deferral.cancel()
        await _deliver(responder, _within_audience(responder, reply))
    except Expired:
        log.warning("Interaction %s came too late, and changed nothing.", interaction.id)
    except Exception as error:  # noqa: BLE001 - the user is told, and the host's log has the rest
        await fail(interaction, error)


def _within_audience(responder: Responder, reply: Reply) -> Reply:
    """A secret goes to the caller alone, and only if they may see it."""
    for content in (reply.content, reply.public_followup, reply.private_followup):
        _require_admitted(responder, content)
    if not isinstance(reply.content, Form) and reply.content.audience.is_secret:
        is_new = reply.place in (Place.PUBLIC, Place.PRIVATE)
        reply = reply._replace(place=Place.PRIVATE if is_new else Place.SHOW)
    return reply


def _require_admitted(responder: Responder, content: object) -> None:
    audience = content.audience if isinstance(content, Card | Download) else TABLE
    if audience.is_secret and not (responder.caller and audience.admits(responder.caller)):
        raise RuntimeError("A service let a secret through to someone outside its audience")


async def _deliver(responder: Responder, reply: Reply) -> None:
    """Whatever the reply reports is saved already, so a failure to deliver it undoes nothing.

    Each part goes on its own: one that is lost takes no other with it, and overwrites nothing.
    """
    with _logging_failure(responder):
        await _answer(responder, reply)
    if responder.stage is Stage.ANSWERED:
        await _follow_up(responder, reply)
    if not (caller := responder.caller):
        return
    # These need no token, and so go even if the answer was too late.
    for elsewhere in reply.elsewhere:
        with _logging_failure(responder):
            await _reach(responder, caller, elsewhere)
    for follower in FOLLOWERS if caller.happened else ():
        with _logging_failure(responder), suppress(Unavailable, Refusal):
            for found in filter(None, await follower(caller)):
                if found.message_id not in responder.shown:
                    await _reach(responder, caller, found)


async def _follow_up(responder: Responder, reply: Reply) -> None:
    # If a follow-up is lost, the card before it must not be taken for it.
    last_is_shown = not reply.public_followup
    if card := reply.public_followup:
        with _logging_failure(responder):
            await _send(responder, card, private=card.audience.is_secret)
            last_is_shown = True
    for content in filter(None, chain(reply.more_downloads, [reply.private_followup])):
        _require_admitted(responder, content)
        with _logging_failure(responder):
            await _send(responder, content, private=True)
    if not (caller := responder.caller):
        return
    if responder.shown and last_is_shown:
        await caller.note_message(responder.shown[-1])
    if alert := _for_others(reply.alert, caller):
        with _logging_failure(responder):
            await responder.alert(alert)


def _for_others(alert: Alert | None, caller: Caller) -> Alert | None:
    return alert._replace(pings=pings) if alert and (pings := alert.pings.but(caller)) else None


async def _reach(responder: Responder, caller: Caller, elsewhere: Elsewhere) -> None:
    if any(card and card.audience.is_secret for card in (elsewhere.card, elsewhere.new_card)):
        raise RuntimeError("A secret card was meant for a channel")
    try:
        await responder.reach(elsewhere._replace(alert=_for_others(elsewhere.alert, caller)))
    except (discord.HTTPException, *NETWORK_ERRORS) as error:
        log.debug("Channel %s is out of reach: %r", elsewhere.channel_id, error)
        if elsewhere.on_failure:
            await _send(responder, elsewhere.on_failure, private=True)
    else:
        if elsewhere.on_success:
            with suppress(Unavailable, Refusal):
                await elsewhere.on_success(caller)


@contextmanager
def _logging_failure(responder: Responder) -> Iterator[None]:
    try:
        yield
    except (discord.HTTPException, Expired, *NETWORK_ERRORS) as error:
        if isinstance(error, discord.HTTPException) and error.code == INVALID_MESSAGE:
            raise
        log.warning("An answer to interaction %s was lost: %r", responder.interaction.id, error)


async def _answer(responder: Responder, reply: Reply) -> None:
    interaction = responder.interaction
    content = reply.content
    if isinstance(content, Form):
        if not await responder.open(content):
            late = whisper(Card(notice("That took too long to open a form. Try it again.")))
            await _answer(responder, show(content.instead) if content.instead else late)
    elif isinstance(content, Card) and _replaces(interaction, reply.place):
        await responder.replace(content)
        if interaction.message and not interactions.is_private(interaction):
            responder.shown.append(interaction.message.id)
    else:
        if isinstance(content, Download) and len(content.data) > interaction.filesize_limit:
            most = interaction.filesize_limit / 2**20
            raise Refusal(f"That file is larger than the {most:.0f} MiB that Discord takes here.")
        if interactions.payload(interaction).get("values"):
            await responder.renew_picker()
        await _send(responder, content, private=reply.place is not Place.PUBLIC)


async def _send(responder: Responder, content: Card | Download, *, private: bool) -> None:
    message_id = await responder.send(content, private=private)
    if message_id and not private:
        responder.shown.append(message_id)


def _replaces(interaction: discord.Interaction, place: Place) -> bool:
    if place is Place.SHOW:
        return interactions.is_private(interaction)
    return place is Place.REPLACE and interaction.message is not None


async def drawn_after_commit(drawing: Awaitable[Card]) -> Card:
    """If the card cannot be drawn, nobody may be told that nothing changed."""
    try:
        return await drawing
    except Unavailable, Refusal:
        return Card("✅ Done.")


def notice(refusal: object) -> str:
    return f"⚠️ {escape(clip(storable(str(refusal)), REFUSAL_SIZE))}"


async def fail(interaction: discord.Interaction, error: BaseException) -> None:
    """Always in a new private message, so that it never overwrites a good one."""
    if isinstance(error, NeedsBotUser):
        link = discord.utils.oauth_url(
            interaction.application_id, permissions=discord.Permissions()
        )
        text = f"{notice(error)} Someone with Manage Server can [add it](<{link}>)."
    elif isinstance(error, Refusal):
        text = notice(error)
    elif isinstance(error, Unavailable):
        log.error("The database is unavailable: %s", error)
        text = notice("The database is busy or full, so nothing changed. Try again in a moment.")
    elif isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        text = notice("That command has changed. Restart Discord to get the new one.")
    else:
        log.error("Interaction %s failed.", interaction.id, exc_info=error)
        text = notice(
            "Something went wrong in the bot. Check the sheet before you try again, and give the "
            f"bot's host this reference: {interaction.id}."
        )
    note = with_what_was_typed(text, interactions.typed(interaction))
    await _deliver(Responder.of(interaction), whisper(note))


def with_what_was_typed(text: str, typed: str) -> Card | Download:
    typed = storable(typed)
    if size(typed) > ECHO_SIZE or "```" in typed:
        return Download(f"{text}\n-# What you typed is in this file.", "typed.txt", typed.encode())
    return Card(text, [f"-# You typed\n```\n{typed}\n```" if typed else None], colour=RED)
