"""Whoever has erased their data stays erased, whatever is restored."""

import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import orjson
import pytest

from bot.db.database import connect
from bot.features.privacy import erasures
from bot.hosting import backups, upkeep
from tests.flows.table import TULKOTH, VEX
from tests.process.stored import everything, execute, stored

ANN = 123456789012345678
BEFORE, AFTER = Path("before.db"), Path("after.db")
ANOTHER = backups.sqlite_url(Path("another/untold.db"))


async def erase(member, *labels):
    card = await member.slash("privacy")
    for label in (*labels, "Erase", "Erase for good"):
        card = await member.click(card, label)


@pytest.fixture
def scope():
    """What Ann presses before Erase."""
    return ()


@pytest.fixture
async def servers(host, discord, database_url, scope):
    """Ann plays on two, is backed up, and erases. Then she makes Wren, and the bot is killed."""
    async with host.on(database_url).bot():
        both = [await discord.new_server() for _ in range(2)]
        for server in reversed(both):
            ann = discord.member(server.id, ANN)
            await ann.slash("char create", **VEX)
            await server.bob.slash("char create", **TULKOTH)
            await server.gm.slash("campaign gm", add=ann)
            await ann.slash("hp", change="-1", character="Tulkoth")
        await backups.back_up(database_url, BEFORE)
        await erase(ann, *scope)
        await ann.slash("char create", **VEX | {"name": "Wren"})
        await backups.back_up(database_url, AFTER)
    return both


async def names(url, servers):
    return [[each.name for each in (await stored(url, server)).characters] for server in servers]


def receipts(url):
    return list((backups.folder(url) / "erasures").glob("*"))


async def test_everyone_in_a_database_of_everything_is_found_and_leaves_no_trace(lived_in):
    """So a person's id in a new table or field fails here, once the latest dump has one."""
    rows = await everything(lived_in)
    people = {row["owner_id"] for row in rows["characters"]} - {None}
    people |= set(orjson.loads(rows["campaigns"][0]["gm_users"]))
    assert len(people) == 3
    async with connect(lived_in) as database, database.write(1) as tx:
        for person in people:
            for guild in await erasures.servers_of(tx, person):
                await erasures.erase(tx, guild, person)
    left = str(await everything(lived_in))
    assert "The Duke" in left
    assert [person for person in people if str(person) in left] == []


async def test_a_restore_repeats_it_on_that_server_alone(host, database_url, servers):
    # The database's own record is enough.
    shutil.rmtree(backups.folder(database_url))
    assert "Repeated 1 erasure" in await host.on(database_url).run("restore", BEFORE)
    assert await names(database_url, servers) == [["Tulkoth"], ["Vex", "Tulkoth"]]


@pytest.mark.parametrize("scope", [["All servers"]])
async def test_it_survives_the_loss_of_the_database(database_url, servers):
    # As a host copies the backups to another machine, and restores one there.
    shutil.copytree(backups.folder(database_url), "elsewhere")
    await backups.restore(ANOTHER, Path(shutil.copy(BEFORE, "elsewhere")))
    assert await names(ANOTHER, servers) == [["Tulkoth"], ["Tulkoth"]]
    assert str(ANN) not in str(await everything(ANOTHER))
    assert str(ANN).encode() not in Path(ANOTHER.database).read_bytes()


async def test_it_survives_a_backup_put_back_by_hand(host, database_url, servers):
    shutil.copytree(backups.folder(database_url), backups.folder(ANOTHER))
    shutil.copy(BEFORE, ANOTHER.database)
    async with host.on(ANOTHER).bot():
        assert await names(ANOTHER, servers) == [["Tulkoth"], ["Vex", "Tulkoth"]]


async def test_repeated_late_it_spares_what_she_has_made_since(host, database_url, servers):
    """As after going back to 0.1.0, which knows no receipts, and upgrading again."""
    await execute(
        database_url,
        "DELETE FROM meta WHERE key LIKE 'erased-%'",
        "UPDATE characters SET created_at = created_at + 60 WHERE name = 'Wren'",
    )
    async with host.on(database_url).bot():
        assert (await names(database_url, servers))[0] == ["Tulkoth", "Wren"]


async def test_it_spares_what_she_made_later_and_another_bots_database(database_url, servers):
    await backups.restore(database_url, AFTER)
    assert (await names(database_url, servers))[0] == ["Tulkoth", "Wren"]

    other_bots = backups.sqlite_url(BEFORE)
    await execute(other_bots, "UPDATE meta SET key = 'commands of 7' WHERE key LIKE 'commands%'")
    await backups.restore(database_url, BEFORE, anyway=True)
    assert (await names(database_url, servers))[0] == ["Vex", "Tulkoth"]


async def test_its_receipt_names_nobody_and_goes_when_no_backup_needs_it(database_url, servers):
    async def days_later(days):
        async with connect(database_url) as database:
            await upkeep.keep_house(database, database_url, datetime.now(UTC) + timedelta(days))
            await upkeep.note_erasures(database, database_url)

    [receipt] = receipts(database_url)
    assert str(ANN) not in receipt.name
    assert not receipt.read_bytes()
    await days_later(29)
    assert receipts(database_url) == [receipt]
    await days_later(31)
    assert not receipts(database_url)
    assert receipt.name not in str((await everything(database_url))["meta"])

    # A stale copy of it, from another machine, does nothing to a database that has had it.
    await backups.back_up(database_url, Path("later.db"))
    receipt.touch()
    assert not (await backups.restore(database_url, Path("later.db"))).erasures
