"""A new character joins the campaign, built here or imported: at once, or on the GM's word."""

from base64 import b64decode
from contextlib import suppress
from itertools import chain
from typing import Annotated, Literal

from pydantic import StringConstraints

from bot.core import chronicle, history, roster
from bot.core.audiences import audience_of
from bot.core.seat import Seat
from bot.db import stores
from bot.db.records import Character, Draft, Portrait
from bot.features.characters import events, kept_rolls, lines
from bot.features.characters.limits import require_room
from bot.features.requests import service as requests
from bot.features.requests.kinds import (
    Outcome,
    RequestKind,
    RequestText,
    RequestView,
    change_of,
    reason_lines,
)
from bot.routes import characters as routes
from bot.ui import blocks
from bot.ui.cards import Button
from bot.ui.markdown import escape, quoted, small
from rules.core.play_state import PlayState
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from rules.core.text import fold, quote
from rules.core.values import ONE_LINE, Json, Named, Prose, Value
from rules.parsing.notation import ROLL_LENGTH
from rules.registry import AnySheet


class PortableCharacter(Value):
    """All of a character that travels between tables, by the names in its file."""

    sheet: AnySheet
    condition: PlayState = PlayState.blank()
    saved_rolls: Named[Annotated[str, StringConstraints(max_length=ROLL_LENGTH, pattern=ONE_LINE)]]
    retired: bool = False
    note: Prose = ""
    # Each Theme that came out in play, with its story if it has one.
    stories: Named[Prose]
    # Base64.
    portrait: str = ""


def _belongings_renamed(old: Json) -> Json:
    return {"character" if key == "belongings" else key: value for key, value in old.items()}


class Arrival(RequestKind):
    upgrades = (_belongings_renamed,)

    kind: Literal["arrival"] = "arrival"
    character: PortableCharacter
    imported: bool = False
    reasons: tuple[str, ...] = ()

    def newcomer(self) -> Sheet:
        return self.character.sheet

    def subject(self) -> str:
        return "New character"

    def text(self, view: RequestView) -> RequestText:
        sheet = view.sheet
        deeds = {"open": "asks to join", "approved": "joins"}
        deed = deeds.get(view.request.status, "does not join")
        return RequestText(
            f"### 🚪 {escape(sheet.name)} {deed}\n{small(*blocks.about(sheet))}",
            chain(
                reason_lines(() if view.request.closed_at else self.reasons),
                [lines.unspent(sheet)],
                quoted(sheet.description),
                blocks.sheet_lines(sheet),
            ),
        )

    def next_steps(self, view: RequestView) -> list[Button]:
        return [Button("Sheet", routes.sheet(view.character.id))] if view.character else []

    def applied(self, sheet: Sheet) -> Sheet:
        return self.newcomer().legal()

    async def carry_out(self, seat: Seat, view: RequestView) -> Outcome:
        self.applied(view.sheet)
        character = await _admit(seat, view.request.user_id, self)
        return Outcome(character)

    async def turn_down(self, seat: Seat, view: RequestView) -> str:
        if self.imported:
            return ""
        draft = Draft(
            campaign_id=seat.campaign.id,
            user_id=view.request.user_id,
            sheet=self.newcomer(),
            updated_at=seat.now,
        )
        await stores.drafts.add(seat.tx, draft)
        return "Your draft is back in /char create."


def _name_refused(clash: str, arrival: Arrival) -> Refusal:
    way_on = " Use /char import again, with a new one in its name option."
    return Refusal(clash + way_on if arrival.imported else clash)


async def _require_place(seat: Seat, user_id: int, arrival: Arrival) -> None:
    sheet = arrival.newcomer()
    await require_room(seat, None if sheet.npc else user_id)
    if clash := await roster.name_clash(seat, sheet.name):
        raise _name_refused(clash, arrival)


async def arrive(seat: Seat, arrival: Arrival) -> Character | RequestView:
    """At once, unless there are reasons to ask the GM."""
    if not arrival.reasons:
        return await _admit(seat, seat.user_id, arrival)
    sheet = arrival.newcomer()
    await _require_place(seat, seat.user_id, arrival)
    for request in await requests.all_waiting(seat):
        if (other := change_of(request).newcomer()) and fold(other.name) == fold(sheet.name):
            clash = f"A character called {quote(sheet.name)} is already waiting for the GM."
            raise _name_refused(clash, arrival)
    return await requests.ask(seat, None, arrival)


async def _admit(seat: Seat, user_id: int, arrival: Arrival) -> Character:
    brought = arrival.character
    sheet = brought.sheet
    await _require_place(seat, user_id, arrival)
    if not (arrival.imported or sheet.npc):
        # The party may have advanced while this one waited for the GM.
        with suppress(Refusal):
            sheet = sheet.refit(seat.campaign.creation_settings(sheet.rules)).legal()
    character = Character(
        campaign_id=seat.campaign.id,
        owner_id=None if sheet.npc else user_id,
        name=sheet.name,
        key=fold(sheet.name),
        active_order=await roster.next_active_order(seat, user_id),
        # What the GM has looked over is not for the player to correct afterwards.
        grace_ended=arrival.imported or bool(arrival.reasons),
        has_portrait=bool(brought.portrait),
        created_at=seat.now,
        sheet=sheet,
        play_state=brought.condition,
        saved_rolls=brought.saved_rolls,
        retired=brought.retired,
        note=brought.note,
        revealed=tuple(brought.stories),
    )
    character = await stores.characters.add(seat.tx, character)
    if brought.portrait:
        portrait = Portrait(character_id=character.id, image=b64decode(brought.portrait))
        await stores.portraits.add(seat.tx, portrait)
    if sheet.rolled and not arrival.imported:
        await kept_rolls.use_up(seat, user_id, character)
    arrived = events.Arrived(imported=arrival.imported)
    await history.record(seat, character.id, arrived, after=sheet)
    if not audience_of(character).is_secret:
        await chronicle.add(seat, arrived, character.id)
    for theme, story in brought.stories.items():
        await chronicle.add(
            seat, events.Revealed(theme=theme, story=story), character.id, struck=sheet.npc
        )
    return character
