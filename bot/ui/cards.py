"""What the bot can say, as plain values. Texts are markdown; labels and options are not."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum
from itertools import islice
from typing import NamedTuple

from bot.core.audiences import TABLE, Audience
from bot.core.caller import Caller
from bot.routes.route import CustomId
from bot.ui.markdown import mention, size

GREY, GOLD, GREEN, RED, BLUE = 0x80848E, 0xF0B232, 0x23A55A, 0xDA373C, 0x5865F2
MOST_OPTIONS = 25
MOST_BOXES = 5
LONGEST_CUSTOM_ID = 100
# In a card's body, a dividing line.
RULE = "---"


class Style(IntEnum):
    """By Discord's numbers."""

    PRIMARY = 1
    PLAIN = 2
    SUCCESS = 3
    DANGER = 4


PRIMARY, SUCCESS, DANGER = Style.PRIMARY, Style.SUCCESS, Style.DANGER


class Button(NamedTuple):
    label: str
    route: CustomId
    style: Style = Style.PLAIN
    emoji: str | None = None


def can_be_sent(buttons: Iterable[Button]) -> bool:
    """Typed text may be too long for a button to carry."""
    return all(size(button.route) <= LONGEST_CUSTOM_ID for button in buttons)


class Option(NamedTuple):
    label: str
    value: object
    description: str = ""
    selected: bool = False


class Picker(NamedTuple):
    prompt: str
    route: CustomId
    options: Sequence[Option]
    most: int = 1


def menu(prompt: str, places: Iterable[tuple[str, CustomId]]) -> Picker | None:
    """A picker of labelled routes, which differ only in their last argument."""
    parts = [(label, *route.rpartition(":")) for label, route in islice(places, MOST_OPTIONS)]
    options = [Option(label, last) for label, _, _, last in parts]
    return Picker(prompt, CustomId(parts[0][1]), options) if parts else None


class Offer(NamedTuple):
    """A line of a card's body with a button beside it."""

    text: str
    button: Button


class Pings(NamedTuple):
    users: tuple[int, ...] = ()
    roles: tuple[int, ...] = ()

    def mentions(self) -> list[str]:
        return [*map(mention, self.users), *(f"<@&{role}>" for role in self.roles)]

    def __str__(self) -> str:
        return " ".join(self.mentions())

    def __bool__(self) -> bool:
        return bool(self.users or self.roles)

    def but(self, caller: Caller) -> Pings:
        return self._replace(users=tuple(user for user in self.users if user != caller.user_id))


def gms(caller: Caller) -> Pings:
    if (campaign := caller.campaign) and campaign.has_gms:
        return Pings(campaign.gm_users, campaign.gm_roles)
    return Pings((owner,) if (owner := caller.server.owner_id) else ())


class Alert(NamedTuple):
    """A plain message for whoever may be away: a card's ping reaches a phone with no text."""

    pings: Pings
    text: str
    buttons: Sequence[Button | None] = ()


Line = str | Offer
Controls = Sequence[Button | None] | Picker | None


@dataclass(frozen=True)
class Card:
    """A None in its body, its rows or a row of buttons is left out."""

    head: str
    # Read lazily, and only as far as the page that is shown.
    body: Iterable[Line | None] = ()
    foot: str = ""
    rows: Sequence[Controls] = ()
    colour: int = GREY
    portrait: bytes | None = None
    # A secret card is never public, wherever its reply asks for it to go.
    audience: Audience = TABLE
    # The view that draws this card again, which lets a long one turn its pages.
    page_route: CustomId | None = None
    page: int = 0
    # The views on either side of one that holds only part of a list, which Back and More go on to.
    earlier: CustomId | None = None
    later: CustomId | None = None


class Box(NamedTuple):
    key: str
    label: str
    text: str = ""
    help: str = ""
    example: str = ""
    long: bool = False
    required: bool = False
    # A list to choose from, in place of typing.
    options: Sequence[Option] = ()
    most: int = 1


class Form(NamedTuple):
    title: str
    route: CustomId
    boxes: Sequence[Box]
    # Shown in its place once it is too late for a form. Without it, the user tries again.
    instead: Card | None = None


class Download(NamedTuple):
    text: str
    filename: str
    data: bytes
    audience: Audience = TABLE


class Place(Enum):
    PUBLIC = "a new message for the table"
    PRIVATE = "a new message for the caller"
    REPLACE = "the message that was clicked"
    SHOW = "the message that was clicked if it is private, or else a new private one"


class Elsewhere(NamedTuple):
    """What to do outside the interaction. That takes rights of the bot's own, which it may lack."""

    channel_id: int
    # An earlier message, and the card to draw over it.
    message_id: int | None = None
    card: Card | None = None
    new_card: Card | None = None
    alert: Alert | None = None
    on_success: Callable[[Caller], Awaitable[None]] | None = None
    # For the caller, who must then pass the word on themselves.
    on_failure: Card | None = None


class Reply(NamedTuple):
    content: Card | Form | Download
    place: Place
    public_followup: Card | None = None
    private_followup: Card | None = None
    # Sent last. Nobody is pinged for what they have just done themselves.
    alert: Alert | None = None
    elsewhere: Sequence[Elsewhere] = ()
    # A private message for each. They are read one at a time, since together they may be large.
    more_downloads: Iterable[Download] = ()

    def and_elsewhere(self, *more: Elsewhere | None) -> Reply:
        return self._replace(elsewhere=[*self.elsewhere, *filter(None, more)])

    def alerting(self, alert: Alert | None) -> Reply:
        return self._replace(alert=alert)


def post(card: Card, *, private: bool = False) -> Reply:
    return Reply(card, Place.PRIVATE if private else Place.PUBLIC)


def open_form(form: Form) -> Reply:
    return Reply(form, Place.PRIVATE)


def whisper(content: Card | Download, public_followup: Card | None = None) -> Reply:
    return Reply(content, Place.PRIVATE, public_followup)


def replace(card: Card, public_followup: Card | None = None) -> Reply:
    return Reply(card, Place.REPLACE, public_followup)


def show(card: Card, public_followup: Card | None = None) -> Reply:
    return Reply(card, Place.SHOW, public_followup)


def announce(card: Card, closing: Card) -> Reply:
    """A private message cannot turn public, so it becomes `closing` and the card follows."""
    return show(card) if card.audience.is_secret else show(closing, public_followup=card)


def from_private(reply: Reply, closing: Card) -> Reply:
    """A command's reply, for a button on a private message."""
    if reply.place is Place.PUBLIC and isinstance(reply.content, Card):
        return (
            announce(reply.content, closing).alerting(reply.alert).and_elsewhere(*reply.elsewhere)
        )
    return reply._replace(place=Place.SHOW)


def post_typed(card: Card, options_for: Audience) -> Reply:
    """Anyone can open a public answer to see the command's options, so hide secret ones."""
    if options_for.is_secret:
        return whisper(Card("🤫 Posted without the numbers."), public_followup=card)
    return post(card)


def redrawn(channel_id: int, message_id: int | None, card: Card) -> Elsewhere | None:
    """So that an earlier card stops looking live, if its message is known."""
    return Elsewhere(channel_id, message_id, card) if message_id else None
