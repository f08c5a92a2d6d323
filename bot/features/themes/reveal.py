"""A reveal: asked for by a player, approved by the GM, and kept in history with its story."""

from typing import Literal, NamedTuple, Self

from bot.core import chronicle, history, roster
from bot.core.audiences import TABLE, Audience, audience_of
from bot.core.roster import Who
from bot.core.seat import Seat, writes
from bot.db import stores
from bot.db.records import Character
from bot.features.characters.events import Revealed
from bot.features.requests import decisions
from bot.features.requests import service as requests
from bot.features.requests.kinds import Outcome, RequestKind, RequestText, RequestView
from bot.features.themes import service, stakes
from bot.features.themes.stakes import Rollable
from bot.ui.cards import GOLD
from bot.ui.markdown import brief, escape, quoted
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from rules.core.text import LIST_LENGTH, listing, prose, quote, same_name, signed
from rules.mechanics.calls import can_reveal
from rules.mechanics.themes import Themed, theme_name


class Reveal(Rollable):
    approved_colour = GOLD
    holds_slot = True

    kind: Literal["reveal"] = "reveal"
    rating: int
    story: str = ""
    secret: bool = False

    def subject(self) -> str:
        return f"Reveal: {self.theme}"

    def audience(self, view: RequestView) -> Audience:
        if not self.secret or view.request.status == "approved":
            return TABLE
        # One that lapsed may have done so because the character has a new player.
        return Audience(True, (view.request.user_id,) if view.request.closed_at else view.players)

    def earlier_wording(self, view: RequestView) -> str:
        """What was said while it was a secret stays one."""
        return "" if self.secret and not view.is_secret else self.first_wording

    def is_sealed_when_approved(self) -> bool:
        return self.secret

    def held_line(self, view: RequestView) -> str:
        if view.request.status == "sealed":
            return f"🔒 Sealed: **{brief(self.theme, 60)}**"
        what = f"**{brief(self.theme, 60)}**" if view.shows_story else "a reveal"
        return f"⏳ A slot is held for {what}"

    def text(self, view: RequestView) -> RequestText:
        name, theme = escape(view.sheet.name), escape(self.theme)
        rated = theme if audience_of(view.sheet).is_secret else f"{theme} {signed(self.rating)}"
        head = {
            "approved": f"✨ **{name}** is revealed as\n# {rated}",
            "open": f"🎭 There is more to **{name}** than anyone knew…\n## {rated}",
            "offered": f"🎭 The GM sees more in **{name}**…\n## {rated}",
            "sealed": f"🔒 Nobody knows yet that **{name}** is\n## {rated}",
            "countered": f"🎭 The GM sees **{name}** another way…\n## {rated}",
        }.get(view.request.status, f"**{name}** remains a mystery.\n~~{theme}~~")
        story = quoted(self.story) if view.shows_story else []
        return RequestText(head, [*story, self.stake_line(view)])

    def applied(self, sheet: Sheet) -> Themed:
        assert isinstance(sheet, Themed)
        return _revealed(sheet, self.theme, sheet.asked_rating(self.rating))

    async def carry_out(self, seat: Seat, view: RequestView) -> Outcome:
        assert view.character
        sheet = self.applied(view.sheet)
        character = view.character
        event = Revealed(theme=sheet.held(self.theme), story=self.story)
        # One that has been reworded stays, so that its story goes into the character's file.
        reworded = [name for name in character.revealed if name not in sheet.themes]
        held = [name for name in sheet.themes if name in (*character.revealed, event.theme)]
        also = {
            "revealed": [*reworded, *held][-LIST_LENGTH:],
            "waiting_reveals": max(0, character.waiting_reveals - 1),
        }
        revised = await history.revise(
            seat, character, sheet, event, also, undoable=sheet != view.sheet
        )
        await chronicle.add(seat, event, character.id, entry_id=revised.entry.id)
        stake = await stakes.as_it_stands(seat, character, self.stake)
        return Outcome(
            revised.character, self.replace(rating=sheet.rating(self.theme), stake=stake)
        )

    async def turn_down(self, seat: Seat, view: RequestView) -> str:
        assert view.character
        waiting = max(0, view.character.waiting_reveals - 1)
        await stores.characters.change(seat.tx, view.character, waiting_reveals=waiting)
        return ""

    def wording(self) -> str:
        return self.theme

    async def reworded(self, seat: Seat, view: RequestView, text: str) -> Self:
        assert view.character
        sheet = service.themed(view.character)
        theme, rating = sheet.with_rating(text)
        ahead = await requests.slot_holders(seat, view.character.id, besides=view.request.id)
        rating = _rating(sheet, ahead, theme, rating or sheet.asked_rating(self.rating))
        return self.replace(theme=theme, rating=rating)


def _revealed(sheet: Themed, theme: str, rating: int | None) -> Themed:
    """A Theme that an NPC has already is only shown to the table."""
    is_on_show = sheet.npc and same_name(theme, sheet.themes)
    return sheet if is_on_show else sheet.reveal(theme, rating)


def _rating(sheet: Themed, held: list[RequestKind], theme: str, rating: int | None) -> int:
    """The rating that a Theme would have, after the reveals that are waiting ahead of it."""
    # First on its own, so that a refusal names the real cause.
    _revealed(sheet, theme, rating)
    themes = [each.theme for each in held if isinstance(each, Reveal)]
    if same_name(theme, themes):
        raise Refusal(f"{quote(theme)} is already waiting or sealed. See /pending.")
    rest, _ = requests.as_if_approved(sheet, held)
    assert isinstance(rest, Themed)
    try:
        return _revealed(rest, theme, rating).rating(theme)
    except Refusal as refusal:
        ahead = listing(map(quote, themes))
        if can_reveal(rest):
            raise Refusal(f"Besides what is held for {ahead}: {refusal}") from refusal
        raise Refusal(
            f"What {sheet.name} has left is held for {ahead}. "
            "Settle or withdraw that in /pending first."
        ) from refusal


class Proposal(NamedTuple):
    """A reveal as it was typed."""

    theme: str
    story: str = ""
    rating: int | None = None
    secret: bool = False
    call_id: int = 0


async def _propose(
    seat: Seat, character: Character, typed: Proposal, offered_to: int | None = None
) -> RequestView:
    sheet = service.themed(character)
    theme, rating = (
        (theme_name(typed.theme), typed.rating) if typed.rating else sheet.with_rating(typed.theme)
    )
    ahead = await requests.slot_holders(seat, character.id) if character.waiting_reveals else []
    change = Reveal(
        theme=theme,
        rating=_rating(sheet, ahead, theme, rating),
        story=prose(typed.story, "The story"),
        secret=typed.secret,
        stake=None if typed.secret else await stakes.of_reveal(seat, character, typed.call_id),
    )
    waiting = character.waiting_reveals + 1
    character = await history.end_grace(seat, character, waiting_reveals=waiting)
    return await requests.ask(seat, character, change, offered_to=offered_to)


@writes
async def ask(seat: Seat, who: Who, typed: Proposal) -> RequestView:
    character = await roster.playing(seat, who)
    if character.waiting_reveals and not typed.secret:
        earlier = await requests.asked_again(
            seat, character, lambda asked: isinstance(asked, Reveal) and asked.theme == typed.theme
        )
        if isinstance(earlier, RequestView):
            return earlier
    view = await _propose(seat, character, typed)
    # Only a GM plays an NPC, and has nobody to ask.
    return view if character.owner_id else (await decisions.grant(seat, view)).view


@writes
async def offer(seat: Seat, who: Who, typed: Proposal) -> RequestView:
    seat.require_gm("offer a Theme")
    character = await roster.playing(seat, who)
    if character.owner_id is None:
        raise Refusal(f"{character.name} is an NPC, so there is nobody to ask. Use /theme reveal.")
    return await _propose(seat, character, typed, offered_to=character.owner_id)
