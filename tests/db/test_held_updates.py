"""An update that waits for the next trip acts as if it had been run at once."""

import pytest
from sqlalchemy import bindparam, delete, insert, select, update

from bot.db import stores
from bot.db.records import Binding, Campaign, Meta
from bot.db.tables import bindings, campaigns, meta
from tests.db.notes import ADD, add, keys

APPEND = update(meta).values(value=meta.c.value + bindparam("more"))
RENAME = update(meta).where(meta.c.key == bindparam("old")).values(key=bindparam("new"))
VALUES = select(meta.c.value)


async def test_later_statements_see_held_updates_in_their_order(database):
    await add(database, "a")
    async with database.write(1) as tx:
        for letter in "xyz":
            tx.update_soon(APPEND, more=letter)
        assert await tx.rows(VALUES) == [("xyz",)]
        tx.update_soon(APPEND, more="!")
        await tx.run_many(ADD, [{"key": "b", "value": "new"}])
        tx.update_soon(APPEND, more="?")
    async with database.read() as tx:
        assert await tx.rows(VALUES.order_by(meta.c.key)) == [("xyz!?",), ("new?",)]


async def test_updates_of_other_tables_keep_their_own_values_on_a_shared_trip(database):
    async with database.write(1) as tx:
        campaign = await stores.campaigns.add(tx, Campaign(guild_id=1))
        note = await stores.meta.add(tx, Meta(key="a", value=""))
        await stores.campaigns.change(tx, campaign, name="Costs $1", gm_users=(7,))
        await stores.meta.change(tx, note, value="$2")
        await tx.rows(insert(bindings), campaign_id=campaign.id, channel_id=5)
    async with database.read() as tx:
        assert await tx.rows(select(campaigns.c.name, campaigns.c.gm_users)) == [
            ("Costs $1", "[7]")
        ]
        assert await tx.rows(VALUES) == [("$2",)]
        assert await tx.rows(select(bindings.c.channel_id)) == [(5,)]


async def test_a_row_that_was_just_changed_goes_with_its_parent(database):
    async with database.write(1) as tx:
        campaign = await stores.campaigns.add(tx, Campaign(guild_id=1))
        binding = await stores.bindings.add(tx, Binding(campaign_id=campaign.id, channel_id=5))
        await stores.bindings.change(tx, binding, channel_id=6)
        await tx.rows(delete(campaigns))
        assert await tx.rows(select(bindings)) == []


async def test_a_held_update_that_fails_at_the_end_saves_nothing(database):
    async def clash():
        async with database.write(1) as tx:
            await tx.rows(ADD, key="b", value="")
            tx.update_soon(RENAME, old="b", new="a")

    await add(database, "a")
    with pytest.raises(Exception, match=r"(?i)unique"):
        await clash()
    assert await keys(database) == ["a"]


async def test_a_writer_that_changes_its_mind_leaves_nothing_held_for_the_next(database):
    async def change_of_mind():
        async with database.write(1) as tx:
            tx.update_soon(RENAME, old="a", new="lost")
            raise LookupError

    await add(database, "a")
    with pytest.raises(LookupError):
        await change_of_mind()
    await add(database, "b")
    assert await keys(database) == ["a", "b"]
