"""One draft for the length of an interaction: reading answers into it, judging and finishing it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from bot.core import roster
from bot.core.seat import Outdated, Seat
from bot.db import stores
from bot.db.records import Character, Draft, UnusedAnswer
from bot.features.builder import drafts
from bot.features.builder.drafts import Finished
from bot.features.characters import arrivals, kept_rolls
from bot.features.characters.arrivals import Arrival, PortableCharacter
from bot.features.history import edits
from bot.features.ideas import service as ideas
from rules import registry
from rules.core.builder import UNINSPIRED, Builder, Muse, Question
from rules.core.library import Library
from rules.core.merge import merge
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from rules.core.text import fold, storable
from rules.mechanics.ideas import name as name_idea
from rules.mechanics.theme_builders import has_room_for_a_theme
from rules.registry import ruleset_of


class DraftView(NamedTuple):
    """A draft with everything that the builder says about it."""

    draft: Draft
    sheet: Sheet
    builder: Builder[Any]
    questions: list[Question]
    problems: list[str]
    reasons_to_ask: tuple[str, ...]
    # The keys of the questions whose answers were refused, or whose name is taken.
    to_mend: list[str]
    other_drafts: list[Draft]

    @property
    def is_blank(self) -> bool:
        return drafts.is_blank(self.draft)

    @property
    def takes_ideas(self) -> bool:
        """In play, a Theme is revealed instead. And a tap would replace Themes typed amiss."""
        if self.draft.character_id or "themes" in self.to_mend:
            return False
        return has_room_for_a_theme(self.builder)


# After the key of a question, for the entries of its answer that could not be read.
LEFT_OUT = ", left out"


class OpenDraft:
    def __init__(
        self, seat: Seat, draft: Draft, library: Library, character: Character | None
    ) -> None:
        self.seat = seat
        self.draft = draft
        self.library = library
        self.character = character

    @classmethod
    async def of(cls, seat: Seat, draft: Draft) -> OpenDraft:
        if draft.closed_at:
            raise Outdated("That builder is closed. Open another with /char create or /char edit.")
        if draft.npc:
            seat.require_gm("make an NPC")
        character = await roster.playing(seat, draft.character_id) if draft.character_id else None
        return cls(seat, draft, await seat.library(), character)

    @classmethod
    async def load(cls, seat: Seat, draft_id: int) -> OpenDraft:
        return await cls.of(seat, await drafts.own(seat, draft_id))

    @property
    def sheet(self) -> Sheet:
        if self.draft.sheet is None:
            raise Outdated("Pick the rules first.")
        return self.draft.sheet

    @property
    def builder(self) -> Builder[Any]:
        return self._builder_of(self.sheet)

    def _builder_of(self, sheet: Sheet, muse: Muse = UNINSPIRED) -> Builder[Any]:
        overrides = self.seat.campaign.overrides_for(sheet.rules)
        return registry.builder(sheet, self.library, overrides, muse)

    def questions(self) -> dict[str, Question]:
        return {q.key: q for q in self.builder.in_order()}

    def _choose(self, sheet: Sheet) -> None:
        """A new character's base is the player's own work, without what Suggest has added."""
        own = self.draft.base
        if own and not self.character:
            for key, text in self.builder.answers_for(sheet).items():
                asked = {each.key: each for each in self._builder_of(own).questions()}
                try:
                    own = asked[key].answer(text) if key in asked else own
                except Refusal:
                    # It rests on what was suggested, so all of that is the player's now.
                    own = sheet
        self.draft = self.draft.replace(sheet=sheet, base=own)

    def change(self, sheet: Sheet) -> None:
        """An answer that could not be read is dropped once a tap has replaced it."""
        changed = self.builder.answers_for(sheet)
        self._choose(sheet)
        unused = {
            key: typed for key, typed in self.draft.unused_answers.items() if key not in changed
        }
        self.draft = self.draft.replace(unused_answers=unused)

    def salvage(self) -> None:
        """Before dials replace a list with a typo in it, take from it all that can be read."""
        unused = dict(self.draft.unused_answers)
        for key in self.builder.dialled() if unused else ():
            if typed := unused.pop(key, None):
                sheet, left_out = self.questions()[key].salvage(typed.text)
                self._choose(sheet or self.sheet)
                if left_out:
                    unused[key + LEFT_OUT] = typed.replace(text=", ".join(left_out))
        self.draft = self.draft.replace(unused_answers=unused)

    async def suggest(self) -> None:
        """Afresh each time. A section with an answer waiting to be mended is left as it is."""
        seat = self.seat
        unused = self.draft.unused_answers
        held = await ideas.held_themes(seat, self.sheet)
        self.draft = self.draft.replace(sheet=self.draft.base or self.sheet, base=None)
        await self.catch_up()
        own = self.sheet
        before = self.questions()
        sheet = self._builder_of(own, Muse(seat.caller.chance, held)).suggest()
        if not fold(sheet.name):
            taken = (listed.name for listed in await roster.known(seat))
            genre = ideas.genre_for(seat, sheet)
            sheet = sheet.replace(name=name_idea(genre, seat.caller.chance, taken))
        self.draft = self.draft.replace(sheet=sheet)
        self.answer({key: before[key].text for key in unused if key in before})
        self.draft = self.draft.replace(base=own, unused_answers=unused)

    def answered(self) -> set[str]:
        """The keys of all that has been typed or tapped."""
        keys = set(self.draft.unused_answers)
        if sheet := self.draft.sheet:
            blank = ruleset_of(sheet).new_sheet(sheet.settings, npc=sheet.npc, rolled=sheet.rolled)
            keys.update(self._builder_of(blank).answers_for(sheet))
        return keys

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
                    self._choose(question.answer(text))
                    unused.pop(key + LEFT_OUT, None)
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
        seat = self.seat
        draft = self.draft
        sheet = self.sheet.filled()
        questions = self.questions()
        to_mend = [key for key in draft.unused_answers if key in questions]
        problems = [f"{questions[key].label}: {draft.unused_answers[key].why}" for key in to_mend]
        problems += sheet.problems()
        if fold(sheet.name) and (
            clash := await roster.name_clash(seat, sheet.name, draft.character_id)
        ):
            problems.append(clash)
            to_mend.append("name")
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
        started = [] if self.character else await drafts.started(seat)
        return DraftView(
            draft=draft,
            sheet=sheet,
            builder=self._builder_of(sheet),
            questions=list(questions.values()),
            problems=problems,
            reasons_to_ask=reasons,
            to_mend=to_mend,
            other_drafts=[each for each in started if each.id != draft.id],
        )

    def _reasons_to_ask_for_new(self, sheet: Sheet) -> tuple[str, ...]:
        reasons = sheet.always_asks(None, self.library)
        if self.seat.campaign.needs_approval:
            reasons.append("New characters need approval here.")
        return tuple(reasons)

    async def finish(self, view: DraftView) -> Finished:
        done = await self._hand_in(view)
        await drafts.close(self.seat, self.draft, done)
        return done

    async def _hand_in(self, view: DraftView) -> Finished:
        if self.character and self.draft.base:
            if view.sheet == self.draft.base:
                raise Refusal("Nothing has changed yet. Press a section to edit it, or Discard.")
            return await edits.submit(self.seat, self.character, self.draft.base, view.sheet)
        self.seat.ruleset(view.sheet.rules)
        character = PortableCharacter.model_validate({"sheet": view.sheet})
        return await arrivals.arrive(
            self.seat, Arrival(character=character, reasons=view.reasons_to_ask)
        )
