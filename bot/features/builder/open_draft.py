"""One draft for the length of an interaction: reading answers into it, judging and finishing it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from bot.core import roster
from bot.core.history import Revised
from bot.core.seat import Outdated, Seat
from bot.db import stores
from bot.db.records import Character, Draft, UnusedAnswer
from bot.features.characters import arrivals, kept_rolls
from bot.features.characters.arrivals import Arrival, PortableCharacter
from bot.features.history import edits
from bot.features.requests.kinds import RequestView
from rules import registry
from rules.core.builder import Builder, Question
from rules.core.library import Library
from rules.core.merge import merge
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from rules.core.text import fold, storable
from rules.registry import ruleset_of


class DraftView(NamedTuple):
    """A draft with everything that the builder says about it."""

    draft: Draft
    sheet: Sheet
    questions: list[Question]
    problems: list[str]
    reasons_to_ask: tuple[str, ...]

    @property
    def builder(self) -> Builder[Any]:
        return registry.builder(self.sheet)

    @property
    def is_blank(self) -> bool:
        return is_blank(self.draft)


Finished = Character | Revised | RequestView


def is_blank(draft: Draft) -> bool:
    sheet = draft.sheet
    if sheet is None or draft.unused_answers:
        return not draft.unused_answers
    return sheet == ruleset_of(sheet).new_sheet(sheet.settings, npc=sheet.npc, rolled=sheet.rolled)


async def own_draft(seat: Seat, draft_id: int) -> Draft:
    draft = await seat.get(stores.drafts, draft_id, "builder")
    if draft.user_id != seat.user_id:
        raise Refusal("That is someone else's builder. Open yours with /char create or /char edit.")
    return draft


class OpenDraft:
    def __init__(
        self, seat: Seat, draft: Draft, library: Library, character: Character | None
    ) -> None:
        self.seat = seat
        self.draft = draft
        self.library = library
        self.character = character

    @classmethod
    async def of(cls, seat: Seat, draft: Draft) -> "OpenDraft":
        if draft.npc:
            seat.require_gm("make an NPC")
        character = await roster.playing(seat, draft.character_id) if draft.character_id else None
        return cls(seat, draft, await seat.library(), character)

    @classmethod
    async def load(cls, seat: Seat, draft_id: int) -> "OpenDraft":
        return await cls.of(seat, await own_draft(seat, draft_id))

    @property
    def sheet(self) -> Sheet:
        if self.draft.sheet is None:
            raise Outdated("Pick the rules first.")
        return self.draft.sheet

    @property
    def builder(self) -> Builder[Any]:
        overrides = self.seat.campaign.overrides_for(self.sheet.rules)
        return registry.builder(self.sheet, self.library, overrides)

    def questions(self) -> dict[str, Question]:
        return {q.key: q for q in self.builder.questions()}

    def change(self, sheet: Sheet) -> None:
        """An answer that could not be read is dropped once a tap has replaced it."""
        before = self.questions()
        self.draft = self.draft.replace(sheet=sheet)
        changed = {key for key, q in self.questions().items() if q.text != before.get(key, q).text}
        unused = {
            key: typed for key, typed in self.draft.unused_answers.items() if key not in changed
        }
        self.draft = self.draft.replace(unused_answers=unused)

    def suggest(self) -> None:
        """A section with an answer waiting to be mended is not empty, and is left as it is."""
        unused = self.draft.unused_answers
        before = self.questions()
        self.draft = self.draft.replace(sheet=self.builder.suggest())
        self.answer({key: before[key].text for key in unused if key in before})
        self.draft = self.draft.replace(unused_answers=unused)

    def answer(self, typed: Mapping[str, str]) -> None:
        unused = dict(self.draft.unused_answers)
        for key, text in typed.items():
            unused[key] = UnusedAnswer(text=storable(text))
            if self.draft.sheet is None:
                continue
            question = self.questions().get(key)
            try:
                if question is None:
                    raise Refusal(f"A {ruleset_of(self.sheet).title} character has no {key} here.")
                if text != question.text:
                    self.draft = self.draft.replace(sheet=question.answer(text))
                del unused[key]
            except Refusal as refusal:
                unused[key] = unused[key].replace(why=storable(str(refusal)))
        self.draft = self.draft.replace(unused_answers=unused)

    async def begin(self, rules: str) -> None:
        """Take up a ruleset, and read by it whatever was typed before."""
        ruleset = self.seat.ruleset(rules)
        settings = self.seat.campaign.creation_settings(rules)
        sheet = ruleset.new_sheet(settings, npc=self.draft.npc)
        self.draft = self.draft.replace(sheet=sheet)
        await self.catch_up()
        self.answer({key: typed.text for key, typed in self.draft.unused_answers.items()})

    async def catch_up(self) -> None:
        """Follow what has happened to the character, or to the campaign's rules, meanwhile."""
        sheet = self.sheet
        if self.character and (base := self.draft.base):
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
        rolled = await kept_rolls.for_new(self.seat, sheet)
        self.draft = self.draft.replace(sheet=sheet.replace(rolled=rolled))

    async def save(self) -> DraftView:
        await self.catch_up()
        await self.store()
        return await self.view()

    async def store(self) -> None:
        draft = self.draft
        await stores.drafts.change(
            self.seat.tx,
            draft,
            base=draft.base,
            sheet=draft.sheet,
            unused_answers=draft.unused_answers,
            updated_at=self.seat.now,
        )

    async def view(self) -> DraftView:
        seat, draft = self.seat, self.draft
        sheet = self.sheet.filled()
        questions = self.questions()
        problems = [
            f"{questions[k].label}: {u.why}"
            for k, u in draft.unused_answers.items()
            if k in questions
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
                problems = [f"{conflict} Discard this edit to start afresh."]
                reasons = ()
        else:
            problems += sheet.starting_problems()
            reasons = () if seat.is_gm else self._reasons_to_ask_for_new(sheet)
        return DraftView(draft, sheet, list(questions.values()), problems, reasons)

    def _reasons_to_ask_for_new(self, sheet: Sheet) -> tuple[str, ...]:
        reasons = sheet.always_asks(None, self.library)
        if self.seat.campaign.needs_approval:
            reasons.append("New characters need approval here.")
        return tuple(reasons)

    async def finish(self, view: DraftView) -> Finished:
        await stores.drafts.remove(self.seat.tx, self.draft)
        if self.character and self.draft.base:
            if view.sheet == self.draft.base:
                raise Refusal("Nothing has changed yet. Press a section to edit it, or Discard.")
            return await edits.submit(self.seat, self.character, self.draft.base, view.sheet)
        self.seat.ruleset(view.sheet.rules)
        character = PortableCharacter.model_validate({"sheet": view.sheet})
        return await arrivals.arrive(
            self.seat, Arrival(character=character, reasons=view.reasons_to_ask)
        )
