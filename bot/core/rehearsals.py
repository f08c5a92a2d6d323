"""Working out a change to a whole party, without holding up anyone else.

A service does the work twice. The first time it only reads, and pauses often to let others run.
The second time it holds the write lock, and works afresh only on sheets that changed in between.
Sheets are kept as text meanwhile, which takes a tenth of the memory.
"""

import asyncio
import logging
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

import orjson
from sqlalchemy import select

from bot.core import queries
from bot.core.seat import Seat
from bot.db import tables
from bot.db.history_store import UNCHANGED, differences
from bot.db.parameters import CHARACTER
from bot.db.records import Character
from rules import registry
from rules.core.refusal import Refusal
from rules.core.settings import Settings
from rules.core.sheet import Sheet
from rules.core.values import Json

log = logging.getLogger(__name__)

T = TypeVar("T")
Terms = TypeVarTuple("Terms")

SHEETS_A_TURN = 4
# With no real pause, the event loop would run but SQLite's threads would starve for the GIL.
PAUSE_SECONDS = 0.001

_character = tables.characters.c
stored_sheets = select(_character.id, _character.name, _character.sheet)
_party = stored_sheets.where(*queries.is_in_play, _character.owner_id.is_not(None)).order_by(
    _character.key
)
_one = stored_sheets.where(_character.id == CHARACTER)


class StoredSheet(NamedTuple):
    character_id: int
    name: str
    text: str


async def party(seat: Seat) -> list[StoredSheet]:
    return list(map(StoredSheet._make, await seat.tx.rows(_party, campaign=seat.campaign.id)))


async def alone(seat: Seat, character: Character) -> list[StoredSheet]:
    return list(map(StoredSheet._make, await seat.tx.rows(_one, character=character.id)))


def read(data: object) -> Sheet:
    if not isinstance(sheet := registry.load(data), Sheet):
        raise ValueError("That is no sheet")
    return sheet


class Revision(NamedTuple):
    """A new sheet and its line of history, as they are stored."""

    character_id: int
    text: str
    before: str
    after: str


def revision(stored: StoredSheet, old: Json, new: Json) -> Revision:
    text = orjson.dumps(new).decode()
    if changes := differences(old, new):
        return Revision(stored.character_id, text, UNCHANGED, changes)
    return Revision(stored.character_id, text, stored.text, text)


class Trial(NamedTuple):
    """What a change would make of one character."""

    stored: StoredSheet
    rules: str
    # Those that it would then be under.
    settings: Settings
    # None if it would stay as it is.
    revision: Revision | None = None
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


def trial(stored: StoredSheet, change: Callable[[Sheet], Sheet]) -> Trial | None:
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
        new.legal()
    except Refusal as refusal:
        return Trial(stored, old.rules, old.settings, refusal=str(refusal))
    return Trial(stored, new.rules, new.settings, revision(stored, data, _as_json(new, old, data)))


class Rehearsal:
    """Remembers the work of one interaction."""

    def __init__(self) -> None:
        self._done: dict[int, tuple[object, Any]] = {}

    async def run(
        self,
        work: Callable[[StoredSheet, *Terms], T | None],
        cases: Iterable[tuple[StoredSheet, *Terms]],
    ) -> list[T]:
        """What the work gives for each case, but for None. It must depend on nothing else."""
        results = []
        worked = 0
        for case in cases:
            character_id = case[0].character_id
            known, result = self._done.get(character_id, (None, None))
            if known != case:
                result = work(*case)
                self._done[character_id] = (case, result)
                worked += 1
                if worked % SHEETS_A_TURN == 0:
                    await asyncio.sleep(PAUSE_SECONDS)
            if result is not None:
                results.append(result)
        return results
