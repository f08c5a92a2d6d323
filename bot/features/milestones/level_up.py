"""A player asks for a milestone."""

from typing import Literal

from bot.core import rehearsals, roster
from bot.core.seat import Outdated, Seat, writes
from bot.db import stores
from bot.features.milestones import cards, service
from bot.features.requests import service as requests
from bot.features.requests.kinds import Outcome, RequestKind, RequestText, RequestView
from bot.features.requests.service import AlreadyAsked
from bot.ui import blocks
from bot.ui.markdown import escape
from rules.core.refusal import Refusal
from rules.core.settings import Step
from rules.core.sheet import Sheet


class LevelUp(RequestKind):
    lapses_at_milestone = True

    kind: Literal["level-up"] = "level-up"
    step: Step
    title: str = ""

    def subject(self) -> str:
        return f"Level-up: {self.title}" if self.title else "Level-up"

    def text(self, view: RequestView) -> RequestText:
        head = f"### ⭐ A level-up for {escape(view.sheet.name)}"
        head += f"\n**{escape(self.title)}**" if self.title else ""
        if view.request.closed_at:
            return RequestText(head)
        try:
            gains = blocks.changes(view.sheet, self.applied(view.sheet))
        except Refusal as refusal:
            return RequestText(head, [escape(str(refusal))])
        return RequestText(head, blocks.change_lines(gains))

    def applied(self, sheet: Sheet) -> Sheet:
        return sheet.advance(self.step)

    async def carry_out(self, seat: Seat, view: RequestView) -> Outcome:
        """An approved level-up is a milestone like any other."""
        assert view.character
        granted = await service.grant_one(seat, view.character, self.step, self.title)
        return Outcome(view.character, news=cards.granted_card(granted))


async def _title(seat: Seat, character_id: int, titled_id: int) -> str:
    if not titled_id:
        return ""
    titled = await stores.milestones.by_id.first(seat.tx, row=titled_id)
    if titled is None or titled.character_id != character_id:
        raise Outdated("That card is too old. Run /levelup again.")
    return titled.title


@writes
async def ask(
    seat: Seat, character_id: int, step: Step, titled_id: int
) -> RequestView | AlreadyAsked:
    """Pressed again, as when its answer was lost, it gives the request that is waiting."""
    character = await roster.playing(seat, character_id)
    level_up = LevelUp(step=step, title=await _title(seat, character_id, titled_id))
    if earlier := await requests.asked_again(seat, character, lambda asked: asked == level_up):
        return earlier
    await service.try_step(seat, await rehearsals.alone(seat, character), step)
    return await requests.ask(seat, character, level_up)
