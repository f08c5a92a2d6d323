"""Holding what a file says to the limits and the rules that play itself keeps."""

from base64 import b64decode
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import astuple

from pydantic import ValidationError

from bot.db.kinds import Kinded
from bot.features.characters.arrivals import Arrival
from bot.features.requests.kinds import RequestView, Rewordable
from rules.core.library import Library
from rules.core.play_state import PlayState
from rules.core.refusal import Refusal
from rules.core.settings import Step
from rules.core.sheet import Sheet
from rules.core.text import ENTRY_LENGTH, PROSE_LENGTH, listing, quote
from rules.core.values import LARGEST, Json, explain
from rules.registry import RULESETS

# The longest text in an event or a request, by field, where that is not PROSE_LENGTH.
LENGTHS = dict.fromkeys(("theme", "covers", "title", "first_wording", "ability"), ENTRY_LENGTH)
LENGTHS["reasons"] = 20 * PROSE_LENGTH
LARGEST_AMOUNT = 2**31 - 1
MOST_ITEMS = 1000
DEEPEST = 5


def _require_ruleset(rules: str) -> None:
    if rules not in RULESETS:
        raise Refusal(f"{quote(rules)} is no ruleset here. Use {listing(RULESETS, 'or')}.")


def banned(rulesets: tuple[str, ...]) -> None:
    for rules in rulesets:
        _require_ruleset(rules)
    if set(rulesets) == set(RULESETS):
        raise Refusal("not_played: Allow at least one ruleset.")


def settings(overrides: Mapping[str, Json]) -> None:
    for rules, chosen in overrides.items():
        _require_ruleset(rules)
        ruleset = RULESETS[rules]
        try:
            groups = (ruleset.creation_settings(chosen), ruleset.play_settings.of(chosen))
        except ValidationError as error:
            raise Refusal(f"settings.{rules}.{explain(error)}") from error
        for key in chosen:
            if not any(key in type(group).model_fields for group in groups):
                raise Refusal(f"{ruleset.title} has no setting called {quote(key)}.")


def library(shelves: Library) -> None:
    for ruleset in RULESETS.values():
        if problems := ruleset.library_problems(shelves):
            raise Refusal(problems[0])


def character(sheet: Sheet, play_state: PlayState) -> None:
    if problems := sheet.legal().play_problems(play_state):
        raise Refusal(f"condition: {problems[0]}")


def portrait(text: str) -> bytes:
    # Imported here, so that the bot's own process never loads Pillow.
    from bot.core import pictures

    with suppress(Refusal, ValueError):
        if pictures.portrait(image := b64decode(text, validate=True)) == image:
            return image
    raise Refusal(
        f"A portrait is a whole WebP of at most {pictures.SIDE} pixels a side, in base64."
    )


def within_limits(value: object, name: str, depth: int = 0) -> None:
    """For events and requests, which are made by the bot and so do not check themselves."""
    if depth > DEEPEST:
        raise Refusal(f"{name}: It is nested too deeply.")
    if isinstance(value, Kinded):
        for field, held in value:
            within_limits(held, field, depth + 1)
    elif isinstance(value, tuple):
        if len(value) > MOST_ITEMS:
            raise Refusal(f"{name}: It holds at most {MOST_ITEMS:,} entries.")
        for held in value:
            within_limits(held, name, depth + 1)
    elif isinstance(value, str) and len(value) > (most := LENGTHS.get(name, PROSE_LENGTH)):
        raise Refusal(f"{name}: It can have at most {most:,} characters.")
    elif isinstance(value, int) and abs(value) > LARGEST_AMOUNT:
        raise Refusal(f"{name}: The most it can be is {LARGEST_AMOUNT:,}.")
    elif isinstance(value, Step) and not all(0 <= each <= LARGEST for each in astuple(value)):
        raise Refusal(f"{name}: Each of its amounts is from 0 to {LARGEST}.")


def request(view: RequestView) -> None:
    """It may have been overtaken, as at any table. But it must be one that could have been made."""
    change, status = view.change, view.request.status
    if (change.newcomer() is None) == (view.character is None):
        raise Refusal("character: An arrival names none, and every other request names one.")
    if (status == "sealed" and not change.is_sealed_when_approved()) or (
        status in ("offered", "countered") and not isinstance(change, Rewordable)
    ):
        raise Refusal(f"status: That kind of request cannot be {status}.")
    if isinstance(change, Arrival):
        character(change.character.sheet, change.character.condition)
        if change.character.portrait:
            portrait(change.character.portrait)
    try:
        with suppress(Refusal):
            change.applied(view.sheet)
    except (AssertionError, ValidationError) as error:
        raise Refusal(f"asks: That cannot be asked of {view.sheet.name}.") from error
