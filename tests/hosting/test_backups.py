"""`untold backup` and `untold restore`, and the backups that the bot makes by itself."""

import asyncio
import subprocess
import sys
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

import pytest

from bot.hosting import backups, upkeep
from bot.hosting.audit import audit
from bot.hosting.backups import sqlite_url as url_of
from tests.flows.table import VEX, WIZARD, set_table
from tests.hosting import spoiling
from tests.process.running import until
from tests.process.stored import everything, execute, stored
from tests.process.test_kills import evening, play, rehearse

NOW = datetime(2030, 1, 1, tzinfo=UTC)


def set_aside(url):
    [file] = backups.folder(url).glob("before-restore-*.db")
    return file


async def test_a_backup_made_during_play_holds_one_moment(host, discord, database_url):
    host, answered = host.on(database_url), Counter()
    async with host.bot(), asyncio.TaskGroup() as group:
        stages = await rehearse(discord, database_url, evening)
        tables = [group.create_task(play(discord, evening, answered)) for _ in range(2)]
        await until(lambda: answered.total() > 10)
        before = answered.copy()
        await host.run("backup", "copy.db")
        for table in tables:
            table.cancel()

    assert answered.total() > before.total()
    assert Path("copy.db").stat().st_mode & 0o777 == 0o600
    assert not (await audit(copy := url_of(Path("copy.db")))).problems
    for _, server in answered:
        assert (await stored(copy, server)).outline() in stages[before[evening, server] :]


async def test_a_backup_never_overwrites_a_file_or_invents_a_database(host, sample):
    content = sample.read_bytes()
    assert "exists already" in await host.run("backup", sample, status=1)
    assert sample.read_bytes() == content
    assert "no database" in await host.run("backup", "copy.db", status=78)
    assert not Path("copy.db").exists()
    assert not Path("data").exists()


async def test_a_restore_first_backs_up_what_it_replaces(host, lived_in, sample, sample_url):
    await execute(lived_in, "UPDATE campaigns SET name = 'Since the backup'")
    replaced = await everything(lived_in)
    output = await host.on(lived_in).run("restore", sample)
    assert await everything(lived_in) == await everything(sample_url) != replaced
    assert set_aside(lived_in).name in output
    assert await everything(url_of(set_aside(lived_in))) == replaced


@pytest.mark.parametrize(
    "spoil", [spoiling.overwrite_a_page, spoiling.cut_off, spoiling.fill_with_junk]
)
async def test_a_damaged_database_is_set_aside_and_restored(
    host, sqlite_url, sample, sample_url, spoil
):
    spoil(file := Path(sqlite_url.database))
    wreck = file.read_bytes()
    await host.on(sqlite_url).run("restore", sample)
    assert await everything(sqlite_url) == await everything(sample_url)
    assert set_aside(sqlite_url).read_bytes() == wreck


@pytest.mark.parametrize(
    "spoil",
    [
        spoiling.overwrite_a_page,
        spoiling.cut_off,
        spoiling.cut_off_part_of_a_page,
        spoiling.fill_with_junk,
        spoiling.empty,
    ],
)
async def test_a_spoilt_backup_is_refused_and_nothing_changes(host, lived_in, sample, spoil):
    spoil(sample)
    content, rows = sample.read_bytes(), await everything(lived_in)
    assert "Nothing was changed" in await host.on(lived_in).run("restore", sample, status=78)
    assert (sample.read_bytes(), await everything(lived_in)) == (content, rows)
    assert not backups.kept(lived_in)


async def test_a_button_from_before_a_restore_never_acts_on_a_new_row(
    host, discord, database_url, tmp_path
):
    first = host.on(database_url)
    async with first.bot():
        _, gm, ann, _ = server = await discord.new_server()
        await ann.slash("char create", **VEX)
        await backups.back_up(database_url, Path("first.db"))
        cards = [await ann.slash("theme reveal", theme=WIZARD)]
    discord.guilds.append(server.id)
    highest = (await stored(database_url, server)).requests[0].id

    # Then again with the disk lost, so that only the backup knows which ids were given out.
    elsewhere = url_of(tmp_path / "elsewhere" / "untold.db")
    for url, backup in ((database_url, "first.db"), (elsewhere, "second.db")):
        await backups.restore(url, Path(backup))
        async with host.on(url).bot():
            await backups.back_up(url, Path("second.db"))
            new = await ann.slash("theme reveal", theme="Heir to the throne")
            for card in cards:
                assert (await gm.click(card, "Approve")).private
        [request] = (await stored(url, server)).requests
        assert request.status == "open"
        assert request.id > highest
        cards, highest = [*cards, new], request.id


async def test_a_host_moves_to_postgresql_and_back(host, empty_postgres, sample, sample_url):
    on_postgres, rows = host.on(empty_postgres), await everything(sample_url)
    await on_postgres.run("restore", sample)
    assert await everything(empty_postgres) == rows
    assert "sound" in await on_postgres.run("check")

    await on_postgres.run("backup", "from-postgres.db")
    await host.run("restore", "from-postgres.db")
    assert await everything(url_of(Path("data/untold.db"))) == rows


async def test_what_is_erased_leaves_the_databases_files_and_its_next_backup(sqlite_url, tmp_path):
    def traces():
        # Searched by another process, since closing a file here would drop SQLite's locks on it.
        search = ["grep", "-rlF", "Sly Rogue", tmp_path]
        return subprocess.run(search, capture_output=True, check=False).stdout

    async with set_table(sqlite_url) as table:
        ann = table.ann
        await ann.slash("char create", **VEX)
        assert traces()
        await ann.press(await ann.press(await ann.slash("privacy"), "Erase"), "Erase for good")
        await upkeep.keep_house(table.database, sqlite_url, NOW)
        assert not traces()


def test_the_daily_backup_of_sqlite_leaves_the_orm_out_of_memory(sqlite_url):
    program = (
        "import asyncio, sys, bot.hosting.cli; from bot.hosting import backups;"
        f"asyncio.run(backups.back_up_daily(backups.sqlite_url({sqlite_url.database!r}), None));"
        "sys.exit('sqlalchemy.orm' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
    assert len(backups.kept(sqlite_url)) == 1
