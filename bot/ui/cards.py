"""What the bot can say, as plain values. Texts are markdown; labels and options are not."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from discord import ButtonStyle

from bot.db.records import Campaign
from bot.services.seat import Caller
from bot.ui.markdown import mention

GREY, GOLD, GREEN, RED, BLUE = 0x80848E, 0xF0B232, 0x23A55A, 0xDA373C, 0x5865F2
PRIMARY, SUCCESS, DANGER = ButtonStyle.primary, ButtonStyle.success, ButtonStyle.danger
MOST_OPTIONS = 25
# In a card's body, a dividing line.
RULE = "---"


def route(action: str, *arguments: object) -> str:
    """A custom_id: the name of a function in the router, and its arguments."""
    return ":".join([action] + [str(int(a) if isinstance(a, bool) else a) for a in arguments])


class Button(NamedTuple):
    label: str
    route: str
    style: ButtonStyle = ButtonStyle.secondary
    emoji: str | None = None


class Option(NamedTuple):
    label: str
    value: object
    description: str = ""
    chosen: bool = False


class Picker(NamedTuple):
    prompt: str
    route: str
    options: Sequence[Option]
    most: int = 1


class Offer(NamedTuple):
    """A line of a card's body with a button beside it."""

    text: str
    button: Button


class Pings(NamedTuple):
    users: tuple[int, ...] = ()
    roles: tuple[int, ...] = ()

    def __str__(self) -> str:
        return " ".join([*map(mention, self.users), *(f"<@&{role}>" for role in self.roles)])

    def __bool__(self) -> bool:
        return bool(self.users or self.roles)

    def but(self, caller: Caller) -> "Pings":
        """Nobody is pinged for what they have just done themselves."""
        return self._replace(users=tuple(user for user in self.users if user != caller.user_id))


NOBODY = Pings()


def gms(campaign: Campaign, caller: Caller) -> Pings:
    if campaign.has_gms:
        return Pings(campaign.gm_users, campaign.gm_roles)
    return Pings((caller.server_owner_id,) if caller.server_owner_id else ())


Line = str | Offer
Row = Sequence[Button | None] | Picker


@dataclass(frozen=True)
class Card:
    """A None in its body, or in a row of buttons, is left out."""

    head: str
    # Read lazily, and only as far as the page that is shown.
    body: Iterable[Line | None] = ()
    foot: str = ""
    rows: Sequence[Row] = ()
    colour: int = GREY
    portrait: bytes | None = None
    pings: Pings = NOBODY
    # The route of the view that draws this card again, which lets a long one turn its pages.
    again: str = ""
    page: int = 0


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


class Form(NamedTuple):
    title: str
    route: str
    boxes: Sequence[Box]


class Download(NamedTuple):
    text: str
    filename: str
    data: bytes


class Place(Enum):
    PUBLIC = "a new message for the table"
    PRIVATE = "a new message for the caller"
    REPLACE = "the message that was clicked"
    SHOW = "the message that was clicked if it is private, or else a new private one"


class Reply(NamedTuple):
    content: Card | Form | Download
    place: Place
    # A further message for the table. Pings go here, since an edit notifies nobody.
    then: Card | None = None
    # A further message for the caller.
    aside: Card | None = None

    @property
    def is_public(self) -> bool:
        return self.place is Place.PUBLIC


def post(card: Card, *, private: bool = False) -> Reply:
    return Reply(card, Place.PRIVATE if private else Place.PUBLIC)


def open_form(form: Form) -> Reply:
    return Reply(form, Place.PRIVATE)


def whisper(content: Card | Download, then: Card | None = None) -> Reply:
    return Reply(content, Place.PRIVATE, then)


def replace(card: Card, then: Card | None = None) -> Reply:
    return Reply(card, Place.REPLACE, then)


def show(card: Card, then: Card | None = None) -> Reply:
    return Reply(card, Place.SHOW, then)


def from_private(reply: Reply, closing: Card) -> Reply:
    """A private message cannot turn public, so it becomes `closing` and a new one follows."""
    if reply.is_public and isinstance(reply.content, Card):
        return show(closing, then=reply.content)
    return reply._replace(place=Place.SHOW)


def discreetly(card: Card) -> Reply:
    """Anyone can open a public answer to see the command's options, so answer privately first."""
    return whisper(Card("🤫 Posted without the numbers."), then=card)
