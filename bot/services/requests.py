"""Asking the GM. A request stores a change, which is tried on the sheet as it is by then."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from bot.db import queries, stores
from bot.db.changes import Arrival, Change, Edit, LevelUp, Reveal, Ruling
from bot.db.records import Campaign, Character, Request, Status
from bot.services.seat import Outdated, Seat, reads
from rules.core.merge import merge
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from rules.mechanics.themes import Themed

MOST_OPEN = 10


class Asked(NamedTuple):
    request: Request
    # None for a character that has not arrived yet.
    character: Character | None
    campaign: Campaign

    @property
    def sheet(self) -> Sheet:
        return self.character.sheet if self.character else _arriving(self.request.change)

    @property
    def players(self) -> tuple[int, ...]:
        """Whoever asked, and the character's own player if a GM asked for them."""
        owner = self.character.owner_id if self.character else None
        return tuple(dict.fromkeys(user for user in (owner, self.request.user_id) if user))

    def told_in(self, channel_id: int) -> "Asked":
        """A story stays in the channel where it was told, which may be a secret one."""
        change = self.request.change
        if channel_id == self.request.channel_id or not isinstance(change, Reveal):
            return self
        return self._replace(request=self.request.replace(change=change.replace(story="")))


def _arriving(change: Change) -> Sheet:
    assert isinstance(change, Arrival)
    return change.belongings.sheet


def applied(change: Change, sheet: Sheet) -> Sheet:
    match change, sheet:
        case Reveal(theme=theme, rating=rating), Themed() as themed:
            return themed.reveal(theme, themed.asked_rating(rating))
        case Ruling(theme=theme, covers=what), Themed() as themed:
            return themed.covering(theme, what)
        case Edit(base=base, proposed=proposed), _:
            return merge(base, proposed, sheet).legal()
        case LevelUp(step=step), _:
            return sheet.advance(step)
    return _arriving(change).legal()


def require_possible(change: Change, sheet: Sheet) -> None:
    """Refuse now what could not be approved as things stand."""
    applied(change, sheet)


async def waiting(seat: Seat, character: Character) -> list[Request]:
    return await queries.open_requests_for.all(seat.tx, character=character.id)


def reveals(requests: Iterable[Request]) -> list[Reveal]:
    return [request.change for request in requests if isinstance(request.change, Reveal)]


def holding(sheet: Sheet, held: Iterable[Reveal]) -> tuple[Sheet, int]:
    """The sheet as if its waiting reveals were approved, and how many of them fit."""
    fitting = 0
    for reveal in held:
        with suppress(Refusal):
            sheet, fitting = applied(reveal, sheet), fitting + 1
    return sheet, fitting


async def ask(seat: Seat, character: Character | None, change: Change) -> Asked:
    mine = await queries.open_requests_by.all(seat.tx, campaign=seat.campaign.id, user=seat.user_id)
    character_id = character.id if character else None
    if any((request.character_id, request.change) == (character_id, change) for request in mine):
        raise Refusal("You have already asked for that. It is waiting in /pending.")
    if len(mine) >= MOST_OPEN:
        raise Refusal(f"You have {MOST_OPEN} open requests, the limit. Withdraw one in /pending.")
    request = Request(
        campaign_id=seat.campaign.id,
        user_id=seat.user_id,
        character_id=character_id,
        channel_id=seat.caller.channel_id,
        change=change,
        created_at=seat.now,
    )
    return Asked(await stores.requests.add(seat.tx, request), character, seat.campaign)


async def close(seat: Seat, request: Request, status: Status, **changes: object) -> Request:
    changes = {"status": status, "decided_by": seat.user_id, "closed_at": seat.now} | changes
    return await stores.requests.change(seat.tx, request, **changes)


async def _asked(seat: Seat, request: Request) -> Asked:
    character = None
    if request.character_id:
        character = await seat.get(stores.characters, request.character_id, "character")
    return Asked(request, character, seat.campaign)


async def find(seat: Seat, request_id: int) -> Asked:
    return await _asked(seat, await seat.get(stores.requests, request_id, "request"))


async def find_open(seat: Seat, request_id: int) -> Asked:
    asked = await find(seat, request_id)
    if asked.request.closed_at:
        status = asked.request.status
        raise Outdated(
            f"That request {'has lapsed' if status == 'void' else f'was already {status}'}."
        )
    return asked


@reads
async def show(seat: Seat, request_id: int) -> Asked:
    return (await find(seat, request_id)).told_in(seat.caller.channel_id)


class Pending(NamedTuple):
    shown: Asked | None
    requests: list[Request]


@reads
async def pending(seat: Seat, chosen_id: int = 0) -> Pending:
    """The caller's open requests or, for a GM, all of them, with one picked out."""
    query = queries.open_requests if seat.is_gm else queries.open_requests_concerning
    requests = await query.all(seat.tx, campaign=seat.campaign.id, user=seat.user_id)
    chosen = next((r for r in requests if r.id == chosen_id), requests[0] if requests else None)
    return Pending(await _asked(seat, chosen) if chosen else None, requests)
