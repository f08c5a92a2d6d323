"""A player's drafts: which one is meant, and what became of those that are closed."""

from typing import NamedTuple

from bot.core import roster
from bot.core.history import Revised
from bot.core.seat import Seat
from bot.db import stores
from bot.db.records import Character, Draft, DraftOutcome
from bot.features.builder import queries
from bot.features.history.announcements import Repeated, again
from bot.features.history.service import entry_of
from bot.features.requests import service as requests
from bot.features.requests.kinds import RequestView
from rules.core.refusal import Refusal
from rules.core.text import fold, listing
from rules.registry import ruleset_of

MOST_DRAFTS = 10

Finished = Character | Revised | RequestView


class Discarded(NamedTuple):
    draft: Draft


Closed = Finished | Repeated | Discarded


def is_blank(draft: Draft) -> bool:
    sheet = draft.sheet
    if sheet is None or draft.unused_answers:
        return not draft.unused_answers
    return sheet == ruleset_of(sheet).new_sheet(sheet.settings, npc=sheet.npc, rolled=sheet.rolled)


def name_of(draft: Draft) -> str:
    unused = draft.unused_answers.get("name")
    return unused.text if unused else draft.sheet.name if draft.sheet else ""


async def own(seat: Seat, draft_id: int) -> Draft:
    draft = await seat.get(stores.drafts, draft_id, "builder")
    if draft.user_id != seat.user_id:
        raise Refusal("That is someone else's builder. Open yours with /char create or /char edit.")
    return draft


async def _mine(seat: Seat) -> list[Draft]:
    found = await queries.new_drafts.all(seat.tx, campaign=seat.campaign.id, user=seat.user_id)
    return [draft for draft in found if seat.is_gm or not draft.npc]


async def started(seat: Seat) -> list[Draft]:
    """The caller's unfinished new characters, the latest first."""
    return [draft for draft in await _mine(seat) if not is_blank(draft)]


def require_room(others: list[Draft]) -> None:
    if len(others) >= MOST_DRAFTS:
        names = listing(filter(None, map(name_of, others)))
        raise Refusal(
            f"You have {MOST_DRAFTS} drafts, the limit. Finish or discard one in /char create. "
            + (f"Its name option opens {names}." if names else "")
        )


def _resumes(draft: Draft, rules: str | None, name: str | None, npc: bool | None) -> bool:
    """Whether a command is about this draft: nothing that it says names another."""
    is_named_alike = name is None or (bool(fold(name)) and fold(name) == fold(name_of(draft)))
    return (
        npc in (None, draft.npc)
        and (draft.sheet is None or rules in (None, draft.sheet.rules))
        and is_named_alike
    )


async def resumed_or_new(
    seat: Seat, rules: str | None, name: str | None, npc: bool | None
) -> Draft:
    mine = await _mine(seat)
    begun = [draft for draft in mine if not is_blank(draft)]
    if resumed := next((draft for draft in begun if _resumes(draft, rules, name, npc)), None):
        return resumed
    require_room(begun)
    # Its buttons may still be on screen, so a blank draft never changes from NPC to player's.
    if blank := next((d for d in mine if is_blank(d) and d.npc == bool(npc)), None):
        return blank.replace(sheet=None, base=None)
    draft = Draft(
        campaign_id=seat.campaign.id, user_id=seat.user_id, npc=bool(npc), updated_at=seat.now
    )
    return await stores.drafts.add(seat.tx, draft)


async def close(seat: Seat, draft: Draft, done: Finished) -> None:
    """All that it still needs is where its work went, in case a button is pressed again."""
    match done:
        case RequestView(request):
            outcome = DraftOutcome(request_id=request.id)
        case Revised(character, entry):
            outcome = DraftOutcome(character_id=character.id, entry_id=entry.id)
        case _:
            outcome = DraftOutcome(character_id=done.id)
    emptied: dict[str, object] = {"base": None, "sheet": None, "unused_answers": {}}
    await stores.drafts.change(seat.tx, draft, closed_at=seat.now, outcome=outcome, **emptied)


async def what_became_of(seat: Seat, draft: Draft) -> Closed:
    if (outcome := draft.outcome) is None:
        return Discarded(draft)
    if outcome.request_id:
        return again(seat, await requests.find(seat, outcome.request_id))
    character = await roster.visible(seat, outcome.character_id)
    if outcome.entry_id:
        return again(seat, Revised(character, await entry_of(seat, character, outcome.entry_id)))
    arrival = await queries.moments_of.first(seat.tx, character=character.id)
    if arrival is None or arrival.message_id:
        return Repeated(character)
    seat.note_message_on(stores.chronicle, arrival)
    return character
