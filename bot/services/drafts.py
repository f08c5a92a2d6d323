"""What a player does in the builder, for a new character and for an edit alike."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from bot.db import queries, stores
from bot.db.records import Campaign, Draft
from bot.services import arrivals, roster
from bot.services.builder import Bench, Builder, Finished, is_blank, own_draft
from bot.services.roster import Who
from bot.services.seat import Outdated, Seat, allowed_rulesets, digest, reads, writes
from rules.core.refusal import Refusal
from rules.core.text import fold

MOST_DRAFTS = 10


class Undecided(NamedTuple):
    """A draft with no ruleset yet."""

    draft: Draft
    campaign: Campaign


def _resumes(draft: Draft, rules: str | None, name: str | None, npc: bool | None) -> bool:
    """Whether a command is about this draft: nothing that it says names another."""
    sheet, unread = draft.sheet, draft.unread.get("name")
    own_name = unread.text if unread else sheet.name if sheet else ""
    is_named_alike = name is None or (bool(fold(name)) and fold(name) == fold(own_name))
    return (
        npc in (None, draft.npc)
        and (sheet is None or rules in (None, sheet.rules))
        and is_named_alike
    )


async def _draft_for(seat: Seat, rules: str | None, name: str | None, npc: bool | None) -> Draft:
    mine = await queries.new_drafts.all(seat.tx, campaign=seat.campaign.id, user=seat.user_id)
    started = [draft for draft in mine if not is_blank(draft)]
    usable = (draft for draft in started if seat.is_gm or not draft.npc)
    if resumed := next((d for d in usable if _resumes(d, rules, name, npc)), None):
        return resumed
    if len(started) >= MOST_DRAFTS:
        raise Refusal(
            f"You have {MOST_DRAFTS} drafts, the limit. Finish or discard one in /char create."
        )
    # Its buttons may still be on screen, so a blank draft never changes from NPC to player's.
    if blank := next((d for d in mine if is_blank(d) and d.npc == bool(npc)), None):
        return blank.replace(sheet=None)
    draft = Draft(
        campaign_id=seat.campaign.id, user_id=seat.user_id, npc=bool(npc), updated_at=seat.now
    )
    return await stores.drafts.add(seat.tx, draft)


@writes
async def create(
    seat: Seat, rules: str | None, typed: Mapping[str, str], npc: bool | None
) -> Undecided | Bench | Finished:
    """Resume or begin a draft, and save it at once if nothing essential is open."""
    await arrivals.require_room(seat, None if npc else seat.user_id)
    # Anything typed without a name is a new character, not a change to an old draft.
    name = typed.get("name", "" if typed else None)
    builder = await Builder.of(seat, await _draft_for(seat, rules, name, npc))
    allowed = list(allowed_rulesets(seat.campaign))
    builder.answer(typed)
    if builder.draft.sheet is None:
        if rules is None and len(allowed) > 1:
            await builder.store()
            return Undecided(builder.draft, seat.campaign)
        await builder.begin(rules or allowed[0])
    return await _saved_or_finished(builder) if typed else await builder.save()


async def _saved_or_finished(builder: Builder) -> Bench | Finished:
    bench = await builder.save()
    if bench.problems or builder.draft.unread or not builder.sheet.is_complete():
        return bench
    return await builder.finish(bench)


@writes
async def pick_rules(seat: Seat, draft_id: int, rules: str) -> Bench | Finished:
    builder = await Builder.load(seat, draft_id)
    if builder.draft.sheet and not is_blank(builder.draft):
        raise Outdated("That character is under way already.")
    await builder.begin(rules)
    return await _saved_or_finished(builder)


@writes
async def edit(seat: Seat, who: Who) -> Bench:
    character = await roster.playing(seat, who)
    draft = await queries.edit_of.first(seat.tx, character=character.id, user=seat.user_id)
    if draft is None:
        new = Draft(
            campaign_id=seat.campaign.id,
            user_id=seat.user_id,
            character_id=character.id,
            base=character.sheet,
            sheet=character.sheet,
            updated_at=seat.now,
        )
        draft = await stores.drafts.add(seat.tx, new)
    return await Builder(seat, draft, await seat.library(), character).save()


@reads
async def show(seat: Seat, draft_id: int) -> Bench:
    return await (await Builder.load(seat, draft_id)).bench()


@writes
async def answer(seat: Seat, draft_id: int, typed: Mapping[str, str]) -> Bench:
    builder = await Builder.load(seat, draft_id)
    builder.answer(typed)
    return await builder.save()


@writes
async def suggest(seat: Seat, draft_id: int) -> Bench:
    builder = await Builder.load(seat, draft_id)
    await builder.catch_up()
    builder.suggest()
    return await builder.save()


@writes
async def turn(seat: Seat, draft_id: int, which: int, value: int) -> Bench:
    builder = await Builder.load(seat, draft_id)
    dial = next((dial for dial in builder.sheet.dials() if digest(dial.name) == which), None)
    if dial is None or not dial.low <= value <= dial.high:
        raise Outdated("That can no longer be set.")
    builder.change(builder.sheet.turn(dial, value))
    return await builder.save()


@writes
async def pick(seat: Seat, draft_id: int, key: str, picked: Collection[int]) -> Bench:
    """Take entries from the library."""
    builder = await Builder.load(seat, draft_id)
    question = builder.questions().get(key)
    offered = question.picks() if question else {}
    if not (labels := [label for label in offered if digest(label) in picked]):
        raise Outdated("That is no longer on offer.")
    if question and key in builder.draft.unread and not question.length:
        raise Refusal(f"Mend what you typed under {question.section} first, or clear it.")
    for label in labels:
        question = builder.questions()[key]
        builder.change(question.answer(question.picks()[label]))
    return await builder.save()


@writes
async def finish(seat: Seat, draft_id: int) -> Finished | Bench:
    """A draft that new campaign rules have just altered comes back to be looked over."""
    builder = await Builder.load(seat, draft_id)
    seen = builder.sheet
    bench = await builder.save()
    if not builder.character and builder.sheet != seen:
        return bench
    if bench.problems:
        raise Refusal(" ".join(bench.problems[:5]))
    return await builder.finish(bench)


@writes
async def discard(seat: Seat, draft_id: int) -> None:
    await stores.drafts.remove(seat.tx, await own_draft(seat, draft_id))
