"""Records in and out of a table, by statements that are built once."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

import orjson
from sqlalchemy import (
    ColumnElement,
    Executable,
    Select,
    Table,
    Update,
    bindparam,
    delete,
    insert,
    update,
)

from bot.db.records import Record
from bot.db.transactions import Tx
from rules import registry
from rules.core.refusal import Refusal

log = logging.getLogger(__name__)


# Of a sheet's stored text. Those of ordinary characters are well below it.
SMALL_SHEET = 4000


@lru_cache(maxsize=128)
def _small_sheet(stored: str) -> object:
    """A character in play is read many times for each change. The key is the stored text."""
    return registry.load(orjson.loads(stored))


def _sheet(stored: str) -> object:
    # A damaged one is left for its record to find, which names the column.
    if isinstance(stored, str) and len(stored) <= SMALL_SHEET:
        with suppress(ValueError):
            return _small_sheet(stored)
    return orjson.loads(stored)


class Unreadable(Refusal):
    """A damaged row, which must cost nobody more than that row."""

    def __init__(self, table: Table, row_id: int) -> None:
        super().__init__(
            f"Row {row_id} of the bot's {table.name} is damaged, so nothing changed. Its host can "
            "find out how with untold check, and bring back a backup."
        )
        self.row_id = row_id


class Store[R: Record]:
    def __init__(self, table: Table, record: type[R]) -> None:
        self.table = table
        self.record = record
        self._columns = tuple(table.c.keys())
        self._json = {column.name for column in table.c if column.info.get("json")}
        self._readers = [(name, _sheet if name == "sheet" else orjson.loads) for name in self._json]
        self._is_row = table.c.id == bindparam("row")
        placeholders: dict[str, Any] = {name: bindparam(name) for name in self._columns[1:]}
        self._insert_many = insert(table).values(placeholders)
        self._insert = self._insert_many.returning(table.c.id)
        self._delete = delete(table).where(self._is_row)
        self._updates: dict[tuple[str, ...], Update] = {}
        self.by_id = self.where(self._is_row)

    def where(
        self, *conditions: ColumnElement[bool], order: Sequence[ColumnElement[Any]] = ()
    ) -> Query[R]:
        ordered = self.table.select().order_by(*order or [self.table.c.id])
        return Query(self, ordered.where(*conditions))

    def load(self, row: Sequence[Any]) -> R:
        values = dict(zip(self._columns, row, strict=True))
        for name, read in self._readers:
            if values[name] is not None:
                values[name] = read(values[name])
        return self.record.model_validate(values)

    def read(self, row: Sequence[Any]) -> R:
        """`load`, for play: the host's log gets the cause, and the player a refusal."""
        try:
            return self.load(row)
        except ValueError as error:
            log.error("Row %s of %s cannot be read. Run untold check.", row[0], self.table.name)
            raise Unreadable(self.table, row[0]) from error

    def readable(self, rows: Iterable[Sequence[Any]]) -> Iterator[R]:
        for row in rows:
            with suppress(Unreadable):
                yield self.read(row)

    async def fetch(
        self, tx: Tx, statement: Executable, /, **values: object
    ) -> Iterable[Sequence[Any]]:
        """The rows of a query, ready to be read."""
        return await tx.rows(statement, **values)

    def _dump(self, record: R, names: Sequence[str]) -> dict[str, object]:
        nested = record.model_dump(mode="json", include=self._json.intersection(names))
        plain = {name: getattr(record, name) for name in names}
        return plain | {n: orjson.dumps(v).decode() for n, v in nested.items() if v is not None}

    async def add(self, tx: Tx, record: R) -> R:
        [(new_id,)] = await tx.rows(self._insert, **self._dump(record, self._columns[1:]))
        return record.model_copy(update={"id": new_id})

    async def add_like(self, tx: Tx, record: R, cells: Iterable[Mapping[str, object]]) -> None:
        """Add many in one trip, which differ from the record in some columns, given as stored."""
        common = self._dump(record, self._columns[1:])
        await tx.run_many(self._insert_many, ({**common, **own} for own in cells))

    def _update(self, names: tuple[str, ...]) -> Update:
        if names not in self._updates:
            placeholders: dict[str, Any] = {name: bindparam(name) for name in names}
            self._updates[names] = update(self.table).where(self._is_row).values(placeholders)
        return self._updates[names]

    async def change(self, tx: Tx, record: R, **changes: object) -> R:
        record = record.replace(**changes)
        names = tuple(changes)
        tx.update_soon(self._update(names), row=record.id, **self._dump(record, names))
        return record

    async def change_all(self, tx: Tx, records: Iterable[R], **changes: object) -> None:
        """The same changes to each, in one trip."""
        names = tuple(changes)
        rows = ({"row": r.id, **self._dump(r.replace(**changes), names)} for r in records)
        await tx.run_many(self._update(names), rows)

    async def remove(self, tx: Tx, record: R) -> None:
        await tx.rows(self._delete, row=record.id)


class Query[R: Record]:
    """A list leaves out a damaged row. Asking for that one row is refused."""

    def __init__(self, store: Store[R], statement: Select[*tuple[Any, ...]]) -> None:
        self.store = store
        self.statement = statement
        self._first = statement.limit(1)
        self._page = statement.limit(bindparam("most")).offset(bindparam("skip"))

    async def all(self, tx: Tx, **values: object) -> list[R]:
        return list(await self.each(tx, **values))

    async def each(self, tx: Tx, **values: object) -> Iterator[R]:
        """Each is read only when it is reached, so that a first page costs only its own."""
        return self.store.readable(await self.store.fetch(tx, self.statement, **values))

    async def first(self, tx: Tx, **values: object) -> R | None:
        rows = await self.store.fetch(tx, self._first, **values)
        return next(map(self.store.read, rows), None)

    async def page(self, tx: Tx, skip: int, most: int, **values: object) -> list[R]:
        rows = await self.store.fetch(tx, self._page, skip=skip, most=most, **values)
        return list(self.store.readable(rows))
