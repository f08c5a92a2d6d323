"""How long the bot's own backups are kept, whatever the clock, the disk and the host's habits."""

import os
import shutil
import time
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from bot.db.database import connect
from bot.hosting import backups, upkeep
from tests.flows.table import DAY, VEX
from tests.hosting import spoiling
from tests.process.running import until
from tests.process.stored import everything, execute, stored

NOW = datetime(2030, 1, 1, tzinfo=UTC)


def names(url):
    return sorted(file.name for file in backups.folder(url).glob("*.db"))


def dailies(*days):
    return [f"daily-2030-01-{day:02}.db" for day in days]


async def run_on(url, *days):
    for day in days:
        await backups.back_up_daily(url, NOW.replace(day=day))


async def test_a_week_of_daily_backups_is_kept(lived_in):
    await run_on(lived_in, *range(1, 10))
    assert names(lived_in) == dailies(*range(3, 10))
    rows = await everything(lived_in)

    await execute(lived_in, "UPDATE campaigns SET name = 'Later that day'")
    await backups.back_up_daily(lived_in, NOW.replace(day=9, hour=5))
    assert await everything(backups.sqlite_url(backups.kept(lived_in)[0].file)) == rows


async def test_a_bot_that_runs_once_a_week_keeps_only_that_weeks(sample_url):
    await run_on(sample_url, 1, 8, 15)
    assert names(sample_url) == dailies(15)


async def test_the_last_good_backup_stays_until_there_is_a_new_one(sample, sample_url):
    await run_on(sample_url, 1, 2, 3)
    spoiling.change_a_byte(backups.kept(sample_url)[0].file, b"Sly Rogue", b"Sly Vogue")
    spoiling.overwrite_a_page(sample)
    with pytest.raises(Exception, match="damaged"):
        await run_on(sample_url, 30)
    assert names(sample_url) == dailies(2)


async def test_other_backups_go_after_a_month_and_unfinished_ones_after_a_day(sample_url):
    (folder := backups.folder(sample_url)).mkdir()
    staying = ["before-migration-2029-12-03-120000-000000.db", "mine-2020-01-01.db"]
    old = "before-restore-2029-12-02-120000-000000.db"
    for name in (*staying, old, f"{old}-wal"):
        (folder / name).touch()
    for days in (0, 2):
        (folder / f"unfinished-{days}").mkdir()
        os.utime(folder / f"unfinished-{days}", (time.time() - days * DAY,) * 2)
    await run_on(sample_url, 1)
    assert {path.name for path in folder.iterdir()} == {*staying, "unfinished-0", *dailies(1)}


async def test_a_backup_dated_by_a_fast_clock_is_kept_a_week_from_now(sample_url):
    await backups.back_up(sample_url, backups.folder(sample_url) / "daily-2031-01-01.db")
    await run_on(sample_url, 1, 7)
    assert len(names(sample_url)) == 3
    await run_on(sample_url, 8)
    assert names(sample_url) == dailies(7, 8)


async def test_a_full_disk_stops_neither_pruning_nor_expiry(sample_url, monkeypatch, caplog):
    await run_on(sample_url, 1, 2)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=4096))
    async with connect(sample_url) as database:
        await upkeep.keep_house(database, sample_url, NOW.replace(day=20))
    assert "no room" in caplog.text
    assert names(sample_url) == dailies(2)
    assert not (await everything(sample_url))["contests"]


async def test_a_clock_that_is_a_year_fast_deletes_nothing(host, discord, database_url):
    host, today = host.on(database_url), datetime.now(UTC) - timedelta(days=365)
    async with host.bot():
        _, _, ann, _ = server = await discord.new_server()
        await ann.slash("char create", **VEX)
        await ann.click(await ann.slash("char delete"), "Delete")
    await execute(database_url, f"UPDATE characters SET deleted_at = deleted_at - {365 * DAY}")
    folder = backups.folder(database_url)
    await backups.back_up(database_url, migration := folder / f"before-migration-{today:%F}-1.db")
    discord.clock_offset = -365 * DAY

    async with host.bot(LOG_LEVEL="DEBUG") as bot:
        await until(lambda: "chores are done" in bot.log)
        assert "clock is wrong" in bot.log
    assert migration.exists()
    assert backups.kept(database_url)[0].made == today.date()
    assert (await stored(database_url, server)).character("Vex").deleted_at


async def test_when_discord_does_not_tell_the_time_it_only_backs_up(host, discord, lived_in):
    await execute(lived_in, "UPDATE contests SET updated_at = 0")
    await backups.back_up(lived_in, backups.folder(lived_in) / "daily-2020-01-01.db")
    discord.fail(503, path="/v10/gateway$")
    async with host.on(lived_in).bot(LOG_LEVEL="DEBUG") as bot:
        await until(lambda: "chores are done" in bot.log)
    assert len(names(lived_in)) == 2
    assert (await everything(lived_in))["contests"]
