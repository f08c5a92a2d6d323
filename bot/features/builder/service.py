"""What a player does in the builder, for a new character and for an edit alike."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import NamedTuple

from bot.core import roster
from bot.core.roster import Who
from bot.core.seat import Outdated, Seat, allowed_rulesets, digest, reads, writes
from bot.db import stores
from bot.db.records import Campaign, Draft
from bot.features.builder import drafts, queries
from bot.features.builder.drafts import Closed, Discarded, Finished
from bot.features.builder.open_draft import DraftView, OpenDraft
from bot.features.characters.limits import require_room
from bot.features.ideas.service import deal
from rules.core.refusal import Refusal
from rules.core.text import same_name
from rules.mechanics.theme_builders import ThemedBuilder
from rules.mechanics.themes import theme_name


class NoRulesYet(NamedTuple):
    """A draft with no ruleset yet."""

    draft: Draft
    campaign: Campaign
    # The ruleset that most of the party plays.
    played: str | None


class Ideas(NamedTuple):
    view: DraftView
    themes: list[str]


async def _no_rules_yet(seat: Seat, draft: Draft) -> NoRulesYet:
    allowed = allowed_rulesets(seat.campaign)
    party = Counter(character.sheet.rules for character in await roster.party(seat))
    played = (rules for rules, _ in party.most_common() if rules in allowed)
    return NoRulesYet(draft, seat.campaign, next(played, None))


@writes
async def create(
    seat: Seat, rules: str | None, typed: Mapping[str, str], npc: bool | None
) -> NoRulesYet | DraftView | Finished:
    """Resume or begin a draft, and save it at once if the command says all that it needs."""
    await require_room(seat, None if npc else seat.user_id)
    # Anything typed without a name is a new character, not a change to an old draft.
    name = typed.get("name", "" if typed else None)
    opened = await OpenDraft.of(seat, await drafts.resumed_or_new(seat, rules, name, npc))
    says_it_all = bool(typed) and opened.answered().issubset(typed)
    allowed = list(allowed_rulesets(seat.campaign))
    opened.answer(typed)
    if opened.draft.sheet is None:
        if rules is None and len(allowed) > 1:
            await opened.store()
            return await _no_rules_yet(seat, opened.draft)
        await opened.begin(rules or allowed[0])
    return await _saved_or_finished(opened) if says_it_all else await opened.save()


async def _saved_or_finished(opened: OpenDraft) -> DraftView | Finished:
    view = await opened.save()
    if view.problems or opened.draft.unused_answers or not opened.builder.is_complete():
        return view
    return await opened.finish(view)


@reads
async def draft_names(seat: Seat) -> list[str]:
    return [name for draft in await drafts.started(seat) if (name := drafts.name_of(draft))]


@writes
async def pick_rules(
    seat: Seat, draft_id: int, rules: str, *, may_finish: bool, suggests: bool
) -> DraftView | Closed:
    if (draft := await drafts.own(seat, draft_id)).closed_at:
        return await drafts.what_became_of(seat, draft)
    opened = await OpenDraft.of(seat, draft)
    if draft.sheet and not drafts.is_blank(draft):
        if draft.sheet.rules != rules:
            raise Outdated("That character is under way already.")
        return await opened.save()
    await opened.begin(rules)
    if suggests:
        await opened.suggest()
    return await _saved_or_finished(opened) if may_finish else await opened.save()


@writes
async def edit(seat: Seat, who: Who) -> DraftView:
    character = await roster.playing(seat, who)
    draft = await queries.edits_of.first(seat.tx, character=character.id, user=seat.user_id)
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


@reads
async def resume(seat: Seat, draft_id: int) -> DraftView | NoRulesYet:
    return await _as_it_stands(await OpenDraft.load(seat, draft_id))


async def _as_it_stands(opened: OpenDraft) -> DraftView | NoRulesYet:
    if opened.draft.sheet is None:
        return await _no_rules_yet(opened.seat, opened.draft)
    return await opened.view()


@writes
async def answer(seat: Seat, draft_id: int, typed: Mapping[str, str]) -> DraftView:
    opened = await OpenDraft.load(seat, draft_id)
    opened.answer(typed)
    return await opened.save()


@writes
async def suggest(seat: Seat, draft_id: int) -> DraftView:
    opened = await OpenDraft.load(seat, draft_id)
    if opened.character:
        raise Outdated("Suggest is for a new character.")
    await opened.suggest()
    return await opened.save()


async def _ideas(seat: Seat, view: DraftView) -> Ideas | DraftView:
    return Ideas(view, await deal(seat, view.sheet)) if view.takes_ideas else view


@reads
async def ideas(seat: Seat, draft_id: int) -> Ideas | DraftView:
    return await _ideas(seat, await (await OpenDraft.load(seat, draft_id)).view())


@writes
async def take_idea(seat: Seat, draft_id: int, theme: str) -> Ideas | DraftView:
    """With more ideas, for as long as there is room for another."""
    opened = await OpenDraft.load(seat, draft_id)
    view = await opened.save()
    builder, name = view.builder, theme_name(theme)
    if not (isinstance(builder, ThemedBuilder) and view.takes_ideas):
        raise Outdated("There is no room for that Theme. Make some under Themes.")
    if not same_name(name, builder.sheet.themes):
        opened.change(builder.with_idea(name))
    return await _ideas(seat, await opened.save())


@reads
async def dials(seat: Seat, draft_id: int) -> DraftView:
    opened = await OpenDraft.load(seat, draft_id)
    opened.salvage()
    return await opened.view()


@writes
async def set_dial(seat: Seat, draft_id: int, which: int, value: int) -> DraftView:
    opened = await OpenDraft.load(seat, draft_id)
    opened.salvage()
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
async def finish(seat: Seat, draft_id: int) -> Closed | DraftView:
    """A draft that new campaign rules have just altered comes back to be looked over."""
    if (draft := await drafts.own(seat, draft_id)).closed_at:
        return await drafts.what_became_of(seat, draft)
    opened = await OpenDraft.of(seat, draft)
    seen = opened.sheet
    view = await opened.save()
    if not opened.character and opened.sheet != seen:
        return view
    if view.problems:
        raise Refusal(" ".join(view.problems[:5]))
    return await opened.finish(view)


@writes
async def discard(seat: Seat, draft_id: int) -> Closed:
    if (draft := await drafts.own(seat, draft_id)).closed_at:
        return await drafts.what_became_of(seat, draft)
    return Discarded(await stores.drafts.change(seat.tx, draft, closed_at=seat.now))


@writes
async def reopen(seat: Seat, draft_id: int) -> DraftView | NoRulesYet:
    draft = await drafts.own(seat, draft_id)
    if draft.closed_at and not draft.outcome:
        if not draft.character_id:
            drafts.require_room(await drafts.started(seat))
        draft = await stores.drafts.change(seat.tx, draft, closed_at=None, updated_at=seat.now)
    return await _as_it_stands(await OpenDraft.of(seat, draft))
