"""A ruling: whether a Theme covers something."""

from typing import Literal, Self

from bot.core import chronicle, history, roster
from bot.core.audiences import TABLE, Audience
from bot.core.roster import Who
from bot.core.seat import Seat, writes
from bot.db.kinds import Tale
from bot.features.requests import service as requests
from bot.features.requests.kinds import Outcome, RequestText, RequestView, Rewordable
from bot.features.themes import service
from bot.ui.markdown import escape
from rules.core.sheet import Sheet
from rules.core.text import required
from rules.mechanics.themes import Themed


class Ruled(Tale):
    icon = "⚖️"
    is_on_the_sheet = True

    kind: Literal["ruled"] = "ruled"
    theme: str
    covers: str = ""

    def headline(self) -> str:
        return f"Ruled on {self.theme}"

    def tale(self, who: str) -> str:
        return f"{who}'s {self.theme} covers {self.covers or 'something new'}"


class Ruling(Rewordable):
    kind: Literal["ruling"] = "ruling"
    theme: str
    covers: str

    def subject(self) -> str:
        return f"Ruling: {self.covers}"

    def audience(self, view: RequestView) -> Audience:
        return TABLE

    def text(self, view: RequestView) -> RequestText:
        verbs = {"approved": "covers", "declined": "does not cover"}
        verb = verbs.get(view.request.status, "might cover")
        if view.request.status in ("withdrawn", "void"):
            verb = "was never ruled to cover"
        theme = f"**{escape(view.sheet.name)}**'s Theme **{escape(self.theme)}**"
        return RequestText(f"⚖️ {theme} {verb}\n## {escape(self.covers)}")

    def applied(self, sheet: Sheet) -> Sheet:
        assert isinstance(sheet, Themed)
        return sheet.covering(self.theme, self.covers)

    async def carry_out(self, seat: Seat, view: RequestView) -> Outcome:
        assert view.character
        sheet = self.applied(view.sheet)
        event = Ruled(theme=self.theme, covers=self.covers)
        revised = await history.revise(seat, view.character, sheet, event)
        await chronicle.add(seat, event, view.character.id, entry_id=revised.entry.id)
        return Outcome(revised.character)

    def wording(self) -> str:
        return self.covers

    async def reworded(self, seat: Seat, view: RequestView, text: str) -> Self:
        ruling = self.replace(covers=required(text, "What it covers"))
        ruling.applied(view.sheet)
        return ruling


@writes
async def ask(seat: Seat, who: Who, theme: str, to: str) -> RequestView:
    character = await roster.playing(seat, who)
    sheet = service.themed(character)
    change = Ruling(theme=sheet.held(theme), covers=required(to, "What it covers"))
    change.applied(sheet)
    return await requests.ask(seat, await history.end_grace(seat, character), change)
