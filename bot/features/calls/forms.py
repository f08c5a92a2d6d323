"""The form in which a player picks an approach, with nothing to type."""

from collections.abc import Iterator
from itertools import batched

from bot.core.seat import digest
from bot.db.records import Call, Character
from bot.routes import calls as routes
from bot.ui.cards import MOST_BOXES, MOST_OPTIONS, Box, Form, Option
from rules.core.rolls import Fit, Kind, Trait
from rules.core.text import signed
from rules.mechanics.themes import Themed

FIT = "fit"
LUCK = "luck"
# Each kind's question, and how many of it one roll adds.
QUESTIONS = {
    Kind.THEME: ("Which Theme?", 1),
    Kind.ATTRIBUTE: ("Which attributes? Up to two", 2),
    Kind.SKILL: ("Which skill?", 1),
    Kind.ABILITY: ("Which abilities?", 3),
    Kind.MOTIVE: ("Does a motive come into it?", 3),
}


def _options(traits: list[Trait], *, picks_best: bool) -> Iterator[Option]:
    for trait in traits:
        key = digest(trait.name)
        covers = f"covers {', '.join(trait.aliases)}" if trait.kind is Kind.THEME else ""
        about = covers if trait.aliases else ""
        is_picked = picks_best and trait is traits[0]
        yield Option(f"{trait.name} {signed(trait.value)}", key, about, is_picked)
        if trait.kind is Kind.MOTIVE:
            yield Option(f"Against {trait.name} {signed(-trait.value)}", -key)


def _boxes(traits: list[Trait]) -> Iterator[tuple[int, Box]]:
    """A long list goes on in further boxes. Each comes with its place in its list."""
    has_only_themes = all(trait.kind in (Kind.THEME, Kind.MOTIVE) for trait in traits)
    for kind, (question, most) in QUESTIONS.items():
        of_kind = [trait for trait in traits if trait.kind is kind]
        options = _options(of_kind, picks_best=has_only_themes and kind is Kind.THEME)
        for place, some in enumerate(batched(options, MOST_OPTIONS, strict=False)):
            key = f"{kind.name.lower()}{place or ''}"
            label = "…or one of these" if place else question
            yield place, Box(key, label, options=some, most=most)


def approach(call: Call, character: Character) -> Form:
    sheet = character.sheet
    found = list(_boxes(sorted(sheet.traits(), key=lambda trait: -trait.value)))
    fits = []
    if isinstance(sheet, Themed) and sheet.weighs_fit and sheet.themes:
        options = [Option(f"It fits {fit}", fit) for fit in Fit]
        advice = "Leave it blank for the campaign's usual fit."
        fits = [Box(FIT, "How well does the Theme fit?", help=advice, options=options)]
    kept = sorted(found, key=lambda each: each[0])[: MOST_BOXES - len(fits)]
    boxes = [box for place, box in found if (place, box) in kept]
    luck = Box(LUCK, "How?", options=[Option("With luck alone", LUCK, selected=True)])
    boxes = [*boxes[:1], *fits, *boxes[1:]] or [luck]
    return Form(f"{character.name}: {call.what}", routes.roll(call.id, character.id), boxes)
