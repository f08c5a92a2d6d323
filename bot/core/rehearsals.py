"""Work on every sheet of a party, without holding up anyone else.

The work pauses often to let others run. A writer steps back from the lock to do it, and then
starts over: this time it works afresh only on sheets that changed in between. A change keeps its
sheets as text meanwhile, which takes a tenth of the memory.
"""

import asyncio
import logging
from collections.abc import Callable, Container, Sequence
from time import monotonic
from typing import Any, NamedTuple, Protocol

import orjson
from sqlalchemy import Executable, select

from bot.core import queries
from bot.core.seat import Seat, StepBack
from bot.db import stores, tables
from bot.db.history_store import UNCHANGED, differences
from bot.db.parameters import CHARACTER
from bot.db.records import Character
from bot.db.store import Query
from rules import registry
from rules.core.refusal import Refusal
from rules.core.settings import Settings
from rules.core.sheet import Sheet
from rules.core.values import Json

log = logging.getLogger(__name__)


TURN_SECONDS = 0.004
# With no real pause, the event loop would run but SQLite's threads would starve for the GIL.
PAUSE_SECONDS = 0.001
# Of stored text, which takes a few milliseconds to read. No ordinary party has as much.
READ_UNDER_LOCK = 50_000
PREVIEW_SECONDS = 120

# As `Caller.rehearsed`, from the latest preview of each kind. It is 9 MiB for the largest party.
_previewed: dict[object, tuple[object, dict[int, Any]]] = {}

_character = tables.characters.c
stored_sheets = select(_character.id, _character.name, _character.sheet)
_party = stored_sheets.where(*queries.is_in_play, _character.owner_id.is_not(None)).order_by(
    _character.key
)
_kept = stored_sheets.where(*queries.is_kept)
_SHEET = list(_character.keys()).index("sheet")
_one = stored_sheets.where(_character.id == CHARACTER)


class Case(Protocol):
    """All that the work needs to know of one character."""

    @property
    def character_id(self) -> int: ...

    @property
    def text(self) -> str: ...


async def rehearse[C: Case, *Terms, T](
    seat: Seat,
    work: Callable[[C, *Terms], T | None],
    cases: Sequence[C],
    *terms: *Terms,
    under_lock: int = 0,
) -> list[T]:
    """What the work gives for each case, but for None. It must depend on nothing else.

    A writer keeps the lock for one sheet, or for as much text as `under_lock` says.
    """
    if seat.may_step_back and work in _previewed:
        seat.caller.rehearsed.setdefault(work, _previewed.pop(work))
    known_terms, done = seat.caller.rehearsed.get(work, (None, {}))
    if known_terms != terms:
        done = {}
        seat.caller.rehearsed[work] = terms, done
    due = [case for case in cases if done.get(case.character_id, (None,))[0] != case]

    async def work_out() -> None:
        turn_ends = monotonic() + TURN_SECONDS
        for case in due:
            done[case.character_id] = case, work(case, *terms)
            if monotonic() > turn_ends:
                await asyncio.sleep(PAUSE_SECONDS)
                turn_ends = monotonic() + TURN_SECONDS

    if seat.may_step_back and due[1:] and sum(len(case.text) for case in due) > under_lock:
        raise StepBack(work_out)
    await work_out()
    return [result for case in cases if (result := done[case.character_id][1]) is not None]


def keep_for_confirm(seat: Seat, work: object) -> None:
    """A preview's Confirm then works afresh only on the sheets that have changed since."""
    _previewed[work] = seat.caller.rehearsed[work]
    asyncio.get_running_loop().call_later(PREVIEW_SECONDS, _previewed.pop, work, None)


class _Row(NamedTuple):
    character_id: int
    text: str
    cells: Sequence[Any]


def _unless_damaged(row: _Row) -> Character | None:
    return next(stores.characters.readable([row.cells]), None)


async def characters(
    seat: Seat, query: Query[Character], among: Container[int | None] | None = None
) -> list[Character]:
    """All that a query finds in the campaign, or only those with these ids."""
    found = await seat.tx.rows(query.statement, campaign=seat.campaign.id)
    rows = [_Row(row[0], row[_SHEET], row) for row in found if among is None or row[0] in among]
    return await rehearse(seat, _unless_damaged, rows, under_lock=READ_UNDER_LOCK)


class StoredSheet(NamedTuple):
    character_id: int
    name: str
    text: str


async def _stored(seat: Seat, query: Executable, **values: object) -> list[StoredSheet]:
    return list(map(StoredSheet._make, await seat.tx.rows(query, **values)))


async def party_sheets(seat: Seat) -> list[StoredSheet]:
    return await _stored(seat, _party, campaign=seat.campaign.id)


async def all_sheets(seat: Seat) -> list[StoredSheet]:
    return await _stored(seat, _kept, campaign=seat.campaign.id)


async def alone(seat: Seat, character: Character) -> list[StoredSheet]:
    return await _stored(seat, _one, character=character.id)


def read(data: object) -> Sheet:
    if not isinstance(sheet := registry.load(data), Sheet):
        raise ValueError("That is no sheet")
    return sheet


class StoredChange(NamedTuple):
    """A new sheet and its line of history, as they are stored."""

    character_id: int
    text: str
    before: str
    after: str


def revision(stored: Case, old: Json, new: Json) -> StoredChange:
    text = orjson.dumps(new).decode()
    if changes := differences(old, new):
        return StoredChange(stored.character_id, text, UNCHANGED, changes)
    return StoredChange(stored.character_id, text, stored.text, text)


class Trial(NamedTuple):
    """What a change would make of one character."""

    stored: StoredSheet
    rules: str
    # Those that it would then be under.
    settings: Settings
    # None if it would stay as it is.
    revision: StoredChange | None = None
    refusal: str = ""

    def sheets(self) -> tuple[Sheet, Sheet]:
        """Before and after. Read again here, since a card shows only a few."""
        before = read(orjson.loads(self.stored.text))
        return before, read(orjson.loads(self.revision.text)) if self.revision else before


def _as_json(new: Sheet, old: Sheet, data: Json) -> Json:
    """Writes out only the fields that changed, unless the stored ones are of an older version."""
    if data.get("version") != old.version:
        return new.as_json()
    changed = {field for field, value in vars(new).items() if value != vars(old)[field]}
    return data | new.model_dump(mode="json", include=changed, serialize_as_any=True)


def trial(
    stored: StoredSheet, change: Callable[[Sheet], Sheet], *, must_be_legal: bool = True
) -> Trial | None:
    """None for a damaged sheet, which must cost nobody else their change."""
    try:
        data = orjson.loads(stored.text)
        old = read(data)
    except ValueError:
        log.error("Row %s of characters cannot be read. Run untold check.", stored.character_id)
        return None
    try:
        if (new := change(old)) == old:
            return Trial(stored, old.rules, old.settings)
        if must_be_legal:
            new.legal()
    except Refusal as refusal:
        return Trial(stored, old.rules, old.settings, refusal=str(refusal))
    return Trial(stored, new.rules, new.settings, revision(stored, data, _as_json(new, old, data)))
