"""What a kind of request must say about itself. Each kind is one subclass."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import ClassVar, NamedTuple, Self

from bot.core.audiences import Audience, audience_of
from bot.core.seat import Seat
from bot.db.kinds import Change
from bot.db.records import Character, Request
from bot.ui.cards import GREEN, Button, Card
from bot.ui.markdown import brief
from rules.core.sheet import Sheet


class RequestText(NamedTuple):
    head: str
    body: Iterable[str | None] = ()


class Outcome(NamedTuple):
    character: Character
    # The change as it turned out, if that differs from what was asked.
    change: RequestKind | None = None
    # What the table is shown besides the request's own card.
    news: Card | None = None


class RequestKind(Change):
    """A change is stored as it was asked for, and tried on the sheet as it is when approved."""

    approved_colour: ClassVar[int] = GREEN
    # While it waits, nothing else may spend what it needs.
    holds_slot: ClassVar[bool] = False
    lapses_at_milestone: ClassVar[bool] = False

    @abstractmethod
    def subject(self) -> str:
        """In plain text, for lists and alerts."""

    @abstractmethod
    def text(self, view: RequestView) -> RequestText: ...

    @abstractmethod
    def applied(self, sheet: Sheet) -> Sheet:
        """Refuses what cannot be approved as things stand."""

    @abstractmethod
    async def carry_out(self, seat: Seat, view: RequestView) -> Outcome: ...

    async def turn_down(self, seat: Seat, view: RequestView) -> str:
        """Give the player their work back, and say where it is."""
        return ""

    def audience(self, view: RequestView) -> Audience:
        return audience_of(view.sheet)

    def in_part(self, view: RequestView) -> Self | None:
        """What the GM grants with Partly, if there is such a thing."""
        return None

    def is_sealed_when_approved(self) -> bool:
        """Whether it then waits, holding its slot, until its player unveils it."""
        return False

    def held_line(self, view: RequestView) -> str:
        """For the sheet whose slot it holds."""
        return ""

    def next_steps(self, view: RequestView) -> list[Button]:
        """Offered once it is approved."""
        return []

    def newcomer(self) -> Sheet | None:
        """The sheet that it is about, if that is no character's yet."""
        return None


class Rewordable(RequestKind):
    """A request that the GM can counter with words of their own."""

    # The player's own wording, once the GM has countered it.
    first_wording: str = ""

    def earlier_wording(self, view: RequestView) -> str:
        """As much of it as the card may show."""
        return self.first_wording

    @abstractmethod
    def wording(self) -> str: ...

    @abstractmethod
    async def reworded(self, seat: Seat, view: RequestView, text: str) -> Self: ...


def change_of(request: Request) -> RequestKind:
    assert isinstance(request.change, RequestKind)
    return request.change


class RequestView(NamedTuple):
    request: Request
    # None for a character that has not arrived yet.
    character: Character | None
    shows_story: bool = True

    @property
    def change(self) -> RequestKind:
        return change_of(self.request)

    @property
    def sheet(self) -> Sheet:
        sheet = self.character.sheet if self.character else self.change.newcomer()
        assert sheet
        return sheet

    @property
    def players(self) -> tuple[int, ...]:
        """Whoever asked, and the character's own player if a GM asked for them."""
        owner = self.character.owner_id if self.character else None
        return tuple(dict.fromkeys(user for user in (owner, self.request.user_id) if user))

    @property
    def is_secret(self) -> bool:
        return self.change.audience(self).is_secret

    def as_seen_in(self, channel_id: int) -> RequestView:
        """A story stays in the channel where it was told, which may be a secret one."""
        return self._replace(shows_story=channel_id == self.request.channel_id)


def reason_lines(reasons: Iterable[str]) -> list[str]:
    return [f"⚖️ {brief(reason, 400)}" for reason in reasons]
