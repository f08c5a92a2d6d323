"""The campaign's feats, abilities and ladders."""

from typing import get_args

from bot.db import queries, stores
from bot.db.records import Shelves
from bot.services.seat import Seat, reads, writes
from rules.core.library import Library, Shelf
from rules.core.refusal import Refusal
from rules.core.text import LIST_LENGTH, choose, fold
from rules.parsing import pastes
from rules.parsing.pastes import Pasted

SHELVES: tuple[Shelf, ...] = get_args(Shelf)
TO_CHANGE = "change the library"


@reads
async def show(seat: Seat, *, to_change: bool = False) -> Library:
    if to_change:
        seat.require_gm(TO_CHANGE)
    return await seat.library()


async def _store(seat: Seat, library: Library) -> None:
    if shelves := await queries.library_of.first(seat.tx, campaign=seat.campaign.id):
        await stores.libraries.change(seat.tx, shelves, library=library)
    else:
        await stores.libraries.add(seat.tx, Shelves(campaign_id=seat.campaign.id, library=library))


@writes
async def add(seat: Seat, shelf: Shelf, text: str) -> Pasted:
    seat.require_gm(TO_CHANGE)
    library = await seat.library()
    pasted = pastes.read(shelf, text, library)
    if (count := len(set(map(fold, (*getattr(library, shelf), *pasted.entries))))) > LIST_LENGTH:
        raise Refusal(f"The library holds {LIST_LENGTH} {shelf}, and that would make {count}.")
    await _store(seat, library.adding(shelf, pasted.entries))
    return pasted


@writes
async def remove(seat: Seat, shelf: Shelf, typed: str) -> str:
    seat.require_gm(TO_CHANGE)
    library = await seat.library()
    smaller = library.without(shelf, typed)
    await _store(seat, smaller)
    return choose(typed, getattr(library, shelf), "entry")
