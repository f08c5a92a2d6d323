"""Levelling up: a GM's preview, and the grant."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.core import chronicle, history, rehearsals, roster
from bot.core.audiences import TABLE, Audience, audience_of
from bot.core.caller import Caller
from bot.core.rehearsals import StoredSheet, Trial, rehearse
from bot.core.roster import Who
from bot.core.seat import Outdated, Seat, digest, reads, writes
from bot.db import history_store, stores
from bot.db.history_store import Line
from bot.db.records import Character, Milestone
from bot.features.milestones import queries, raised_defaults
from bot.features.milestones.events import Advanced
from bot.features.requests import service as requests
from bot.features.requests.kinds import change_of
from rules.core.refusal import Refusal
from rules.core.settings import Step
from rules.core.sheet import Sheet
from rules.core.text import tidy


class Preview(NamedTuple):
    milestone: Milestone
    step: Step
    trials: list[Trial]
    raised_defaults: raised_defaults.Moves
    audience: Audience

    @property
    def party_digest(self) -> int:
        """Confirm carries this, so that nobody advances whom the GM has not seen."""
        return digest([trial.stored.character_id for trial in self.trials])


class Granted(NamedTuple):
    milestone: Milestone
    # Each reads one sheet as it was before and after, unless it is damaged.
    gains: Sequence[Callable[[], tuple[Sheet, Sheet] | None]]
    audience: Audience


class PlayerProgress(NamedTuple):
    """What a player sees, who cannot grant a level."""

    character: Character
    # What they would ask for. It is stored only if it has a title, which no button could carry.
    milestone: Milestone


def _try_step(stored: StoredSheet, step: Step) -> Trial | None:
    def advanced(sheet: Sheet) -> Sheet:
        return sheet if sheet.settings.after(step) == sheet.settings else sheet.advance(step)

    trial = rehearsals.trial(stored, advanced)
    if trial and trial.refusal:
        raise Refusal(f"{stored.name} cannot take that step. {trial.refusal}")
    return trial


async def try_step(seat: Seat, sheets: list[StoredSheet], step: Step) -> list[Trial]:
    trials = await rehearse(seat, _try_step, sheets, step)
    if not any(trial.revision for trial in trials):
        raise Refusal(
            "Nobody would gain from that. The points option is for characters built from a pool "
            "of points, slots is for Theme slots, and levels stop at the game's highest."
        )
    return trials


async def _preview(seat: Seat, milestone: Milestone, small: bool) -> Preview:
    """All of it is worked out here, so that Confirm is never the first to refuse."""
    step = replace(milestone.step, small=small)
    if milestone.character_id:
        character = await roster.playing(seat, milestone.character_id)
        trials = await try_step(seat, await rehearsals.alone(seat, character), step)
        return Preview(milestone, step, trials, {}, audience_of(character))
    if not (party := await rehearsals.party_sheets(seat)):
        raise Refusal("The party has no characters yet. Players make theirs with /char create.")
    trials = await try_step(seat, party, step)
    advanced = {trial.rules for trial in trials if trial.revision}
    return Preview(
        milestone, step, trials, raised_defaults.raised(seat.campaign, advanced, step), TABLE
    )


async def _to_confirm(seat: Seat, milestone: Milestone, small: bool) -> Preview:
    seen = await _preview(seat, milestone, small)
    rehearsals.keep_for_confirm(seat, _try_step)
    return seen


def _new(seat: Seat, character: Character | None, title: str, step: Step) -> Milestone:
    return Milestone(
        campaign_id=seat.campaign.id,
        character_id=character.id if character else None,
        title=tidy(title, "The milestone"),
        step=step,
        created_at=seat.now,
    )


@reads
async def _proposal(seat: Seat, who: Who, title: str, step: Step) -> Preview | PlayerProgress:
    character = None if who is None and seat.is_gm else await roster.playing(seat, who)
    milestone = _new(seat, character, title, step)
    if character and not seat.is_gm:
        return PlayerProgress(character, milestone)
    return await _to_confirm(seat, milestone, small=False)


@writes
async def _keep(seat: Seat, milestone: Milestone) -> Milestone:
    if milestone.campaign_id != seat.campaign.id:
        raise Refusal("This channel's campaign has just changed. Run /levelup again.")
    return await stores.milestones.add(seat.tx, milestone)


async def propose(caller: Caller, who: Who, title: str, step: Step) -> Preview | PlayerProgress:
    seen = await _proposal(caller, who, title, step)
    if isinstance(seen, Preview) or seen.milestone.title:
        return seen._replace(milestone=await _keep(caller, seen.milestone))
    return seen


async def _proposed(seat: Seat, milestone_id: int) -> Milestone:
    seat.require_gm("grant a milestone")
    return await seat.get(stores.milestones, milestone_id, "preview")


def _still_open(milestone: Milestone) -> Milestone:
    if milestone.status != "preview":
        raise Outdated("A milestone has been granted since that preview. Run /levelup for another.")
    return milestone


@reads
async def preview(seat: Seat, milestone_id: int, small: bool) -> Preview:
    milestone = _still_open(await _proposed(seat, milestone_id))
    return await _to_confirm(seat, milestone, small)


@writes
async def confirm(seat: Seat, milestone_id: int, small: bool, party_digest: int) -> Granted:
    """Pressed again, as when its answer was lost, it gives what it gave the first time."""
    if (milestone := await _proposed(seat, milestone_id)).status in ("granted", "undone"):
        granted = await _find(seat, milestone_id)
    elif (seen := await _preview(seat, _still_open(milestone), small)).party_digest == party_digest:
        granted = await _grant(seat, seen)
    else:
        raise Outdated("The party has changed since that preview. Look it over, and confirm again.")
    seat.note_message_on(stores.milestones, granted.milestone)
    return granted


async def grant_one(seat: Seat, character: Character, step: Step, title: str) -> Granted:
    milestone = await stores.milestones.add(seat.tx, _new(seat, character, title, step))
    return await _grant(seat, await _preview(seat, milestone, step.small))


async def _grant(seat: Seat, seen: Preview) -> Granted:
    event = Advanced(title=seen.milestone.title, step=seen.step)
    gainers = [trial for trial in seen.trials if trial.revision]
    ids = [trial.stored.character_id for trial in gainers]
    revisions = (trial.revision for trial in gainers)
    await history.revise_all(seat, revisions, event, milestone_id=seen.milestone.id)
    await _void_earlier(seat, set(ids))
    await raised_defaults.move(seat, seen.raised_defaults)
    milestone = await stores.milestones.change(
        seat.tx,
        seen.milestone,
        status="granted",
        step=seen.step,
        raised_defaults=seen.raised_defaults,
    )
    if not seen.audience.is_secret:
        await chronicle.add(seat, event, *ids, milestone_id=milestone.id)
    return Granted(milestone, [trial.sheets for trial in gainers], seen.audience)


async def _void_earlier(seat: Seat, character_ids: set[int]) -> None:
    """So that a command sent twice gives one level."""
    previews = [
        other
        for other in await queries.previews.all(seat.tx, campaign=seat.campaign.id)
        if other.character_id is None or other.character_id in character_ids
    ]
    await stores.milestones.change_all(seat.tx, previews, status="void")
    lapsed = [
        request
        for request in await requests.all_waiting(seat)
        if change_of(request).lapses_at_milestone and request.character_id in character_ids
    ]
    await stores.requests.change_all(
        seat.tx, lapsed, status="void", decided_by=seat.user_id, closed_at=seat.now
    )


async def audience_for(seat: Seat, milestone: Milestone) -> Audience:
    if milestone.character_id:
        return audience_of(await roster.visible(seat, milestone.character_id))
    return TABLE


def _sheets(lines: list[Line], entry_id: int) -> tuple[Sheet, Sheet] | None:
    with suppress(ValueError):
        if stored := history_store.sheets_of(lines, entry_id):
            return rehearsals.read(stored[0]), rehearsals.read(stored[1])
    return None


async def _find(seat: Seat, milestone_id: int) -> Granted:
    milestone = await seat.get(stores.milestones, milestone_id, "milestone")
    entries = await seat.tx.rows(queries.entries_of_milestone, milestone=milestone.id)
    lines = await history_store.lines_for(seat.tx, [entry for entry, _ in entries])
    gains = [partial(_sheets, lines[character], entry) for entry, character in entries]
    return Granted(milestone, gains, await audience_for(seat, milestone))


@reads
async def show(seat: Seat, milestone_id: int) -> Granted:
    return await _find(seat, milestone_id)


@reads
async def spenders(seat: Seat, milestone_id: int) -> list[Character]:
    milestone = await seat.get(stores.milestones, milestone_id, "milestone")
    if milestone.status != "granted":
        raise Outdated("That milestone was taken back.")
    mine = await queries.gained_by_player.all(
        seat.tx, campaign=seat.campaign.id, user=seat.user_id, milestone=milestone.id
    )
    if mine:
        return mine
    if milestone.character_id and seat.is_gm:
        return [await roster.playing(seat, milestone.character_id)]
    raise Refusal(
        "None of your characters gained from that milestone. /char edit opens any builder."
    )
