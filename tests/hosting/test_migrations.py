"""From one version to the next."""

import shutil
import sqlite3
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import orjson
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import text

from bot.db import schema
from bot.db.kinds import Change
from bot.db.tables import metadata
from bot.hosting import backups
from bot.hosting.audit import audit
from rules.registry import RULESETS
from tests.hosting.dump import DUMPS, load
from tests.process.stored import everything, execute

LATER = f'''
import sqlalchemy as sa
from alembic import op

revision = "9999"
down_revision = "{schema.LATEST}"


def upgrade():
    options = {{"sqlite_autoincrement": True}}
    with op.batch_alter_table("characters", table_kwargs=options) as table:
        table.add_column(sa.Column("motto", sa.Text()))
        # SQLite can do this only by rebuilding the table.
        table.alter_column("note", nullable=True)
'''


@pytest.fixture
def later(host, tmp_path):
    """The same host, with an Untold that has one more migration."""
    shutil.copytree(schema.SCRIPTS, tmp_path / "migrations")
    (tmp_path / "migrations/versions/9999_later.py").write_text(LATER)
    # `python -c` imports from the working directory first.
    return replace(host, command=[sys.executable, "-c", "from bot.hosting.cli import main; main()"])


async def migrate(host, url):
    """A process that does not run shard 0 does no pruning, so the rows can be compared."""
    host.discord.commands = [{"name": "registered by shard 0"}]
    async with host.on(url).bot(SHARD_COUNT="2", SHARD_IDS="1"):
        pass


async def inspected(url, question):
    async with schema.transaction(url) as connection:
        return await connection.run_sync(question)


def test_the_latest_version_is_alembics_head_and_every_version_has_a_dump():
    scripts = ScriptDirectory(str(schema.SCRIPTS))
    assert scripts.get_heads() == [schema.LATEST]
    assert [script.revision for script in scripts.walk_revisions()] == schema.VERSIONS[::-1]
    assert sorted(dump.stem for dump in DUMPS.iterdir()) == schema.VERSIONS


@pytest.fixture(params=["sqlite_url", "postgres_url"])
def either_database(request):
    return request.getfixturevalue(request.param)


async def test_the_migrations_make_the_tables_that_the_code_describes(either_database):
    def differences(connection):
        return compare_metadata(MigrationContext.configure(connection), metadata)

    assert await inspected(either_database, differences) == []


async def test_no_sqlite_table_reuses_ids(sqlite_url):
    """Alembic's comparison misses this, and its rebuilding drops it unless told otherwise."""
    query = text("SELECT name FROM sqlite_master WHERE sql LIKE '%AUTOINCREMENT%'")
    assert await inspected(sqlite_url, lambda c: set(c.scalars(query))) == set(metadata.tables)


async def test_a_migration_is_backed_up_first_and_keeps_every_row_and_id(later, lived_in):
    rows, ids = await everything(lived_in), await inspected(lived_in, schema.last_ids)
    assert ids["characters"] > rows["characters"][-1]["id"]
    await migrate(later, lived_in)

    await execute(lived_in, "UPDATE characters SET motto = 'Onwards'")
    assert await everything(lived_in) == rows
    assert await inspected(lived_in, schema.last_ids) == ids
    [backup] = map(backups.sqlite_url, backups.folder(lived_in).glob("before-migration-*.db"))
    assert await backups.version_of(backup) == schema.LATEST
    assert await everything(backup) == rows


async def test_a_migration_that_fails_half_way_changes_nothing(later, lived_in):
    Path("migrations/versions/9999_later.py").write_text(f'{LATER}    op.drop_table("missing")\n')
    rows = await everything(lived_in)
    assert "missing" in await later.on(lived_in).run(status=1)
    assert await backups.version_of(lived_in) == schema.LATEST
    assert await everything(lived_in) == rows


async def test_a_newer_database_is_refused_untouched(host, later, sample, sample_url, sqlite_url):
    await migrate(later, sample_url)
    rows = await everything(sample_url)
    content = sample.read_bytes()
    for command in ((), ("check",), ("restore", sqlite_url.database)):
        assert "newer Untold" in await host.on(sample_url).run(*command, status=78)
    assert "newer Untold" in await host.on(sqlite_url).run("restore", sample, status=78)
    assert (sample.read_bytes(), await everything(sample_url)) == (content, rows)
    assert not any((await everything(sqlite_url)).values())


async def test_the_latest_dump_has_something_of_everything(sample_url):
    rows = await everything(sample_url)
    assert all(rows.values())
    assert {orjson.loads(row["sheet"])["rules"] for row in rows["characters"]} == set(RULESETS)
    waiting = [orjson.loads(row["change"]) for row in rows["requests"] if row["status"] == "open"]
    assert {change["kind"] for change in waiting} == set(Change.kinds)


@pytest.mark.parametrize("version", schema.VERSIONS)
async def test_every_versions_dump_opens_whole_and_plays_on(host, discord, database_url, version):
    load(DUMPS / f"{version}.sql", file := Path("old.db"))
    with closing(sqlite3.connect(file)) as old:
        names = [name for (name,) in old.execute("SELECT name FROM sqlite_sequence")]
        counts = {name: old.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in names}
    await backups.restore(database_url, file)
    found, rows = await audit(database_url), await everything(database_url)
    assert not found.problems
    assert {name: found.rows[name] for name in counts} == counts

    campaign = next(row for row in rows["campaigns"] if row["is_default"])
    discord.guilds.append(campaign["guild_id"])
    gm = discord.member(campaign["guild_id"], orjson.loads(campaign["gm_users"])[0])
    waiting = {row["id"] for row in rows["requests"] if row["status"] == "open"}
    async with host.on(database_url).bot():
        for character in rows["characters"]:
            if character["deleted_at"] is None:
                assert (await gm.slash("char show", character=character["name"])).buttons
        for _ in waiting:
            await gm.click(await gm.slash("pending"), "Approve")
    requests = (await everything(database_url))["requests"]
    assert {row["status"] for row in requests if row["id"] in waiting} == {"approved"}
