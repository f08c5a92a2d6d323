"""Deciding a request. Writers take turns, so of any two decisions the second finds it closed."""

from typing import NamedTuple

from bot.db import stores
from bot.db.changes import Arrival, Edit, LevelUp, Reveal, Ruling
from bot.db.records import Character, Draft, Status
from bot.services import arrivals, edits, milestones, requests, revisions, themes
from bot.services.milestones import Granted
from bot.services.requests import Asked
from bot.services.seat import Outdated, Seat, reads, writes
from rules.core.refusal import Refusal
from rules.core.text import required
from rules.mechanics.themes import Themed, theme_name


class Decided(NamedTuple):
    asked: Asked
    # An approved level-up is a milestone like any other.
    granted: Granted | None = None


async def _for_gm(seat: Seat, request_id: int) -> Asked:
    seat.require_gm("decide a request")
    return await requests.find_open(seat, request_id)


def _require_player(seat: Seat, asked: Asked) -> None:
    if seat.user_id not in asked.players:
        raise Refusal("Only the player who asked can do that.")


def _uncountered(asked: Asked) -> Asked:
    if asked.request.status == "countered":
        raise Outdated("That was reworded, and now waits for the player.")
    return asked


@writes
async def approve(seat: Seat, request_id: int) -> Decided:
    return await _carry_out(seat, _uncountered(await _for_gm(seat, request_id)))


@writes
async def accept(seat: Seat, request_id: int) -> Decided:
    asked = await requests.find_open(seat, request_id)
    _require_player(seat, asked)
    if asked.request.status != "countered":
        raise Outdated("That is still waiting for the GM.")
    return await _carry_out(seat, asked)


async def _carry_out(seat: Seat, asked: Asked) -> Decided:
    request, character, change = asked.request, asked.character, asked.request.change
    sheet = requests.applied(change, asked.sheet)
    if isinstance(change, Reveal) and isinstance(sheet, Themed):
        change = change.replace(rating=sheet.rating(change.theme))
    # A counter is the GM's word, so they stay on record when the player accepts it.
    gm = request.decided_by or seat.user_id
    request = await requests.close(seat, request, "approved", change=change, decided_by=gm)
    granted = None
    match change, character:
        case Arrival() as arrival, _:
            character = await arrivals.admit(seat, request.user_id, arrival)
        case LevelUp() as level_up, Character() as who:
            granted = await milestones.grant_one(seat, who, level_up)
        case Edit(undoes=undoes), Character() as who:
            character, _ = await edits.carry_out(seat, who, sheet, undoes, approved=True)
        case Reveal(theme=theme), Character() as who:
            character, _ = await revisions.revise(seat, who, sheet, f"Revealed {theme}")
        case Ruling(theme=theme), Character() as who:
            character, _ = await revisions.revise(seat, who, sheet, f"Ruled on {theme}")
    return Decided(Asked(request, character, seat.campaign), granted)


async def _counterable(seat: Seat, request_id: int) -> tuple[Asked, Reveal | Ruling]:
    asked = _uncountered(await _for_gm(seat, request_id))
    if not isinstance(change := asked.request.change, Reveal | Ruling):
        raise Refusal("Only a reveal or a ruling can be reworded.")
    return asked, change


@reads
async def wording(seat: Seat, request_id: int) -> str:
    _, change = await _counterable(seat, request_id)
    return change.theme if isinstance(change, Reveal) else change.covers


@writes
async def counter(seat: Seat, request_id: int, text: str) -> Decided:
    asked, change = await _counterable(seat, request_id)
    sheet = asked.sheet
    if isinstance(change, Ruling):
        old, new = change.covers, required(text, "What it covers")
        change = change.replace(covers=new, first_wording=old)
        requests.require_possible(change, sheet)
    else:
        assert asked.character
        assert isinstance(sheet, Themed)
        old, new = change.theme, theme_name(text)
        others = [r for r in await requests.waiting(seat, asked.character) if r.id != request_id]
        rating = themes.rated(
            sheet, requests.reveals(others), new, sheet.asked_rating(change.rating)
        )
        change = change.replace(theme=new, rating=rating, first_wording=old)
    if new == old:
        raise Refusal("That is the same wording. Press Approve to take it as it is.")
    request = await stores.requests.change(
        seat.tx, asked.request, change=change, status="countered", decided_by=seat.user_id
    )
    return Decided(asked._replace(request=request))


@writes
async def decline(seat: Seat, request_id: int) -> Decided:
    return await _turn_down(seat, _uncountered(await _for_gm(seat, request_id)), "declined")


@writes
async def withdraw(seat: Seat, request_id: int) -> Decided:
    asked = await requests.find_open(seat, request_id)
    # A GM may take back their counter, or an absent player's would stay open for ever.
    if not (seat.is_gm and asked.request.status == "countered"):
        _require_player(seat, asked)
    return await _turn_down(seat, asked, "withdrawn")


async def _turn_down(seat: Seat, asked: Asked, status: Status) -> Decided:
    request = await requests.close(seat, asked.request, status)
    if isinstance(request.change, Arrival) and not request.change.imported:
        # The player gets their work back, to change and offer again.
        draft = Draft(
            campaign_id=seat.campaign.id,
            user_id=request.user_id,
            sheet=asked.sheet,
            updated_at=seat.now,
        )
        await stores.drafts.add(seat.tx, draft)
    return Decided(asked._replace(request=request))
