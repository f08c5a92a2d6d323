"""The form in which a side chooses its approach."""

from bot.db.records import Character
from bot.routes.route import CustomId
from bot.ui.cards import Box, Form, Option
from rules.core.rolls import Fit, Kind, Trait
from rules.core.text import listing
from rules.mechanics.contests import Approach


def _strongest(best_first: list[Trait]) -> str:
    """Two attributes and an ability, or a Theme."""
    innate = [trait.name for trait in best_first if trait.kind is Kind.ATTRIBUTE]
    learned = [trait.name for trait in best_first if trait.kind in (Kind.ABILITY, Kind.THEME)]
    return " + ".join(innate[:2] + learned[:1]) or "0"


def approach(route: CustomId, character: Character, so_far: Approach) -> Form:
    best = sorted(character.sheet.traits(), key=lambda trait: -trait.value)
    names = listing((trait.name for trait in best), "or")
    boxes = [
        Box("what", "Traits, joined by +", so_far.what or _strongest(best), names, required=True)
    ]
    if any(trait.kind is Kind.THEME for trait in best):
        fits = [Option(f"It fits {fit}", fit, selected=fit == so_far.fit) for fit in Fit]
        boxes.append(Box("fit", "How well does the Theme fit?", options=fits))
    return Form(f"Approach: {character.name}", route, boxes)
