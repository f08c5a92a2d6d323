"""The one reply path, for commands, buttons and forms, and for whatever goes wrong in them."""

import dataclasses
import logging
from collections.abc import Awaitable
from io import BytesIO

import discord
from discord import app_commands

from bot.db.database import Unavailable
from bot.ui import interactions, render
from bot.ui.cards import RED, Card, Download, Form, Place, Reply, whisper
from bot.ui.markdown import clip, escape, size
from rules.core.refusal import Refusal
from rules.core.text import storable

log = logging.getLogger(__name__)

# This one is our own fault, and the user can still be told.
INVALID_MESSAGE = 50035
REFUSAL_SIZE, ECHO_SIZE = 900, 1200


async def respond(interaction: discord.Interaction, work: Awaitable[Reply]) -> None:
    try:
        await _send(interaction, await work)
    except Exception as error:  # noqa: BLE001 - the user is told, and the host's log has the rest
        await fail(interaction, error)


async def _send(interaction: discord.Interaction, reply: Reply) -> None:
    """Whatever the reply reports is saved already, so a failure to deliver it undoes nothing."""
    is_answered = False
    try:
        await _answer(interaction, reply)
        is_answered = True
        for card, private in ((reply.then, False), (reply.aside, True)):
            if card:
                # Discord's docs say that a follow-up with components carries no files.
                view = render.layout(dataclasses.replace(card, portrait=None))
                await interaction.followup.send(
                    view=view, ephemeral=private, allowed_mentions=render.mentions(card)
                )
    except discord.HTTPException as error:
        if error.code == INVALID_MESSAGE and not is_answered:
            raise
        log.warning("Discord refused the answer to interaction %s: %s", interaction.id, error)


async def _answer(interaction: discord.Interaction, reply: Reply) -> None:
    content, response = reply.content, interaction.response
    if isinstance(content, Form):
        await response.send_modal(render.modal(content))
    elif isinstance(content, Download):
        if len(content.data) > interaction.filesize_limit:
            raise Refusal("That is too large for Discord. Take it by server, or by /char export.")
        file = discord.File(BytesIO(content.data), content.filename)
        if response.is_done():
            await interaction.edit_original_response(content=content.text, attachments=[file])
        else:
            await response.send_message(content.text, file=file, ephemeral=True)
    elif response.is_done():
        await interaction.edit_original_response(
            view=render.layout(content), attachments=render.files(content)
        )
    elif _replaces(interaction, reply.place):
        await response.edit_message(view=render.layout(content), attachments=render.files(content))
    else:
        await response.send_message(
            view=render.layout(content),
            files=render.files(content) or discord.utils.MISSING,
            ephemeral=not reply.is_public,
            allowed_mentions=render.mentions(content),
        )


def _replaces(interaction: discord.Interaction, place: Place) -> bool:
    if place is Place.SHOW:
        return interactions.is_private(interaction)
    return place is Place.REPLACE and interaction.message is not None


async def defer(interaction: discord.Interaction) -> None:
    """Before slow work. Privately, since a refusal would inherit a public deferral."""
    await interaction.response.defer(ephemeral=True, thinking=True)


async def afterwards(drawing: Awaitable[Card]) -> Card:
    """A card drawn after a commit. If it cannot be, nobody may be told that nothing changed."""
    try:
        return await drawing
    except (Unavailable, Refusal):
        return Card("✅ Done.")


def notice(refusal: object) -> str:
    return f"⚠️ {escape(clip(storable(str(refusal)), REFUSAL_SIZE))}"


async def fail(interaction: discord.Interaction, error: BaseException) -> None:
    if isinstance(error, Refusal):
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
    await _send(interaction, whisper(with_what_was_typed(text, interactions.typed(interaction))))


def with_what_was_typed(text: str, typed: str) -> Card | Download:
    typed = storable(typed)
    if size(typed) > ECHO_SIZE or "```" in typed:
        return Download(f"{text}\n-# What you typed is in this file.", "typed.txt", typed.encode())
    return Card(text, [f"-# You typed\n```\n{typed}\n```" if typed else None], colour=RED)
