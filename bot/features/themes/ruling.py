"""A ruling: whether a Theme covers something."""

from typing import Literal, Self

from bot.core import history, roster
from bot.core.audiences import TABLE, Audience
from bot.core.roster import Who
from bot.core.seat import Seat, writes
from bot.db.kinds import Event
from bot.features.requests import service as requests
from bot.features.requests.kinds import Outcome, RequestText, RequestView, Rewordable
from bot.features.themes import service
from bot.ui.markdown import escape
from rules.core.sheet import Sheet
from rules.core.text import required
from rules.mechanics.themes import Themed


class Ruled(Event):
    kind: Literal["ruled"] = "ruled"
    theme: str

    def headline(self) -> str:
        return f"Ruled on {self.theme}"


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
        revised = await history.revise(seat, view.character, sheet, Ruled(theme=self.theme))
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
