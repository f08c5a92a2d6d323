"""A change to a sheet: made at once, or put to the GM."""

from contextlib import suppress
from functools import partial
from typing import Literal

from bot.core.history import Revised
from bot.core.seat import Seat
from bot.db import stores
from bot.db.records import Character, Draft
from bot.features.history import service
from bot.features.history.announcements import announcing
from bot.features.requests import service as requests
from bot.features.requests.kinds import Outcome, RequestKind, RequestText, RequestView, reason_lines
from bot.ui import blocks
from bot.ui.markdown import escape, small
from rules import registry
from rules.core.builder import Builder
from rules.core.library import Library
from rules.core.merge import merge
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from rules.core.text import listing
from rules.core.view import Dial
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
    # The one that it puts back, if it is a redo.
    redoes: int | None = None
    # The parts of the same edit that needed no GM, and so did not wait.
    saved: tuple[str, ...] = ()

    def subject(self) -> str:
        return "Undo" if self.undoes else "Redo" if self.redoes else "Edit"

    def text(self, view: RequestView) -> RequestText:
        changes = blocks.change_lines(blocks.changes(self.base, self.proposed))
        saved = small(f"Saved already: {listing(self.saved)}") if self.saved else None
        what = "An undo" if self.undoes else "A redo" if self.redoes else "An edit"
        return RequestText(
            f"### 📝 {what} for {escape(view.sheet.name)}",
            [*reason_lines(self.reasons[:MOST_REASONS]), *changes, saved],
        )

    def applied(self, sheet: Sheet) -> Sheet:
        return merge(self.base, self.proposed, sheet).legal()

    async def carry_out(self, seat: Seat, view: RequestView) -> Outcome:
        assert view.character
        return Outcome((await self.make(seat, view.character)).character)

    async def make(self, seat: Seat, character: Character) -> Revised:
        sheet = self.applied(character.sheet)
        await require_no_held_slot(seat, character, sheet)
        if (entry_id := self.undoes or self.redoes) is None:
            return await service.save(seat, character, sheet)
        entry = await service.entry_of(seat, character, entry_id)
        if entry.undoable != bool(self.undoes):
            raise Refusal(f"That change has been {'undone' if self.undoes else 'redone'} already.")
        if self.undoes:
            return await service.take_back(seat, character, sheet, entry, can_redo=True)
        return await service.put_back(seat, character, sheet, entry)

    async def turn_down(self, seat: Seat, view: RequestView) -> str:
        if self.undoes or self.redoes:
            return ""
        draft = Draft(
            campaign_id=seat.campaign.id,
            user_id=view.request.user_id,
            character_id=view.request.character_id,
            base=self.base,
            sheet=self.proposed,
            updated_at=seat.now,
        )
        await stores.drafts.add(seat.tx, draft)
        return "Your changes are back in /char edit."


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


async def require_no_held_slot(seat: Seat, character: Character, sheet: Sheet) -> None:
    if await requests.takes_held_slot(seat, character, sheet):
        raise Refusal(
            "That takes what a waiting reveal holds, or a sealed one. Settle it in /pending first."
        )


def _with_answer(key: str, text: str, builder: Builder[Sheet]) -> Sheet:
    asked = (question for question in builder.questions() if question.key == key)
    return next((question.answer(text) for question in asked), builder.sheet)


def _with_dial(wanted: Dial, builder: Builder[Sheet]) -> Sheet:
    dials = (dial for dial in builder.dials() if dial.name == wanted.name)
    return next((builder.set_dial(dial, wanted.value) for dial in dials), builder.sheet)


async def _free_part(seat: Seat, character: Character, sheet: Sheet, library: Library) -> Sheet:
    """The character with each part of an edit that could have been saved by itself."""
    overrides = seat.campaign.overrides_for(sheet.rules)
    free = character.sheet
    before, after = (registry.builder(each, library, overrides) for each in (free, sheet))
    parts = [partial(_with_answer, key, text) for key, text in before.answers_for(sheet).items()]
    if not after.dialled():
        unmoved = before.dials()
        parts += [partial(_with_dial, dial) for dial in after.dials() if dial not in unmoved]
    for part in parts:
        with suppress(Refusal):
            tried = part(registry.builder(free, library, overrides)).legal()
            await require_no_held_slot(seat, character, tried)
            if not reasons_to_ask(seat, character, tried, library):
                free = tried
    return free


async def submit(
    seat: Seat, character: Character, base: Sheet, proposed: Sheet
) -> Revised | RequestView:
    sheet = merge(base, proposed, character.sheet).legal()
    await require_no_held_slot(seat, character, sheet)
    library = await seat.library()
    if not (reasons := reasons_to_ask(seat, character, sheet, library)):
        return announcing(seat, await service.save(seat, character, sheet))
    free = await _free_part(seat, character, sheet, library)
    saved: tuple[str, ...] = ()
    if free != character.sheet:
        saved = service.parts_changed(character.sheet, free) or ("ratings",)
        character, _ = await service.save(seat, character, free)
    edit = Edit(base=character.sheet, proposed=sheet, reasons=reasons, saved=saved)
    return await requests.ask(seat, character, edit)
