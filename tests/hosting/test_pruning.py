"""Storage stays bounded, and nothing that a table still needs goes."""

import asyncio
import json
import re

import pytest

from bot.db import schema, tables
from bot.db.database import connect
from bot.db.meta import NO_SERVER
from bot.hosting import backups, pruning
from bot.hosting.audit import audit
from tests.flows.table import DAY
from tests.process.running import PATIENCE
from tests.process.stored import everything, execute

OF_PLAY = ("pool", "loot", "conditions")


@pytest.fixture
async def rows(lived_in):
    return await everything(lived_in)


@pytest.fixture
def after(lived_in, rows):
    """What is left once the sample's evening is so many days past."""

    async def prune(days):
        async with connect(lived_in) as database:
            await pruning.prune(database, rows["history"][-1]["at"] + int(days * DAY))
        return await everything(lived_in)

    return prune


def without(rows, table, goes):
    kept = [row for row in rows[table] if not goes(row)]
    assert kept != rows[table]
    return rows | {table: kept}


def without_the_deleted(rows):
    [gone] = [row["id"] for row in rows["characters"] if row["deleted_at"]]
    rows = without(rows, "characters", lambda row: row["id"] == gone)
    rows = without(rows, "chronicle", lambda row: row["character_id"] == gone)
    return without(rows, "history", lambda row: row["character_id"] == gone) | {
        "drafts": [row for row in rows["drafts"] if row["closed_at"] is None]
    }


async def test_a_deleted_character_goes_after_thirty_days_and_nothing_else_does(rows, after):
    assert await after(29.9) == rows
    assert await after(30.1) == without_the_deleted(rows)
    assert await after(89.9) == without_the_deleted(rows)


async def test_the_leavings_of_play_go_after_ninety_days_and_the_rest_never(lived_in, rows, after):
    left = without_the_deleted(rows)
    left = without(left, "history", lambda row: json.loads(row["event"])["kind"] in OF_PLAY)
    left = without(left, "requests", lambda row: row["status"] in ("approved", "declined"))
    left = without(left, "milestones", lambda row: row["status"] == "preview")
    left |= {name: [] for name in ("contests", "contestants", "calls", "attempts")}
    left |= {"fights": [], "attacks": []}
    assert await after(90.1) == left
    assert await after(10_000) == left
    assert any(row["retired"] for row in left["characters"])
    assert not (await audit(lived_in)).problems


async def test_a_deleted_campaign_goes_whole_after_thirty_days(lived_in, rows, after):
    await execute(lived_in, tables.campaigns.update().values(deleted_at=rows["history"][-1]["at"]))
    assert (await after(29.9))["characters"] == rows["characters"]
    assert [table for table, left in (await after(30.1)).items() if left] == ["meta"]


async def test_closed_drafts_and_old_attacks_go(lived_in, rows, after):
    at = rows["history"][-1]["at"]
    attack = {"campaign_id": 1, "channel_id": 1, "outcome": "{}", "undone": False, "created_at": at}
    await execute(
        lived_in,
        tables.drafts.update().values(closed_at=at),
        tables.attacks.insert().values(attack),
    )
    assert (await after(29.9))["drafts"]
    assert not (await after(30.1))["drafts"]
    assert (await after(89.9))["attacks"]
    assert not (await after(90.1))["attacks"]


async def test_more_than_one_batch_goes_at_once(lived_in, rows, after):
    line = next(row for row in rows["history"] if row["is_play"])
    copy = {column: value for column, value in line.items() if column != "id"}
    await execute(lived_in, tables.history.insert().values([copy] * 1200))
    assert not any(row["is_play"] for row in (await after(91))["history"])


async def test_with_nothing_due_it_never_asks_for_the_write_lock(lived_in, rows):
    async with connect(lived_in) as database, database.write(NO_SERVER):
        assert await pruning.prune(database, rows["history"][-1]["at"]) == 0


@pytest.mark.parametrize("due", [due for _, due in pruning.PRUNING])
async def test_whether_anything_is_due_is_found_in_an_index(sample_url, due):
    async with schema.transaction(sample_url) as connection:
        sql = str(
            due.any.params(before=0).compile(connection, compile_kwargs={"literal_binds": True})
        )
        plan = (await connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {sql}")).all()
    assert re.fullmatch(r"SEARCH .* INDEX .*at<\?\)", plan[-1].detail), plan


async def test_the_running_bot_prunes_and_backs_up_first(host, lived_in):
    await execute(lived_in, "UPDATE contests SET updated_at = 0")
    async with host.on(lived_in).bot(), asyncio.timeout(PATIENCE):
        while (await everything(lived_in))["contests"]:  # noqa: ASYNC110 - another process
            await asyncio.sleep(0.05)
    [backup] = backups.folder(lived_in).glob("daily-*.db")
    assert (await everything(backups.sqlite_url(backup)))["contests"]
