"""One draft on the workbench: reading answers into it, judging it and finishing it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from bot.db import stores
from bot.db.changes import Arrival, Belongings
from bot.db.records import Character, Draft, Unread
from bot.services import arrivals, edits, roster
from bot.services.requests import Asked
from bot.services.revisions import Revised
from bot.services.seat import Outdated, Seat
from rules.core.library import Library
from rules.core.merge import merge
from rules.core.refusal import Refusal
from rules.core.sheet import Question, Sheet
from rules.core.text import fold, storable


class Bench(NamedTuple):
    """A draft with everything that the builder says about it."""

    draft: Draft
    sheet: Sheet
    questions: list[Question]
    problems: list[str]
    reasons_to_ask: tuple[str, ...]

    @property
    def is_blank(self) -> bool:
        return is_blank(self.draft)


Finished = Character | Revised | Asked


def is_blank(draft: Draft) -> bool:
    sheet = draft.sheet
    if sheet is None or draft.unread:
        return not draft.unread
    return sheet == sheet.parse(
        {"npc": sheet.npc, "settings": sheet.settings, "rolled": sheet.rolled}
    )


async def own_draft(seat: Seat, draft_id: int) -> Draft:
    draft = await seat.get(stores.drafts, draft_id, "builder")
    if draft.user_id != seat.user_id:
        raise Refusal("That is someone else's builder. Open yours with /char create or /char edit.")
    return draft


class Builder:
    """One draft, for the length of one interaction."""

    def __init__(
        self, seat: Seat, draft: Draft, library: Library, character: Character | None
    ) -> None:
        self.seat, self.draft, self.library, self.character = seat, draft, library, character

    @classmethod
    async def of(cls, seat: Seat, draft: Draft) -> "Builder":
        if draft.npc:
            seat.require_gm("make an NPC")
        character = await roster.playing(seat, draft.character_id) if draft.character_id else None
        return cls(seat, draft, await seat.library(), character)

    @classmethod
    async def load(cls, seat: Seat, draft_id: int) -> "Builder":
        return await cls.of(seat, await own_draft(seat, draft_id))

    @property
    def sheet(self) -> Sheet:
        if self.draft.sheet is None:
            raise Outdated("Pick the rules first.")
        return self.draft.sheet

    @property
    def chosen(self) -> Mapping[str, object]:
        return self.seat.campaign.chosen_for(self.sheet.rules)

    def questions(self) -> dict[str, Question]:
        return {q.key: q for q in self.sheet.questions(self.library, self.chosen)}

    def change(self, sheet: Sheet) -> None:
        """An answer that could not be read is dropped once a tap has replaced it."""
        before = self.questions()
        self.draft = self.draft.replace(sheet=sheet)
        changed = {key for key, q in self.questions().items() if q.text != before.get(key, q).text}
        unread = {key: typed for key, typed in self.draft.unread.items() if key not in changed}
        self.draft = self.draft.replace(unread=unread)

    def suggest(self) -> None:
        """A section with an answer waiting to be mended is not empty, and is left as it is."""
        unread, before = self.draft.unread, self.questions()
        self.draft = self.draft.replace(sheet=self.sheet.suggest(self.library, self.chosen))
        self.answer({key: before[key].text for key in unread if key in before})
        self.draft = self.draft.replace(unread=unread)

    def answer(self, typed: Mapping[str, str]) -> None:
        unread = dict(self.draft.unread)
        for key, text in typed.items():
            unread[key] = Unread(text=storable(text))
            if self.draft.sheet is None:
                continue
            question = self.questions().get(key)
            try:
                if question is None:
                    raise Refusal(f"A {self.sheet.title} character has no {key} here.")
                if text != question.text:
                    self.draft = self.draft.replace(sheet=question.answer(text))
                del unread[key]
            except Refusal as refusal:
                unread[key] = unread[key].replace(why=storable(str(refusal)))
        self.draft = self.draft.replace(unread=unread)

    async def begin(self, rules: str) -> None:
        """Take up a ruleset, and read by it whatever was typed before."""
        ruleset = self.seat.ruleset(rules)
        settings = self.seat.campaign.creation_settings(rules)
        sheet = ruleset.parse({"npc": self.draft.npc, "settings": settings})
        self.draft = self.draft.replace(sheet=sheet)
        await self.catch_up()
        self.answer({key: typed.text for key, typed in self.draft.unread.items()})

    async def catch_up(self) -> None:
        """Follow what has happened to the character, or to the campaign's rules, meanwhile."""
        sheet, base = self.sheet, self.draft.base
        if self.character and base:
            # A conflict stays in the draft, where it is reported as a problem.
            with suppress(Refusal):
                current = self.character.sheet
                self.draft = self.draft.replace(base=current, sheet=merge(base, sheet, current))
            return
        # An NPC's own level is among its settings.
        settings = (
            sheet.settings if sheet.npc else self.seat.campaign.creation_settings(sheet.rules)
        )
        if settings != sheet.settings:
            sheet = sheet.under(settings)
        rolled = await arrivals.kept_roll(self.seat, sheet)
        self.draft = self.draft.replace(sheet=sheet.replace(rolled=rolled))

    async def save(self) -> Bench:
        await self.catch_up()
        await self.store()
        return await self.bench()

    async def store(self) -> None:
        draft = self.draft
        await stores.drafts.change(
            self.seat.tx,
            draft,
            base=draft.base,
            sheet=draft.sheet,
            unread=draft.unread,
            updated_at=self.seat.now,
        )

    async def bench(self) -> Bench:
        seat, draft, sheet, questions = self.seat, self.draft, self.sheet.filled(), self.questions()
        problems = [
            f"{questions[k].label}: {u.why}" for k, u in draft.unread.items() if k in questions
        ]
        problems += sheet.problems()
        if fold(sheet.name) and (
            clash := await roster.name_clash(seat, sheet.name, draft.character_id)
        ):
            problems.append(clash)
        if self.character and draft.base:
            try:
                merged = merge(draft.base, sheet, self.character.sheet)
                reasons = edits.reasons_to_ask(seat, self.character, merged, self.library)
            except Refusal as conflict:
                problems, reasons = [f"{conflict} Discard this edit to start afresh."], ()
        else:
            problems += sheet.starting_problems()
            reasons = () if seat.is_gm else self._reasons_to_ask_for_new(sheet)
        return Bench(draft, sheet, list(questions.values()), problems, reasons)

    def _reasons_to_ask_for_new(self, sheet: Sheet) -> tuple[str, ...]:
        reasons = sheet.always_asks(None, self.library)
        if self.seat.campaign.needs_approval:
            reasons.append("New characters need approval here.")
        return tuple(reasons)

    async def finish(self, bench: Bench) -> Finished:
        await stores.drafts.remove(self.seat.tx, self.draft)
        if self.character and self.draft.base:
            if bench.sheet == self.draft.base:
                raise Refusal("Nothing has changed yet. Press a section to edit it, or Discard.")
            return await edits.submit(self.seat, self.character, self.draft.base, bench.sheet)
        self.seat.ruleset(bench.sheet.rules)
        belongings = Belongings.parse({"sheet": bench.sheet})
        return await arrivals.arrive(
            self.seat, Arrival(belongings=belongings, reasons=bench.reasons_to_ask)
        )
