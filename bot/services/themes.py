"""Revealing a Theme, and asking what one covers."""

from bot.db.changes import Reveal, Ruling
from bot.db.records import Character
from bot.services import requests, revisions, roster
from bot.services.requests import Asked
from bot.services.roster import Who
from bot.services.seat import Seat, reads, writes
from rules.core.refusal import Refusal
from rules.core.text import listing, prose, quote, required, same_name
from rules.mechanics.themes import Themed, theme_name


def _themed(character: Character) -> Themed:
    return roster.capable(character, Themed, "Themes")  # type: ignore[type-abstract]


def rated(sheet: Themed, held: list[Reveal], theme: str, rating: int | None) -> int:
    """The rating that a Theme would have, after the reveals that are waiting ahead of it."""
    # First on its own, so that a refusal names the real cause.
    sheet.reveal(theme, rating)
    themes = [reveal.theme for reveal in held]
    if same_name(theme, themes):
        raise Refusal(f"{quote(theme)} is already waiting for the GM. See /pending.")
    rest, _ = requests.holding(sheet, held)
    assert isinstance(rest, Themed)
    try:
        return rest.reveal(theme, rating).rating(theme)
    except Refusal as refusal:
        raise Refusal(
            f"What {sheet.name} has left is held for {listing(map(quote, themes))}. "
            "Wait for the GM, or withdraw it in /pending."
        ) from refusal


@writes
async def reveal(seat: Seat, who: Who, theme: str, story: str, rating: int | None) -> Asked:
    character = await roster.playing(seat, who)
    sheet = _themed(character)
    theme, rating = (theme_name(theme), rating) if rating else sheet.with_rating(theme)
    held = requests.reveals(await requests.waiting(seat, character))
    change = Reveal(
        theme=theme,
        rating=rated(sheet, held, theme, rating),
        story=prose(story, "The story"),
    )
    return await requests.ask(seat, await revisions.season(seat, character), change)


@writes
async def apply(seat: Seat, who: Who, theme: str, to: str) -> Asked:
    character = await roster.playing(seat, who)
    sheet = _themed(character)
    change = Ruling(theme=sheet.held(theme), covers=required(to, "What it covers"))
    requests.require_possible(change, sheet)
    return await requests.ask(seat, await revisions.season(seat, character), change)


@reads
async def sheet_of(seat: Seat, who: Who) -> Themed:
    return _themed(await roster.playing(seat, who))
