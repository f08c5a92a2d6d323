"""The campaign's feats, abilities and ladders."""

from typing import NamedTuple, get_args

from bot.core import battlefield, history, rehearsals
from bot.core.queries import library_of
from bot.core.rehearsals import StoredChange, StoredSheet, rehearse
from bot.core.seat import Seat, reads, writes
from bot.db import stores
from bot.db.records import CampaignLibrary
from bot.features.library import entries
from bot.features.library.events import FollowedLibrary
from rules.core.effects import ENTRY_KINDS
from rules.core.library import Borrower, Library, Shelf
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from rules.core.text import choose
from rules.mechanics.attacks import Action
from rules.parsing import pastes
from rules.parsing.effects import TypedEffect
from rules.parsing.pastes import Pasted
from rules.registry import RULESETS, display

SHELVES: tuple[Shelf, ...] = get_args(Shelf)
TO_CHANGE = "change the library"


@reads
async def show(seat: Seat, *, to_change: bool = False) -> Library:
    if to_change:
        seat.require_gm(TO_CHANGE)
    return await seat.library()


class _Followed(NamedTuple):
    change: StoredChange
    # A sheet's copy of its ladder may change with nothing for its player to see, or to undo.
    is_visible: bool


def _following(stored: StoredSheet, before: Library, after: Library) -> _Followed | None:
    def follow(sheet: Sheet) -> Sheet:
        return sheet.following(before, after) if isinstance(sheet, Borrower) else sheet

    trial = rehearsals.trial(stored, follow, must_be_legal=False)
    if not (trial and trial.revision):
        return None
    old, new = (display(sheet).facts() for sheet in trial.sheets())
    return _Followed(trial.revision, old != new)


async def _store(seat: Seat, before: Library, library: Library) -> None:
    for ruleset in RULESETS.values():
        if problems := ruleset.library_problems(library):
            raise Refusal(problems[0])
    followed = await rehearse(seat, _following, await rehearsals.all_sheets(seat), before, library)
    for is_visible in (True, False):
        changes = (each.change for each in followed if each.is_visible == is_visible)
        await history.revise_all(seat, changes, FollowedLibrary(), undoable=is_visible)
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
    await _store(seat, library, pasted.added_to(library, shelf))
    return pasted


@writes
async def remove(seat: Seat, shelf: Shelf, typed: str) -> str:
    seat.require_gm(TO_CHANGE)
    library = await seat.library()
    await _store(seat, library, library.without(shelf, typed))
    return choose(typed, getattr(library, shelf), "entry")


def actions_in(library: Library) -> list[Action]:
    return [
        Action(kind, name, library.effects.of(kind, name), entry if kind == "abilities" else 0)
        for kind in ENTRY_KINDS
        for name, entry in getattr(library, kind).items()
    ]


@writes
async def set_effect(seat: Seat, key: int, typed: TypedEffect) -> tuple[list[Action], int]:
    """Gives every entry, and the place of this one."""
    seat.require_gm(TO_CHANGE)
    library = await seat.library()
    actions = actions_in(library)
    place = entries.place_of(actions, key)
    effect = battlefield.fighting_game().stand_in().read_effect(typed)
    changed = library.with_effects(actions[place].kind, {actions[place].name: effect})
    await _store(seat, library, changed)
    return actions_in(changed), place
