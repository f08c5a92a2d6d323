"""History, where a sheet is stored whole or as its differences from the character's last one.

A milestone changes a field or two of every sheet in a party, so it stores only those. Queries put
the sheets together again, and an `Entry` never shows the difference.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import orjson
from sqlalchemy import Executable, bindparam, func, select

from bot.db import tables
from bot.db.database import Rows, Tx
from bot.db.records import Entry
from bot.db.store import Store
from rules.core.values import Json

_MARK = '{"changes":'
# The `before` of a line whose `after` holds differences.
UNCHANGED = _MARK + "{}}"

_line = tables.history.c
_BEFORE, _AFTER = map(list(_line.keys()).index, ("before", "after"))
_spans = (
    select(_line.character_id, func.min(_line.id).label("first"), func.max(_line.id).label("last"))
    .where(_line.id.in_(bindparam("entries", expanding=True)))
    .group_by(_line.character_id)
    .subquery()
)
_earlier = tables.history.alias("earlier").c
_last_whole = (
    select(_earlier.id)
    .where(_earlier.character_id == _spans.c.character_id, _earlier.id <= _spans.c.first)
    .where(_earlier.after.not_like(f"{_MARK}%"))
    .order_by(_earlier.id.desc())
    .limit(1)
    .correlate(_spans)
    .scalar_subquery()
)
# For some entries, each character's lines from the last whole sheet on.
lines_up_to = (
    select(_line.character_id, _line.id, _line.before, _line.after)
    .join_from(_spans, tables.history, _line.character_id == _spans.c.character_id)
    .where(_line.id.between(_last_whole, _spans.c.last), _line.after.is_not(None))
    .order_by(_line.id)
)


def holds_differences(stored: object) -> bool:
    return isinstance(stored, str) and stored.startswith(_MARK)


def differences(old: Json, new: Json) -> str | None:
    """None if fields were dropped, which only a whole sheet can say."""
    if old.keys() - new.keys():
        return None
    changes = {}
    copies = {}
    for field, value in new.items():
        if field in old and (old[field] is value or old[field] == value):
            continue
        # Such as a note of which abilities were held, which would repeat the whole list.
        twins = (other for other in old if value and _is_same_list(old[other], value))
        if twin := next(twins, None):
            copies[field] = twin
        else:
            changes[field] = value
    return orjson.dumps({"changes": changes, "copies": copies}).decode()


def _is_same_list(one: object, other: object) -> bool:
    return one == other and isinstance(one, dict) and orjson.dumps(one) == orjson.dumps(other)


def _following(last: Json, stored: str) -> Json:
    data: Json = orjson.loads(stored)
    if not holds_differences(stored):
        return data
    copied = {field: last[twin] for field, twin in data.get("copies", {}).items()}
    return {**last, **data["changes"], **copied}


class Line(NamedTuple):
    id: int
    before: str | None
    after: str


def by_character(rows: Iterable[Sequence[Any]]) -> defaultdict[int, list[Line]]:
    """Of the rows of `lines_up_to`."""
    lines = defaultdict(list)
    for character_id, *line in rows:
        lines[character_id].append(Line(*line))
    return lines


async def lines_for(tx: Tx, entry_ids: Sequence[int]) -> defaultdict[int, list[Line]]:
    return by_character(await tx.rows(lines_up_to, entries=entry_ids) if entry_ids else ())


def sheets_of(lines: Iterable[Line], entry_id: int) -> tuple[Json, Json] | None:
    """One entry's before and after, from its character's lines. None where those are damaged."""
    last: Json = {}
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        for line in lines:
            if line.id == entry_id:
                return _following(last, line.before or UNCHANGED), _following(last, line.after)
            last = _following(last, line.after)
    return None


def _with_sheets(row: Sequence[Any], before: str | None, after: str | None) -> Sequence[Any]:
    cells = list(row)
    cells[_BEFORE], cells[_AFTER] = before, after
    return cells


def _completed(rows: Rows, lines: defaultdict[int, list[Line]]) -> Iterator[Sequence[Any]]:
    for row in rows:
        entry_id, character_id, *_ = row
        if holds_differences(row[_AFTER]) and (sheets := sheets_of(lines[character_id], entry_id)):
            yield _with_sheets(row, *(orjson.dumps(sheet).decode() for sheet in sheets))
        else:
            yield row


class HistoryStore(Store[Entry]):
    def load(self, row: Sequence[Any]) -> Entry:
        """A row of differences, taken on its own, gives an entry with no sheets."""
        is_partial = holds_differences(row[_AFTER])
        return super().load(_with_sheets(row, None, None) if is_partial else row)

    async def fetch(
        self, tx: Tx, statement: Executable, /, **values: object
    ) -> Iterable[Sequence[Any]]:
        rows = await tx.rows(statement, **values)
        if not (partial := [row[0] for row in rows if holds_differences(row[_AFTER])]):
            return rows
        return _completed(rows, await lines_for(tx, partial))
