"""The campaign's feats, abilities and ladders."""

from typing import get_args

from bot.core.queries import library_of
from bot.core.seat import Seat, reads, writes
from bot.db import stores
from bot.db.records import CampaignLibrary
from rules.core.library import Library, Shelf
from rules.core.refusal import Refusal
from rules.core.text import choose
from rules.parsing import pastes
from rules.parsing.pastes import Pasted
from rules.registry import RULESETS

SHELVES: tuple[Shelf, ...] = get_args(Shelf)
TO_CHANGE = "change the library"


@reads
async def show(seat: Seat, *, to_change: bool = False) -> Library:
    if to_change:
        seat.require_gm(TO_CHANGE)
    return await seat.library()


async def _store(seat: Seat, library: Library) -> None:
    if stored := await library_of.first(seat.tx, campaign=seat.campaign.id):
        await stores.libraries.change(seat.tx, stored, library=library)
    else:
        await stores.libraries.add(
            seat.tx, CampaignLibrary(campaign_id=seat.campaign.id, library=library)
        )


@writes
async def add(seat: Seat, shelf: Shelf, text: str) -> Pasted:
    seat.require_gm(TO_CHANGE)
    library = await seat.library()
    pasted = pastes.read(shelf, text, library)
    larger = library.adding(shelf, pasted.entries)
    for ruleset in RULESETS.values():
        if problems := ruleset.library_problems(larger):
            raise Refusal(problems[0])
    await _store(seat, larger)
    return pasted


@writes
async def remove(seat: Seat, shelf: Shelf, typed: str) -> str:
    seat.require_gm(TO_CHANGE)
    library = await seat.library()
    smaller = library.without(shelf, typed)
    await _store(seat, smaller)
    return choose(typed, getattr(library, shelf), "entry")
