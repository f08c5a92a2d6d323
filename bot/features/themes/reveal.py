"""A reveal: asked for by a player, approved by the GM, and kept in history with its story."""

from typing import Literal, Self

from bot.core import history, roster
from bot.core.audiences import TABLE, Audience, audience_of
from bot.core.roster import Who
from bot.core.seat import Seat, writes
from bot.db.kinds import Event
from bot.features.requests import service as requests
from bot.features.requests.kinds import Outcome, RequestKind, RequestText, RequestView, Rewordable
from bot.features.themes import service
from bot.routes import themes as routes
from bot.ui.cards import GOLD, PRIMARY, Button
from bot.ui.markdown import escape, quoted
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from rules.core.text import listing, prose, quote, same_name, signed
from rules.mechanics.themes import Themed, theme_name


class Revealed(Event):
    kind: Literal["revealed"] = "revealed"
    theme: str
    story: str = ""

    def headline(self) -> str:
        return f"Revealed {self.theme}"

    def told(self) -> str:
        return self.story


class Reveal(Rewordable):
    approved_colour = GOLD
    holds_slot = True

    kind: Literal["reveal"] = "reveal"
    theme: str
    rating: int
    story: str = ""
    rolled: bool = False

    def subject(self) -> str:
        return f"Reveal: {self.theme}"

    def audience(self, view: RequestView) -> Audience:
        return TABLE

    def text(self, view: RequestView) -> RequestText:
        name, theme = escape(view.sheet.name), escape(self.theme)
        rated = theme if audience_of(view.sheet).is_secret else f"{theme} {signed(self.rating)}"
        head = {
            "approved": f"✨ **{name}** is revealed as\n# {rated}",
            "open": f"🎭 There is more to **{name}** than anyone knew…\n## {rated}",
            "countered": f"🎭 The GM sees **{name}** another way…\n## {rated}",
        }.get(view.request.status, f"**{name}** remains a mystery.\n~~{theme}~~")
        return RequestText(head, quoted(self.story) if view.shows_story else ())

    def next_steps(self, view: RequestView) -> list[Button]:
        roll = Button("Roll it", routes.roll_it(view.request.id), PRIMARY, "🎲")
        return [] if self.rolled else [roll]

    def applied(self, sheet: Sheet) -> Themed:
        assert isinstance(sheet, Themed)
        return sheet.reveal(self.theme, sheet.asked_rating(self.rating))

    async def carry_out(self, seat: Seat, view: RequestView) -> Outcome:
        assert view.character
        sheet = self.applied(view.sheet)
        event = Revealed(theme=self.theme, story=self.story)
        revised = await history.revise(seat, view.character, sheet, event)
        return Outcome(revised.character, self.replace(rating=sheet.rating(self.theme)))

    def wording(self) -> str:
        return self.theme

    async def reworded(self, seat: Seat, view: RequestView, text: str) -> Self:
        assert view.character
        sheet = service.themed(view.character)
        theme, rating = sheet.with_rating(text)
        ahead = await requests.slot_holders(seat, view.character.id, besides=view.request.id)
        rating = _rating(sheet, ahead, theme, rating or sheet.asked_rating(self.rating))
        return self.replace(theme=theme, rating=rating)


def _rating(sheet: Themed, held: list[RequestKind], theme: str, rating: int | None) -> int:
    """The rating that a Theme would have, after the reveals that are waiting ahead of it."""
    # First on its own, so that a refusal names the real cause.
    sheet.reveal(theme, rating)
    themes = [each.theme for each in held if isinstance(each, Reveal)]
    if same_name(theme, themes):
        raise Refusal(f"{quote(theme)} is already waiting for the GM. See /pending.")
    rest, _ = requests.holding(sheet, held)
    assert isinstance(rest, Themed)
    try:
        return rest.reveal(theme, rating).rating(theme)
    except Refusal as refusal:
        raise Refusal(
            f"What {sheet.name} has left is held for {listing(map(quote, themes))}. "
            "Wait for the GM, or withdraw it in /pending."
        ) from refusal


@writes
async def ask(seat: Seat, who: Who, theme: str, story: str, rating: int | None) -> RequestView:
    character = await roster.playing(seat, who)
    sheet = service.themed(character)
    theme, rating = (theme_name(theme), rating) if rating else sheet.with_rating(theme)
    held = await requests.slot_holders(seat, character.id)
    change = Reveal(
        theme=theme,
        rating=_rating(sheet, held, theme, rating),
        story=prose(story, "The story"),
    )
    return await requests.ask(seat, await history.end_grace(seat, character), change)
