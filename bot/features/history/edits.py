"""An edit or an undo: made at once, or put to the GM."""

from typing import Literal

from bot.core import roster
from bot.core.caller import Caller
from bot.core.history import Revised
from bot.core.roster import Who
from bot.core.seat import Outdated, Seat, writes
from bot.db.records import Character, Entry
from bot.features.history import cards, queries, service
from bot.features.requests import cards as request_cards
from bot.features.requests import service as requests
from bot.features.requests.kinds import Outcome, RequestKind, RequestText, RequestView, reason_lines
from bot.ui import blocks
from bot.ui.cards import Reply
from bot.ui.markdown import escape
from rules.core.library import Library
from rules.core.merge import merge
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from rules.registry import AnySheet

GRACE_SECONDS = 60 * 60
# An edit's before/after shows the rest.
MOST_REASONS = 3


class Edit(RequestKind):
    kind: Literal["edit"] = "edit"
    base: AnySheet
    proposed: AnySheet
    reasons: tuple[str, ...]
    # The history entry that it takes back, if it is an undo.
    undoes: int | None = None

    def subject(self) -> str:
        return "Undo" if self.undoes else "Edit"

    def text(self, view: RequestView) -> RequestText:
        changes = blocks.change_lines(blocks.changes(self.base, self.proposed))
        return RequestText(
            f"### 📝 {'An undo' if self.undoes else 'An edit'} for {escape(view.sheet.name)}",
            [*reason_lines(self.reasons[:MOST_REASONS]), *changes],
        )

    def applied(self, sheet: Sheet) -> Sheet:
        return merge(self.base, self.proposed, sheet).legal()

    async def carry_out(self, seat: Seat, view: RequestView) -> Outcome:
        assert view.character
        revised = await service.save(seat, view.character, self.applied(view.sheet), self.undoes)
        return Outcome(revised.character)


def reasons_to_ask(
    seat: Seat, character: Character, sheet: Sheet, library: Library
) -> tuple[str, ...]:
    if seat.is_gm:
        return ()
    before = character.sheet
    beyond = sheet.beyond_spending(before)
    is_fresh = not character.grace_ended and seat.now - character.created_at <= GRACE_SECONDS
    if is_fresh and not seat.campaign.needs_approval and not sheet.starting_problems():
        beyond = []
    return tuple(dict.fromkeys([*sheet.always_asks(before, library), *beyond]))


async def submit(
    seat: Seat, character: Character, base: Sheet, proposed: Sheet, undoing: Entry | None = None
) -> Revised | RequestView:
    sheet = merge(base, proposed, character.sheet).legal()
    reasons = reasons_to_ask(seat, character, sheet, await seat.library())
    undoes = undoing.id if undoing else None
    is_anothers = undoing and (undoing.approved_by or undoing.asked_by) != seat.user_id
    if is_anothers and not (reasons or seat.is_gm):
        reasons = ("It takes back someone else's change.",)
    if reasons:
        edit = Edit(base=character.sheet, proposed=sheet, reasons=reasons, undoes=undoes)
        return await requests.ask(seat, character, edit)
    if not seat.is_gm and await requests.takes_held_slot(seat, character, sheet):
        raise Refusal("That spends what a waiting reveal holds. Withdraw it in /pending first.")
    return await service.save(seat, character, sheet, undoes)


@writes
async def undo(seat: Seat, who: Who, entry_id: int | None = None) -> Revised | RequestView:
    """Take back the latest change. A button names the one that it was drawn for."""
    character = await roster.playing(seat, who)
    entry = await queries.last_undoable.first(seat.tx, character=character.id)
    if entry_id is not None and (entry is None or entry.id != entry_id):
        raise Outdated(f"That is no longer the latest change to {character.name}.")
    if not (entry and entry.before and entry.after):
        raise Refusal(
            f"{character.name} has no change to undo. HP and MP are set with /hp and /mp."
        )
    return await submit(seat, character, entry.after, entry.before, undoing=entry)


def reply(done: Revised | RequestView, caller: Caller) -> Reply:
    return (
        request_cards.posted(done, caller) if isinstance(done, RequestView) else cards.revised(done)
    )
