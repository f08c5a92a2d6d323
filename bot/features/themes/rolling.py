"""Roll it: a Theme that has just been revealed, or ruled on."""

from typing import NamedTuple

from bot.core import roster
from bot.core.seat import Outdated, Seat, writes
from bot.db import stores
from bot.db.records import Character
from bot.features.calls import second_chance
from bot.features.calls.second_chance import ThemeRolled
from bot.features.contests import service as contests
from bot.features.contests.progress import ContestView
from bot.features.requests import service as requests
from bot.features.requests.kinds import RequestView
from bot.features.themes.reveal import Reveal
from bot.features.themes.ruling import Ruling
from bot.features.themes.stakes import Rollable
from rules.core.rolls import Fit, Formula
from rules.core.text import same_name


class RolledIt(NamedTuple):
    view: RequestView
    result: ThemeRolled | ContestView


async def _rolled_before(
    seat: Seat, character: Character, change: Rollable
) -> ThemeRolled | ContestView:
    if change.attempt_id:
        return await second_chance.rolled_before(seat, change.attempt_id, character)
    if change.contest_id:
        return await contests.shown_again(seat, change.contest_id)
    raise Outdated("That has been rolled. Use /roll for another.")


@writes
async def roll_it(seat: Seat, request_id: int) -> RolledIt:
    """For the roll that hangs on it or else: in their contest, for a fresh failure, or alone."""
    view = await requests.find(seat, request_id)
    request, change = view.request, view.change
    if not (view.character and isinstance(change, Rollable) and request.status == "approved"):
        raise Outdated("That Theme has not been approved.")
    character = await roster.playing(seat, view.character.id)
    if change.rolled:
        return RolledIt(view, await _rolled_before(seat, character, change))
    traits = {trait.name: trait for trait in character.sheet.traits()}
    if not (name := same_name(change.theme, traits)):
        raise Outdated("That Theme has left the sheet. Use /roll for another.")
    fit = Fit.PARTLY if isinstance(change, Ruling) and change.partly else None
    revealed_at = request.closed_at if isinstance(change, Reveal) else None
    call_id = change.stake.call_id if change.stake else 0
    result: ThemeRolled | ContestView | None = None
    if not call_id:
        formula = Formula.of(traits[name])
        result = await contests.press_on(seat, character, formula, fit, revealed_at)
    if isinstance(result, ContestView):
        change = change.replace(rolled=True, contest_id=result.contest.id)
    elif change.stake and change.stake.contest_id:
        raise Outdated(f"That defeat has been settled, and stands. {name} is theirs to /roll.")
    else:
        if revealed_at and not call_id:
            # The GM may be slow to answer. A secret's moment is the one that its player chose.
            asked_at = revealed_at if change.is_sealed_when_approved() else request.created_at
            call_id = await second_chance.failed_just_before(seat, character, asked_at, revealed_at)
        result = await second_chance.roll_theme(
            seat, call_id, character, traits[name], fit, revealed_at
        )
        change = change.replace(rolled=True, attempt_id=result.attempt.id)
    request = await stores.requests.change(seat.tx, request, change=change)
    return RolledIt(view._replace(request=request), result)
