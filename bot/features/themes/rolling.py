"""Rolling a Theme that has just been revealed."""

from bot.core import roster
from bot.core.seat import Outdated, Seat, writes
from bot.db import stores
from bot.features.contests import service as contests
from bot.features.contests.service import ContestView
from bot.features.requests import service as requests
from bot.features.rolls import service as rolls
from bot.features.rolls.service import Rolled
from bot.features.themes.reveal import Reveal
from rules.core.rolls import Expression, Formula
from rules.core.text import same_name


@writes
async def roll_revealed(seat: Seat, request_id: int) -> Rolled | ContestView:
    """Roll a Theme that has just been revealed: in the character's contest, if there is one."""
    request, character, _ = await requests.find(seat, request_id)
    if not (character and isinstance(request.change, Reveal) and request.status == "approved"):
        raise Outdated("That Theme has not been approved.")
    character = await roster.playing(seat, character.id)
    traits = {trait.name: trait for trait in character.sheet.traits()}
    if request.change.rolled or not (name := same_name(request.change.theme, traits)):
        raise Outdated("That has been rolled, or has left the sheet. Use /roll for another.")
    await stores.requests.change(seat.tx, request, change=request.change.replace(rolled=True))
    formula = Formula.of(traits[name])
    return await contests.press_on(seat, character, formula) or rolls.throw(
        seat, character, Expression(formula)
    )
