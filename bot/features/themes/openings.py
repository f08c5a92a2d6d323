"""Where Reveal a Theme leads: to a new Theme, a sealed one, or one that is on its way."""

from typing import NamedTuple

from bot.core import roster
from bot.core.seat import Seat, reads, writes
from bot.db import stores
from bot.db.records import Character, Request
from bot.features.calls import second_chance
from bot.features.calls import service as calls
from bot.features.calls.second_chance import Failure
from bot.features.ideas import service as ideas
from bot.features.requests import decisions
from bot.features.requests import service as requests
from bot.features.requests.decisions import Decided
from bot.features.requests.kinds import RequestView
from bot.features.themes import queries, service, stakes
from bot.features.themes.reveal import Reveal
from bot.features.themes.stakes import Stake
from rules.core.refusal import Refusal
from rules.mechanics.calls import can_reveal

# A reveal that is approved and not yet rolled is among a character's last few requests.
RECENT = 5


class RevealOptions(NamedTuple):
    character: Character
    stake: Stake | None
    # A reveal that has been asked for with the same roll at stake.
    under_way: RequestView | None
    sealed: list[RequestView]
    # Whether anything is left once the reveals that are waiting have had theirs.
    has_room: bool

    @property
    def call_id(self) -> int:
        return self.stake.call_id if self.stake else 0


async def _under_way(
    seat: Seat, character: Character, stake: Stake, waiting: list[Request]
) -> RequestView | None:
    approved = await queries.latest_approved.page(seat.tx, 0, RECENT, character=character.id)
    for request in (*waiting, *approved):
        change = request.change
        if isinstance(change, Reveal) and change.stake == stake and not change.rolled:
            return await requests.find(seat, request.id)
    return None


async def _opening(seat: Seat, character: Character, call_id: int) -> RevealOptions:
    sheet = service.themed(character)
    stake = await stakes.of_reveal(seat, character, call_id)
    waiting = await requests.waiting(seat, character.id)
    under_way = await _under_way(seat, character, stake, waiting) if stake else None
    sealed = [await requests.find(seat, each.id) for each in waiting if each.status == "sealed"]
    rest, _ = requests.as_if_approved(sheet, await requests.slot_holders(seat, character.id))
    if stake and not (under_way or can_reveal(sheet)):
        raise Refusal(f"{character.name} has no undetermined Theme left. A milestone can give one.")
    return RevealOptions(character, stake, under_way, sealed, can_reveal(rest))


@reads
async def for_character(seat: Seat, character_id: int, call_id: int = 0) -> RevealOptions:
    return await _opening(seat, await roster.playing(seat, character_id), call_id)


@reads
async def for_call(seat: Seat, call_id: int) -> RevealOptions:
    return await _opening(seat, await calls.roller(seat, await calls.here(seat, call_id)), call_id)


@writes
async def for_failure(seat: Seat, character_id: int, failure: Failure) -> RevealOptions:
    character = await roster.playing(seat, character_id)
    call = await second_chance.keep(seat, character, failure)
    return await _opening(seat, character, call.id)


@reads
async def deal(seat: Seat, character_id: int) -> tuple[Character, list[str]]:
    character = await roster.playing(seat, character_id)
    return character, await ideas.deal(seat, service.themed(character))


@writes
async def unveil_for(seat: Seat, request_id: int, call_id: int) -> Decided:
    view = await requests.find(seat, request_id)
    if view.request.status == "sealed" and view.character and isinstance(view.change, Reveal):
        character = await roster.playing(seat, view.character.id)
        change = view.change.replace(stake=await stakes.of_reveal(seat, character, call_id))
        request = await stores.requests.change(seat.tx, view.request, change=change)
        view = view._replace(request=request)
    return await decisions.unseal(seat, view)
