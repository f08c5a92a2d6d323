"""A Theme that the GM has just approved is rolled: for a call, in place of a failure, or alone."""

from typing import NamedTuple

from bot.core.seat import Outdated, Seat
from bot.db import stores
from bot.db.records import Attempt, Call, Character
from bot.features.calls import opposition, queries, service
from bot.features.calls.service import CallView
from bot.features.rolls import targets
from bot.features.rolls.service import Rolled
from rules.core.rolls import Fit, Trait
from rules.core.text import tidy
from rules.mechanics.calls import Extras, Opposition, Showing

# After so long the scene has moved on, and only a failure's own button ties a reveal to it.
SAME_SCENE_SECONDS = 15 * 60


class Failure(NamedTuple):
    """A player's own roll, as its button tells it."""

    against: str
    outcome: str
    extras: Extras
    label: str


class ThemeRolled(NamedTuple):
    view: CallView
    character: Character
    attempt: Attempt
    # None if it was made by an earlier press.
    rolled: Rolled | None = None


async def _own_call(seat: Seat, character: Character, **details: object) -> Call:
    call = {
        "campaign_id": seat.campaign.id,
        "character_id": character.id,
        "channel_id": seat.caller.channel_id,
        "what": "",
        "opposition": Opposition(),
        "by_gm": False,
        "created_at": seat.now,
    }
    return await stores.calls.add(seat.tx, Call.model_validate(call | details))


async def keep(seat: Seat, character: Character, failure: Failure) -> Call:
    """A roll is stored only once something may hang on it, and is known by its message."""
    message_id = seat.caller.clicked_id
    if kept := await queries.own_roll_on.first(seat.tx, character=character.id, message=message_id):
        return kept
    target = await targets.recall(seat, failure.against)
    call = await _own_call(
        seat,
        character,
        message_id=message_id,
        what=tidy(failure.label, "The label"),
        opposition=opposition.of_target(target),
    )
    showing = Showing(outcome=failure.outcome, succeeded=False, extras=failure.extras)
    await service.add_attempt(seat, call, character, showing)
    return call


async def open_to_reveal(seat: Seat, call: Call, character: Character) -> Attempt | None:
    """The failure that a reveal would take back, or None before the roll."""
    attempt = await service.attempt_by(seat, call, character)
    if attempt and not service.may_retry(seat, character, attempt):
        again = " It has had its second chance." if attempt.taken_back else ""
        raise Outdated(f"{character.name}'s roll stands: {attempt.showing.outcome}.{again}")
    return attempt


async def failed_just_before(seat: Seat, character: Character, *times: int) -> int:
    """The GM's call that they last rolled for here, if they failed shortly before one of these."""
    here = {"character": character.id, "channel": seat.caller.channel_id}
    last = await queries.called_for_in_channel.first(seat.tx, **here)
    if not (last and service.may_retry(seat, character, last)):
        return 0
    return last.call_id if any(0 <= at - last.at <= SAME_SCENE_SECONDS for at in times) else 0


def _as_first_rolled(call: Call, failed: Attempt | None) -> Call:
    """A word such as "hard" stands for a higher number after a milestone."""
    if failed is None or failed.showing.against is None:
        return call
    return call.replace(opposition=call.opposition.replace(value=failed.showing.against, game=""))


async def roll_theme(
    seat: Seat,
    call_id: int,
    character: Character,
    theme: Trait,
    fit: Fit | None,
    revealed_at: int | None,
) -> ThemeRolled:
    """Only a Theme that was revealed after a failure takes it back."""
    if call_id:
        call = await seat.get(stores.calls, call_id, "call")
    else:
        call = await _own_call(seat, character)
    failed = await open_to_reveal(seat, call, character)
    if failed and (revealed_at is None or revealed_at < failed.at):
        raise Outdated(f"{character.name}'s roll stands. Only a new reveal takes one back.")
    extras = failed.showing.extras if failed else Extras()
    label = call.what if call.channel_id == seat.caller.channel_id else ""
    expression = extras.with_theme(theme)._replace(fit=fit, label=label)
    rolled = service.throw(seat, _as_first_rolled(call, failed), character, expression)
    showing = service.showing_of(rolled)
    if failed:
        changes = {"showing": showing, "taken_back": failed.showing, "message_id": None}
        attempt = await stores.attempts.change(seat.tx, failed, **changes)
    else:
        attempt = await service.add_attempt(seat, call, character, showing)
    seat.note_message_on(stores.attempts, attempt)
    return ThemeRolled(await service.view_of(seat, call), character, attempt, rolled)


async def rolled_before(seat: Seat, attempt_id: int, character: Character) -> ThemeRolled:
    attempt = await seat.get(stores.attempts, attempt_id, "roll")
    call = await seat.get(stores.calls, attempt.call_id, "call")
    if attempt.message_id is None:
        seat.note_message_on(stores.attempts, attempt)
    return ThemeRolled(await service.view_of(seat, call), character, attempt)
