"""Large databases. A few rows are made by commands and then copied, so any version will do."""

import json
import shutil
import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager

from benchmarks.bench import GM, at_rest, server, timed
from tests.flows.table import TULKOTH, VEX

FIGHTERS, ROGUES, HEIRS = range(11, 16), range(16, 19), range(19, 21)
FIGHTER = TULKOTH | {"feats": "Night Eyes 1, Thick Skin 2", "abilities": "Fire Breath 4, Roar 0"}
GIANT = FIGHTER | {"name": "Giant"}
STORY = "She laid the ring on the table, and the steward went down on one knee. " * 3
LARGE_LEVEL = 97


@contextmanager
def database_of(host):
    with closing(sqlite3.connect(host.folder / "data/untold.db")) as database, database:
        yield database


@asynccontextmanager
async def by_commands(host):
    async with at_rest(host):
        yield
    # Today's would otherwise stay a backup of these few rows.
    shutil.rmtree(host.folder / "data/backups")


def _columns(database, table):
    return [row[1] for row in database.execute(f"PRAGMA table_info({table})")]


def _copy(database, table, copies, moved, where="true"):
    """`moved` gives SQL for the columns that differ in copy number `n`."""
    if copies and (columns := _columns(database, table)):
        values = ", ".join(moved.get(name, f'"{name}"') for name in columns)
        database.execute(
            "WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies LIMIT ?)"
            f" INSERT INTO {table} SELECT {values} FROM copies, {table} WHERE {where}",
            [copies],
        )


def _renamed(old, new):
    """No two sheets are the same text, as on real servers."""
    texts = ("name", "sheet", "before", "after")
    key = f"replace(key, '{old.lower()}', lower({new}))"
    return {name: f"replace(\"{name}\", '{old}', {new})" for name in texts} | {"key": key}


async def seat_ten(discord, guild_id):
    """Five SMA fighters, three Samsara rogues, and two who have had reveals."""
    gm = discord.member(guild_id, GM, manage_server=True)
    for user in (*FIGHTERS, *ROGUES, *HEIRS):
        player = discord.member(guild_id, user)
        sheet = (FIGHTER if user in FIGHTERS else VEX) | {"name": f"Wren {user}"}
        await timed(player.slash("char create", **sheet))
        if user in HEIRS:
            reveal = await timed(player.slash("theme reveal", theme="Lost heir", story=STORY))
            await timed(gm.click(reveal, "Approve"))
            await timed(player.slash("theme reveal", theme="Sworn to the old king"))


async def many_servers(host, characters):
    """Ten characters on each."""
    async with by_commands(host):
        await seat_ten(host.discord, server(1))
    moved = _renamed("Wren", "'Wren' || n") | {"guild_id": "(n + 1) << 22"}
    with database_of(host) as database:
        database.execute("DELETE FROM meta")
        for table, column in (
            ("campaigns", "campaign_id"),
            ("characters", "character_id"),
            ("history", "entry_id"),
            ("requests", "request_id"),
            ("chronicle", "moment_id"),
        ):
            if _columns(database, table):
                [(rows,)] = database.execute(f"SELECT max(id) FROM {table}")
                _copy(database, table, characters // 10 - 1, moved | {"id": f"id + {rows} * n"})
                moved[column] = f"{column} + {rows} * n"


def crowd(host, guild_id, members):
    """As if so many had played there. Versions that keep no names are left as they are."""
    names = {str(10**17 + n): f"Wanderer number {n}" for n in range(members)}
    with database_of(host) as database:
        if "member_names" in _columns(database, "campaigns"):
            statement = "UPDATE campaigns SET member_names = ? WHERE guild_id = ?"
            database.execute(statement, [json.dumps(names), guild_id])


def _enlarged(sheet):
    """290 entries."""
    feat = sheet["feats"]["Night Eyes"]
    return sheet | {
        "settings": sheet["settings"] | {"level": LARGE_LEVEL},
        "skills": {f"Skill number {n}": 1 for n in range(100)},
        "feats": {f"Feat number {n}": feat for n in range(95)},
        "abilities": {f"Ability number {n}": n % 9 for n in range(94)} | {"Roar": 0},
    }


def enlarge(host, name, copies=0):
    """Every fighter of this name, on whichever server. Its copies go five to a player."""
    with database_of(host) as database:
        found = database.execute("SELECT id, sheet FROM characters WHERE name = ?", [name])
        for row, stored in found.fetchall():
            sheet = json.dumps(_enlarged(json.loads(stored)), separators=(",", ":"))
            database.execute("UPDATE characters SET sheet = ? WHERE id = ?", [sheet, row])
            its_lines = f'character_id = {row} AND "after" IS NOT NULL'
            database.execute(f'UPDATE history SET "after" = ? WHERE {its_lines}', [sheet])
            [(last,)] = database.execute("SELECT max(id) FROM characters")
            moved = _renamed(name, f"'{name}' || n") | {"owner_id": "100 + n / 5"}
            _copy(database, "characters", copies, moved | {"id": f"{last} + n"}, f"id = {row}")
            moved |= {"id": "NULL", "character_id": f"{last} + n"}
            _copy(database, "history", copies, moved, its_lines)


def repeat_play(host, copies):
    with database_of(host) as database:
        _copy(database, "history", copies, {"id": "NULL"}, "is_play")


async def large_party(host, size):
    """On server 1. Server 2 has one small fighter, played by user 2."""
    async with by_commands(host):
        await timed(host.discord.member(server(2), 2).slash("char create", **FIGHTER))
        await timed(host.discord.member(server(1), 100).slash("char create", **GIANT))
    enlarge(host, "Giant", size - 1)


def history_bytes(host):
    with database_of(host) as database:
        texts = " + ".join(
            f'coalesce(length(CAST("{name}" AS BLOB)), 0)' for name in _columns(database, "history")
        )
        [(size,)] = database.execute(f"SELECT sum({texts}) FROM history")
    return size
