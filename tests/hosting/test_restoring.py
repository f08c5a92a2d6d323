"""What a restore refuses, what it puts up with, and what it does not bring back."""

import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from bot.db import meta, schema
from bot.db.database import connect
from bot.db.schema import Unusable
from bot.hosting import backups
from bot.hosting.backups import checksums, restoring
from tests.hosting.dump import DUMPS, load
from tests.process.stored import everything, execute

BACKUP = Path("backup.db")


@pytest.fixture
def released():
    """A backup as 0.1.0 made them, with no checksum."""
    load(DUMPS / "0001.sql", BACKUP)
    return BACKUP


def edit(file, statement):
    with closing(sqlite3.connect(file)) as connection, connection:
        assert connection.execute(statement).rowcount


async def test_a_byte_changed_anywhere_is_refused(sample_url, sqlite_url):
    await backups.back_up(sample_url, BACKUP)
    assert not checksums.has_changed(BACKUP)
    content, random = BACKUP.read_bytes(), Random(1)
    # The checksum itself, a story that no other row repeats, and anywhere at all.
    for at in (60, content.index(b"I know these"), *random.sample(range(100, len(content)), 8)):
        BACKUP.write_bytes(content[:at] + bytes([content[at] ^ 1]) + content[at + 1 :])
        with pytest.raises(Unusable, match="damaged"):
            await backups.restore(sqlite_url, BACKUP)
    assert not any((await everything(sqlite_url)).values())


@pytest.mark.parametrize(
    "change",
    [
        "characters SET sheet = replace(sheet, 'Sly Rogue', 'Sly Vogue') WHERE name = 'Vex'",
        "characters SET sheet = replace(sheet, 'Sly', CAST(x'53ff79' AS TEXT)) WHERE name = 'Vex'",
        "characters SET sheet = substr(sheet, 2) WHERE name = 'Vex'",
        "history SET after = substr(after, 2) WHERE id = 1",
        "requests SET change = substr(change, 2) WHERE id = 1",
        "characters SET campaign_id = 9 WHERE name = 'Vex'",
    ],
    ids=["still legal", "not UTF-8", "not JSON", "in history", "in a request", "orphaned"],
)
async def test_a_backup_with_no_checksum_is_audited_whole(released, database_url, change):
    edit(released, f"UPDATE {change}")
    with pytest.raises(Unusable, match=r"(?s)Nothing was changed.*Row \d+ of .*--anyway"):
        await backups.restore(database_url, released)
    assert not any((await everything(database_url)).values())

    assert (await backups.restore(database_url, released, anyway=True)).problems
    assert "Tulkoth" in {row["name"] for row in (await everything(database_url))["characters"]}


async def test_bad_rows_stop_neither_a_backup_nor_its_restore(host, sample_url, database_url):
    await execute(
        sample_url,
        "UPDATE characters SET sheet = CAST(x'7bff' AS TEXT) WHERE name = 'Vex'",
        "DELETE FROM characters WHERE name = 'Tulkoth'",
    )
    await backups.back_up(sample_url, BACKUP)
    output = await host.on(database_url).run("restore", BACKUP)
    assert "JSON cannot be read" in output
    assert "of portraits has lost its row" in output
    assert len((await everything(database_url))["characters"]) == 6


async def test_a_backup_that_has_served_as_the_database_is_not_held_to_its_old_checksum(
    sample_url, sqlite_url
):
    await backups.back_up(sample_url, BACKUP)
    async with connect(backups.sqlite_url(BACKUP)) as database:
        await meta.remember(database, "since", "then")
    assert not (await backups.restore(sqlite_url, BACKUP)).problems


async def test_a_restore_that_is_cut_short_leaves_no_empty_database(sample, monkeypatch):
    url = backups.sqlite_url(Path("data/untold.db"))
    monkeypatch.setattr(restoring, "_skip_ids", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        await backups.restore(url, sample)
    assert await backups.version_of(url) is None


@pytest.mark.parametrize(("lost", "seconds_later"), [("data/untold.db", 0), ("data", 3600)])
async def test_the_same_backup_twice_gives_out_no_id_twice(
    sample, monkeypatch, lost, seconds_later
):
    async def restored_ids():
        await backups.restore(url, sample)
        async with schema.transaction(url) as connection:
            return await connection.run_sync(schema.last_ids)

    url = backups.sqlite_url(Path("data/untold.db"))
    first, later = await restored_ids(), time.time() + seconds_later
    shutil.rmtree(lost) if Path(lost).is_dir() else Path(lost).unlink()
    monkeypatch.setattr(time, "time", lambda: later)
    second = await restored_ids()
    # Room for a busy hour's rows, made in between.
    assert all(second[table] > last + 3000 for table, last in first.items())


async def test_commands_that_another_version_registered_are_replaced(host, discord, database_url):
    host = host.on(database_url)
    async with host.bot():
        ours = {
            command["name"]: command["options"]
            for command in discord.commands
            if "options" in command
        }
    await backups.back_up(database_url, BACKUP)
    # The same names and ids, as after an upgrade that only changed an option.
    discord.commands[0] |= {"options": [], "version": "1"}
    await backups.restore(database_url, BACKUP)
    async with host.bot():
        assert discord.commands[0]["options"] == ours[discord.commands[0]["name"]] != []
    assert discord.syncs == 2


async def test_going_back_to_the_first_release_registers_its_commands_again(released):
    """It registers them unless its database says that it has."""
    await backups.back_up(backups.sqlite_url(released), Path("before-migration.db"))
    with closing(sqlite3.connect("before-migration.db")) as backup:
        digests = backup.execute("SELECT value FROM meta WHERE key LIKE 'commands of %'")
        assert digests.fetchall() == [("",)]
