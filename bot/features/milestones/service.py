"""Levelling up: a GM's preview, the grant, and taking it back."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from bot.core import chronicle, history, roster
from bot.core.audiences import TABLE, Audience, audience_of
from bot.core.roster import Who
from bot.core.seat import Outdated, Seat, digest, reads, writes
from bot.db import stores
from bot.db.kinds import Tale
from bot.db.records import Campaign, Character, Entry, Milestone
from bot.features.history.service import take_back
from bot.features.milestones import queries
from bot.features.requests import service as requests
from bot.features.requests.kinds import change_of
from rules.core.merge import merge
from rules.core.refusal import Refusal
from rules.core.settings import Step
from rules.core.sheet import Sheet
from rules.core.text import tidy


class Advanced(Tale):
    icon = "⭐"
    is_on_the_sheet = True

    kind: Literal["milestone"] = "milestone"
    title: str = ""
    step: Step

    def headline(self) -> str:
        name = "Milestone (a small step)" if self.step.small else "Milestone"
        return f"{name}: {self.title}" if self.title else name

    def tale(self, who: str) -> str:
        return f"{self.title}: a milestone for {who}" if self.title else f"A milestone for {who}"


class Preview(NamedTuple):
    milestone: Milestone
    step: Step
    # Each character, with the sheet that it would have.
    gains: list[tuple[Character, Sheet]]
    raised_defaults: dict[str, dict[str, tuple[Any, Any]]]

    @property
    def roll_call(self) -> int:
        """Confirm carries this, so that nobody advances whom the GM has not seen."""
        return digest([character.id for character, _ in self.gains])


class Granted(NamedTuple):
    milestone: Milestone
    entries: Iterable[Entry]
    audience: Audience


class PlayerProgress(NamedTuple):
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


def gains_from(step: Step, characters: list[Character]) -> list[tuple[Character, Sheet]]:
    if not any(_gains(character.sheet, step) for character in characters):
        raise Refusal(
            "Nobody would gain from that. The points option is for characters built from a pool "
            "of points, slots is for Theme slots, and levels stop at the game's highest."
        )
    return [(character, _advanced(character.sheet, step)) for character in characters]


async def _preview(seat: Seat, milestone: Milestone, small: bool) -> Preview:
    """All of it is worked out here, so that Confirm is never the first to refuse."""
    if milestone.character_id:
        characters = [await roster.playing(seat, milestone.character_id)]
    elif not (characters := list(await roster.party(seat))):
        raise Refusal("The party has no characters yet. Players make theirs with /char create.")
    step = replace(milestone.step, small=small)
    gains = gains_from(step, characters)
    advanced = {sheet.rules for character, sheet in gains if sheet is not character.sheet}
    raised = {} if milestone.character_id else _raised_defaults(seat.campaign, advanced, step)
    return Preview(milestone, step, gains, raised)


def _new(seat: Seat, character: Character | None, title: str, step: Step) -> Milestone:
    return Milestone(
        campaign_id=seat.campaign.id,
        character_id=character.id if character else None,
        title=tidy(title, "The milestone"),
        step=step,
        created_at=seat.now,
    )


@writes
async def propose(seat: Seat, who: Who, title: str, step: Step) -> Preview | PlayerProgress:
    if not seat.is_gm:
        return PlayerProgress(await roster.playing(seat, who), step)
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
    """Pressed again, as when its answer was lost, it gives what it gave the first time."""
    seat.require_gm("grant a milestone")
    if (await seat.get(stores.milestones, milestone_id, "preview")).status in ("granted", "undone"):
        granted = await _find(seat, milestone_id)
    else:
        seen = await _previewed(seat, milestone_id, small)
        if seen.roll_call != roll_call:
            raise Outdated(
                "The party has changed since that preview. Look it over, and confirm again."
            )
        granted = await _grant(seat, seen)
    seat.note_message_on(stores.milestones, granted.milestone)
    return granted


async def grant_one(seat: Seat, character: Character, step: Step, title: str) -> Granted:
    milestone = await stores.milestones.add(seat.tx, _new(seat, character, title, step))
    return await _grant(seat, await _preview(seat, milestone, step.small))


async def _grant(seat: Seat, seen: Preview) -> Granted:
    event = Advanced(title=seen.milestone.title, step=seen.step)
    entries = [
        (await history.revise(seat, character, sheet, event, milestone_id=seen.milestone.id)).entry
        for character, sheet in seen.gains
        if sheet is not character.sheet
    ]
    await _void_earlier(seat, {entry.character_id for entry in entries})
    overrides = dict(seat.campaign.setting_overrides)
    for rules, moved in seen.raised_defaults.items():
        overrides[rules] = overrides.get(rules, {}) | {key: new for key, (_, new) in moved.items()}
    await seat.change_campaign(setting_overrides=overrides)
    milestone = await stores.milestones.change(
        seat.tx,
        seen.milestone,
        status="granted",
        step=seen.step,
        raised_defaults=seen.raised_defaults,
    )
    if not (audience := audience_of(seen.gains[0][0])).is_secret:
        advanced = (entry.character_id for entry in entries)
        await chronicle.add(seat, event, *advanced, milestone_id=milestone.id)
    return Granted(milestone, entries, audience)


async def _void_earlier(seat: Seat, character_ids: set[int]) -> None:
    """So that a command sent twice gives one level."""
    for other in await queries.previews.all(seat.tx, campaign=seat.campaign.id):
        if other.character_id is None or other.character_id in character_ids:
            await stores.milestones.change(seat.tx, other, status="void")
    for request in await requests.all_waiting(seat):
        if change_of(request).lapses_at_milestone and request.character_id in character_ids:
            await requests.close(seat, request, "void")


def _raised_defaults(
    campaign: Campaign, rulesets: set[str], step: Step
) -> dict[str, dict[str, tuple[Any, Any]]]:
    """Late joiners start where the party is."""
    raised = {}
    for rules in sorted(rulesets):
        before = campaign.creation_settings(rules)
        try:
            changes = before.after(step).changes_from(before)
        except Refusal as refusal:
            raise Refusal(f"New characters could not start there. {refusal}") from refusal
        raised[rules] = {key: (before.as_json()[key], value) for key, value in changes.items()}
    return raised


async def _find(seat: Seat, milestone_id: int) -> Granted:
    milestone = await seat.get(stores.milestones, milestone_id, "milestone")
    audience = TABLE
    if milestone.character_id:
        audience = audience_of(await roster.visible(seat, milestone.character_id))
    entries = await queries.entries_of_milestone.each(seat.tx, milestone=milestone.id)
    return Granted(milestone, entries, audience)


@reads
async def show(seat: Seat, milestone_id: int) -> Granted:
    return await _find(seat, milestone_id)


async def _standing(seat: Seat, milestone_id: int) -> Granted:
    if (granted := await _find(seat, milestone_id)).milestone.status != "granted":
        raise Outdated("That milestone was taken back.")
    return granted


@reads
async def spenders(seat: Seat, milestone_id: int) -> list[Character]:
    milestone = (await _standing(seat, milestone_id)).milestone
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
    milestone, entries, audience = await _standing(seat, milestone_id)
    for entry in entries:
        if entry.undoable and entry.before and entry.after:
            character = await seat.get(stores.characters, entry.character_id, "character")
            if (sheet := _without(entry.before, entry.after, character.sheet)) is None:
                raise Refusal(
                    f"{character.name} has spent from this milestone or advanced again, so it "
                    "stands. Undo what came after it first, with /char undo."
                )
            if await requests.takes_held_slot(seat, character, sheet):
                raise Refusal(
                    f"A reveal of {character.name}'s is waiting for what this milestone gave, "
                    "so it stands. Decline that in /pending first."
                )
            await take_back(seat, character, sheet, entry)
    await chronicle.strike_milestone(seat, milestone.id)
    overrides = dict(seat.campaign.setting_overrides)
    for rules, moved in milestone.raised_defaults.items():
        now = overrides.get(rules, {})
        overrides[rules] = now | {
            key: old for key, (old, new) in moved.items() if now.get(key) == new
        }
    await seat.change_campaign(setting_overrides=overrides)
    return Granted(
        await stores.milestones.change(seat.tx, milestone, status="undone"), (), audience
    )
