"""Statements mean on both databases what SQLAlchemy says that they mean."""

import gc
import weakref

import pytest
from sqlalchemy import (
    Boolean,
    Column,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    bindparam,
    delete,
    insert,
    select,
    update,
)

from bot.db.tables import meta, metadata
from tests.db.notes import ADD, KEYS, add, keys


async def test_a_list_may_be_written_in_the_statement(database):
    await add(database, "a", "b", "c")
    async with database.read() as tx:
        assert await tx.rows(KEYS.where(meta.c.key.in_(["c", "a", "z"]))) == [("a",), ("c",)]
        assert await tx.rows(KEYS.where(meta.c.key.not_in(["c", "a"]))) == [("b",)]


async def test_one_statement_takes_lists_of_any_length(database):
    await add(database, "a", "b", "c")
    among = KEYS.where(meta.c.key.in_(bindparam("keys")), meta.c.key != bindparam("but")).limit(5)
    async with database.read() as tx:
        assert await tx.rows(among, keys=["a"], but="") == [("a",)]
        assert await tx.rows(among, keys=["a", "b", "c"], but="b") == [("a",), ("c",)]
        assert await tx.rows(among, keys=[], but="") == []


async def test_booleans_come_back_as_booleans(database):
    await add(database, "a")
    is_a = meta.c.key == "a"
    unknown = meta.c.key == bindparam("nothing", type_=Text)
    async with database.write(1) as tx:
        [row] = await tx.rows(select(meta.c.id, meta.c.id, is_a, ~is_a, unknown), nothing=None)
        assert [type(cell) for cell in row] == [int, int, bool, bool, type(None)]
        assert row[2:4] == (True, False)
        [(was_a,)] = await tx.rows(delete(meta).returning(is_a))
        assert was_a is True


async def test_a_statement_built_for_one_call_is_forgotten(database):
    statement = KEYS.where(meta.c.key == "a")
    remembered = weakref.ref(statement)
    async with database.read() as tx:
        await tx.rows(statement)
    del statement
    gc.collect()
    assert remembered() is None


async def test_a_value_is_never_left_over_from_the_call_before(database):
    await add(database, "a", "b")
    one = KEYS.where(meta.c.key == bindparam("wanted", "b"))
    async with database.read() as tx:
        assert await tx.rows(one, wanted="a") == [("a",)]
        assert await tx.rows(one) == [("b",)]
        with pytest.raises(Exception, match=r"value is required.*wanted"):
            await tx.rows(KEYS.where(meta.c.key == bindparam("wanted")))


async def test_the_values_given_say_which_columns_are_set(database):
    change = update(meta)
    async with database.write(1) as tx:
        assert await tx.rows(ADD, key="a", value="100%") == []
        await tx.rows(change, key="b")
        assert await tx.rows(select(meta.c.key, meta.c.value)) == [("b", "100%")]
        await tx.rows(change, value=":key $1 ?")
        assert await tx.rows(select(meta.c.key, meta.c.value)) == [("b", ":key $1 ?")]


async def test_many_rows_are_written_at_once(database):
    await add(database, "a", "b", "c")
    rename = update(meta).where(meta.c.key == bindparam("old")).values(key=bindparam("new"))
    async with database.write(1) as tx:
        await tx.run_many(rename, [{"old": "a", "new": "x"}, {"new": "y", "old": "c"}])
        await tx.run_many(rename, [])
    assert await keys(database) == ["b", "x", "y"]


async def test_one_bad_row_among_many_saves_none(database):
    with pytest.raises(Exception, match=r"(?i)unique"):
        await add(database, "a", "b", "a")
    assert await keys(database) == []


async def test_what_would_be_run_wrongly_is_not_run(database):
    defaulted = Table("meta", MetaData(), Column("key", Text), Column("value", Text, default="x"))
    async with database.write(1) as tx:
        with pytest.raises(TypeError, match="default"):
            await tx.rows(insert(defaulted), key="a")
        with pytest.raises(TypeError, match="same values"):
            await tx.run_many(update(meta), [{"key": "a"}, {"key": "b", "value": "lost"}])
        with pytest.raises(TypeError, match="list"):
            await tx.run_many(delete(meta).where(meta.c.id.in_(bindparam("ids"))), [{"ids": [1]}])


def test_no_column_needs_converting_for_the_driver():
    for table in metadata.tables.values():
        for column in table.c:
            assert isinstance(column.type, Integer | Text | LargeBinary | Boolean), column
