"""A ruling: whether a Theme covers something."""

from typing import Literal, Self

from bot.core import chronicle, history, roster
from bot.core.audiences import audience_of
from bot.core.roster import Who
from bot.core.seat import Outdated, Seat, digest, writes
from bot.db.kinds import Tale
from bot.db.records import Character
from bot.features.calls import service as calls
from bot.features.requests import decisions
from bot.features.requests import service as requests
from bot.features.requests.kinds import Outcome, RequestText, RequestView
from bot.features.themes import service, stakes
from bot.features.themes.stakes import Rollable, Stake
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
    partly: bool = False

    def headline(self) -> str:
        return f"Ruled on {self.theme}"

    def tale(self, who: str) -> str:
        verb = "partly covers" if self.partly else "covers"
        return f"{who}'s {self.theme} {verb} {self.covers or 'something new'}"


class Ruling(Rollable):
    kind: Literal["ruling"] = "ruling"
    covers: str
    partly: bool = False

    def subject(self) -> str:
        return f"Ruling: {self.covers}"

    def text(self, view: RequestView) -> RequestText:
        covers = "partly covers" if self.partly else "covers"
        verbs = {"approved": covers, "declined": "does not cover"}
        verb = verbs.get(view.request.status, "might cover")
        if view.request.status in ("withdrawn", "void"):
            verb = "was never ruled to cover"
        theme = f"**{escape(view.sheet.name)}**'s Theme **{escape(self.theme)}**"
        return RequestText(f"⚖️ {theme} {verb}\n## {escape(self.covers)}", [self.stake_line(view)])

    def in_part(self, view: RequestView) -> Self | None:
        weighs_fit = isinstance(view.sheet, Themed) and view.sheet.weighs_fit
        return self.replace(partly=True) if weighs_fit else None

    def applied(self, sheet: Sheet) -> Sheet:
        assert isinstance(sheet, Themed)
        return sheet.covering(self.theme, self.covers, partly=self.partly)

    async def carry_out(self, seat: Seat, view: RequestView) -> Outcome:
        assert view.character
        sheet = self.applied(view.sheet)
        event = Ruled(theme=self.theme, covers=self.covers, partly=self.partly)
        revised = await history.revise(seat, view.character, sheet, event)
        if not audience_of(sheet).is_secret:
            await chronicle.add(seat, event, view.character.id, entry_id=revised.entry.id)
        return Outcome(revised.character)

    def wording(self) -> str:
        return self.covers

    async def reworded(self, seat: Seat, view: RequestView, text: str) -> Self:
        ruling = self.replace(covers=required(text, "What it covers"))
        ruling.applied(view.sheet)
        return ruling


async def _ask(
    seat: Seat, character: Character, theme: str, to: str, stake: Stake | None = None
) -> RequestView:
    sheet = service.themed(character)
    change = Ruling(theme=sheet.held(theme), covers=required(to, "What it covers"), stake=stake)
    change.applied(sheet)
    earlier = await requests.asked_again(seat, character, lambda asked: asked == change)
    if isinstance(earlier, RequestView):
        return earlier
    return await requests.ask(seat, await history.end_grace(seat, character), change)


@writes
async def ask(seat: Seat, who: Who, theme: str, to: str) -> RequestView:
    character = await roster.playing(seat, who)
    view = await _ask(seat, character, theme, to)
    # Only a GM plays an NPC, and has nobody to ask.
    return view if character.owner_id else (await decisions.grant(seat, view)).view


@writes
async def ask_for_call(
    seat: Seat, call_id: int, character_id: int, theme_digest: int, to: str
) -> RequestView:
    _, character = await calls.yet_to_roll(seat, call_id, character_id)
    themes = {digest(name): name for name in service.themed(character).themes}
    if theme_digest not in themes:
        raise Outdated(f"That is no longer on {character.name}'s sheet.")
    stake = await stakes.of_call(seat, character, call_id)
    return await _ask(seat, character, themes[theme_digest], to, stake)
