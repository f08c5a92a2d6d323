"""What a player does in the builder, for a new character and for an edit alike."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from bot.core import roster
from bot.core.roster import Who
from bot.core.seat import Outdated, Seat, allowed_rulesets, digest, reads, writes
from bot.db import stores
from bot.db.records import Campaign, Draft
from bot.features.builder import queries
from bot.features.builder.open_draft import DraftView, Finished, OpenDraft, is_blank, own_draft
from bot.features.characters.limits import require_room
from rules.core.refusal import Refusal
from rules.core.text import fold

MOST_DRAFTS = 10


class NoRulesYet(NamedTuple):
    """A draft with no ruleset yet."""

    draft: Draft
    campaign: Campaign


def _resumes(draft: Draft, rules: str | None, name: str | None, npc: bool | None) -> bool:
    """Whether a command is about this draft: nothing that it says names another."""
    sheet = draft.sheet
    unused = draft.unused_answers.get("name")
    own_name = unused.text if unused else sheet.name if sheet else ""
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
) -> NoRulesYet | DraftView | Finished:
    """Resume or begin a draft, and save it at once if nothing essential is open."""
    await require_room(seat, None if npc else seat.user_id)
    # Anything typed without a name is a new character, not a change to an old draft.
    name = typed.get("name", "" if typed else None)
    opened = await OpenDraft.of(seat, await _draft_for(seat, rules, name, npc))
    allowed = list(allowed_rulesets(seat.campaign))
    opened.answer(typed)
    if opened.draft.sheet is None:
        if rules is None and len(allowed) > 1:
            await opened.store()
            return NoRulesYet(opened.draft, seat.campaign)
        await opened.begin(rules or allowed[0])
    return await _saved_or_finished(opened) if typed else await opened.save()


async def _saved_or_finished(opened: OpenDraft) -> DraftView | Finished:
    view = await opened.save()
    if view.problems or opened.draft.unused_answers or not opened.builder.is_complete():
        return view
    return await opened.finish(view)


@writes
async def pick_rules(seat: Seat, draft_id: int, rules: str) -> DraftView | Finished:
    opened = await OpenDraft.load(seat, draft_id)
    if opened.draft.sheet and not is_blank(opened.draft):
        raise Outdated("That character is under way already.")
    await opened.begin(rules)
    return await _saved_or_finished(opened)


@writes
async def edit(seat: Seat, who: Who) -> DraftView:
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
    return await OpenDraft(seat, draft, await seat.library(), character).save()


@reads
async def show(seat: Seat, draft_id: int) -> DraftView:
    return await (await OpenDraft.load(seat, draft_id)).view()


@writes
async def answer(seat: Seat, draft_id: int, typed: Mapping[str, str]) -> DraftView:
    opened = await OpenDraft.load(seat, draft_id)
    opened.answer(typed)
    return await opened.save()


@writes
async def suggest(seat: Seat, draft_id: int) -> DraftView:
    opened = await OpenDraft.load(seat, draft_id)
    await opened.catch_up()
    opened.suggest()
    return await opened.save()


@writes
async def set_dial(seat: Seat, draft_id: int, which: int, value: int) -> DraftView:
    opened = await OpenDraft.load(seat, draft_id)
    dial = next((dial for dial in opened.builder.dials() if digest(dial.name) == which), None)
    if dial is None or not dial.low <= value <= dial.high:
        raise Outdated("That can no longer be set.")
    opened.change(opened.builder.set_dial(dial, value))
    return await opened.save()


@writes
async def pick(seat: Seat, draft_id: int, key: str, picked: Collection[int]) -> DraftView:
    """Take entries from the library."""
    opened = await OpenDraft.load(seat, draft_id)
    question = opened.questions().get(key)
    offered = question.picks() if question else {}
    if not (labels := [label for label in offered if digest(label) in picked]):
        raise Outdated("That is no longer on offer.")
    if question and key in opened.draft.unused_answers and not question.length:
        raise Refusal(f"Mend what you typed under {question.section} first, or clear it.")
    for label in labels:
        question = opened.questions()[key]
        opened.change(question.answer(question.picks()[label]))
    return await opened.save()


@writes
async def finish(seat: Seat, draft_id: int) -> Finished | DraftView:
    """A draft that new campaign rules have just altered comes back to be looked over."""
    opened = await OpenDraft.load(seat, draft_id)
    seen = opened.sheet
    view = await opened.save()
    if not opened.character and opened.sheet != seen:
        return view
    if view.problems:
        raise Refusal(" ".join(view.problems[:5]))
    return await opened.finish(view)


@writes
async def discard(seat: Seat, draft_id: int) -> None:
    await stores.drafts.remove(seat.tx, await own_draft(seat, draft_id))
