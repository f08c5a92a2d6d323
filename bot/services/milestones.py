"""Levelling up: a GM's preview, the grant, and taking it back."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from bot.db import queries, stores
from bot.db.changes import LevelUp
from bot.db.records import Character, Entry, Milestone
from bot.services import edits, requests, revisions, roster
from bot.services.requests import Asked
from bot.services.roster import Who
from bot.services.seat import Outdated, Seat, digest, reads, writes
from rules.core.merge import merge
from rules.core.refusal import Refusal
from rules.core.settings import Step
from rules.core.sheet import Sheet
from rules.core.text import tidy


class Preview(NamedTuple):
    milestone: Milestone
    step: Step
    characters: list[Character]

    @property
    def roll_call(self) -> int:
        """Confirm carries this, so that nobody advances whom the GM has not seen."""
        return digest([character.id for character in self.characters])

    def gains(self) -> Iterator[tuple[Character, Sheet]]:
        for character in self.characters:
            yield character, _advanced(character.sheet, self.step)


class Granted(NamedTuple):
    milestone: Milestone
    entries: Iterable[Entry]


class Standing(NamedTuple):
    """What a player sees, who cannot grant a level."""

    character: Character
    step: Step


def _gains(sheet: Sheet, step: Step) -> bool:
    return sheet.settings.after(step) != sheet.settings


def _advanced(sheet: Sheet, step: Step) -> Sheet:
    try:
        return sheet.advance(step).legal() if _gains(sheet, step) else sheet
    except Refusal as refusal:
        raise Refusal(f"{sheet.name} cannot take that step. {refusal}") from refusal


def _require_gain(characters: list[Character], step: Step) -> None:
    if not any(_gains(character.sheet, step) for character in characters):
        raise Refusal(
            "Nobody would gain from that. The points option is for characters built from a pool "
            "of points, slots is for Theme slots, and levels stop at the game's highest."
        )


async def _preview(seat: Seat, milestone: Milestone, small: bool) -> Preview:
    if milestone.character_id:
        characters = [await roster.playing(seat, milestone.character_id)]
    elif not (characters := await queries.party.all(seat.tx, campaign=seat.campaign.id)):
        raise Refusal("The party has no characters yet. Players make theirs with /char create.")
    step = replace(milestone.step, small=small)
    _require_gain(characters, step)
    return Preview(milestone, step, characters)


def _new(seat: Seat, character: Character | None, title: str, step: Step) -> Milestone:
    return Milestone(
        campaign_id=seat.campaign.id,
        character_id=character.id if character else None,
        title=tidy(title, "The milestone"),
        step=step,
        created_at=seat.now,
    )


@writes
async def propose(seat: Seat, who: Who, title: str, step: Step) -> Preview | Standing:
    if not seat.is_gm:
        return Standing(await roster.playing(seat, who), step)
    character = None if who is None else await roster.playing(seat, who)
    milestone = await stores.milestones.add(seat.tx, _new(seat, character, title, step))
    return await _preview(seat, milestone, small=False)


async def _previewed(seat: Seat, milestone_id: int, small: bool) -> Preview:
    seat.require_gm("grant a milestone")
    milestone = await seat.get(stores.milestones, milestone_id, "preview")
    if milestone.status != "preview":
        raise Outdated("A milestone has been granted since that preview. Run /levelup for another.")
    return await _preview(seat, milestone, small)


@reads
async def preview(seat: Seat, milestone_id: int, small: bool) -> Preview:
    return await _previewed(seat, milestone_id, small)


@writes
async def confirm(seat: Seat, milestone_id: int, small: bool, roll_call: int) -> Granted:
    seen = await _previewed(seat, milestone_id, small)
    if seen.roll_call != roll_call:
        raise Outdated("The party has changed since that preview. Look it over, and confirm again.")
    return await _grant(seat, seen)


@writes
async def ask(seat: Seat, character_id: int, step: Step) -> Asked:
    character = await roster.playing(seat, character_id)
    _require_gain([character], step)
    _advanced(character.sheet, step)
    return await requests.ask(seat, character, LevelUp(step=step))


async def grant_one(seat: Seat, character: Character, asked: LevelUp) -> Granted:
    milestone = await stores.milestones.add(seat.tx, _new(seat, character, "", asked.step))
    return await _grant(seat, Preview(milestone, asked.step, [character]))


async def _grant(seat: Seat, seen: Preview) -> Granted:
    milestone, entries = seen.milestone, []
    what = f"Milestone: {milestone.title}" if milestone.title else "Milestone"
    for character, sheet in seen.gains():
        if sheet is not character.sheet:
            revised = await revisions.revise(
                seat, character, sheet, what, milestone_id=milestone.id
            )
            entries.append(revised.entry)
    await _void_earlier(seat, {entry.character_id for entry in entries})
    advanced = set() if milestone.character_id else {e.after.rules for e in entries if e.after}
    starts = await _raise_starts(seat, advanced, seen.step)
    milestone = await stores.milestones.change(seat.tx, milestone, status="granted", starts=starts)
    return Granted(milestone, entries)


async def _void_earlier(seat: Seat, character_ids: set[int]) -> None:
    """So that a command sent twice gives one level."""
    for other in await queries.previews.all(seat.tx, campaign=seat.campaign.id):
        if other.character_id is None or other.character_id in character_ids:
            await stores.milestones.change(seat.tx, other, status="void")
    for request in await queries.open_requests.all(seat.tx, campaign=seat.campaign.id):
        if isinstance(request.change, LevelUp) and request.character_id in character_ids:
            await requests.close(seat, request, "void")


async def _raise_starts(
    seat: Seat, rulesets: set[str], step: Step
) -> dict[str, dict[str, tuple[Any, Any]]]:
    """Late joiners start where the party is."""
    chosen, starts = dict(seat.campaign.chosen), {}
    for rules in sorted(rulesets):
        before = seat.campaign.creation_settings(rules)
        changes = before.after(step).changes_from(before)
        starts[rules] = {key: (before.as_json()[key], value) for key, value in changes.items()}
        chosen[rules] = chosen.get(rules, {}) | changes
    await seat.change_campaign(chosen=chosen)
    return starts


async def _find(seat: Seat, milestone_id: int) -> Milestone:
    milestone = await seat.get(stores.milestones, milestone_id, "milestone")
    if milestone.character_id:
        await roster.visible(seat, milestone.character_id)
    return milestone


async def _entries(seat: Seat, milestone: Milestone) -> Iterator[Entry]:
    return await queries.entries_of_milestone.each(seat.tx, milestone=milestone.id)


@reads
async def show(seat: Seat, milestone_id: int) -> Granted:
    milestone = await _find(seat, milestone_id)
    return Granted(milestone, await _entries(seat, milestone))


async def _standing(seat: Seat, milestone_id: int) -> Milestone:
    milestone = await _find(seat, milestone_id)
    if milestone.status != "granted":
        raise Outdated("That milestone was taken back.")
    return milestone


@reads
async def spenders(seat: Seat, milestone_id: int) -> list[Character]:
    milestone = await _standing(seat, milestone_id)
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


def _without(before: Sheet, after: Sheet, current: Sheet) -> Sheet | None:
    """The sheet with a milestone taken out of its past, unless something since has relied on it."""
    try:
        sheet = merge(after, before, current).legal()
    except Refusal:
        return None
    # Such as a swap of abilities, which costs nothing but is free only after a level-up.
    relied_on_it = set(sheet.beyond_spending(before)) - set(current.beyond_spending(after))
    return None if relied_on_it else sheet


@writes
async def undo(seat: Seat, milestone_id: int) -> Granted:
    seat.require_gm("take back a milestone")
    milestone = await _standing(seat, milestone_id)
    for entry in await _entries(seat, milestone):
        if entry.undoable and entry.before and entry.after:
            character = await seat.get(stores.characters, entry.character_id, "character")
            if (sheet := _without(entry.before, entry.after, character.sheet)) is None:
                raise Refusal(
                    f"{character.name} has spent from this milestone or advanced again, so it "
                    "stands. Undo what came after it first, with /char undo."
                )
            await edits.take_back(seat, character, sheet, entry)
    chosen = dict(seat.campaign.chosen)
    for rules, moved in milestone.starts.items():
        now = chosen.get(rules, {})
        chosen[rules] = now | {key: old for key, (old, new) in moved.items() if now.get(key) == new}
    await seat.change_campaign(chosen=chosen)
    return Granted(await stores.milestones.change(seat.tx, milestone, status="undone"), ())
