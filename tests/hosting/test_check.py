"""`untold check`"""

import os
import pty
import re
from pathlib import Path

import pytest

from tests.hosting import spoiling
from tests.process.running import UNTOLD, started, using
from tests.process.stored import everything, execute


async def test_a_sound_database_passes_and_is_not_changed(host, lived_in):
    rows = await everything(lived_in)
    output = await host.on(lived_in).run("check", DISCORD_TOKEN=None)
    assert "no DISCORD_TOKEN" in output
    assert "sound, with 7 characters in 2 campaigns" in output
    assert await everything(lived_in) == rows


async def test_no_database_is_not_a_sound_one(host):
    assert "creates it" in await host.run("check", status=1)
    assert not Path("data").exists()


async def test_every_bad_row_is_named(host, lived_in):
    ids = {row["name"]: row["id"] for row in (await everything(lived_in))["characters"]}
    await execute(
        lived_in,
        r"""UPDATE characters SET sheet = replace(sheet, '"STR"\:3', '"STR"\:30')"""
        " WHERE name = 'Tulkoth'",
        "UPDATE characters SET sheet = substr(sheet, 1, 40) WHERE name = 'Vex'",
        "UPDATE characters SET name = 'Marco' WHERE name = 'Marcus'",
        "UPDATE requests SET change = '{}' WHERE id = 1",
    )
    lines = (await host.on(lived_in).run("check", status=1)).splitlines()

    def about(row, table="characters"):
        return " ".join(line for line in lines if line.startswith(f"Row {row} of {table}:"))

    assert "30" in about(ids["Tulkoth"])
    assert "history" in about(ids["Tulkoth"])
    assert "JSON" in about(ids["Vex"])
    assert "name" in about(ids["Marcus"])
    assert about(1, "requests")
    assert not about(ids["Old Tom"])


async def test_a_row_that_is_not_utf_8_is_named(host, sample_url):
    await execute(sample_url, "UPDATE requests SET change = CAST(x'7bff' AS TEXT) WHERE id = 1")
    assert "Row 1 of requests" in await host.on(sample_url).run("check", status=1)


@pytest.mark.parametrize("command", [["check"], ["restore", "sample.db"]], ids=" ".join)
async def test_progress_is_shown_at_a_terminal_and_nowhere_else(host, lived_in, command):
    assert "%" not in await host.on(lived_in).run(*command)
    screen, terminal = pty.openpty()
    async with started(
        host.discord, host.folder, [UNTOLD, *command], env=using(lived_in), stderr=terminal
    ) as process:
        assert await process.wait() == 0
    shown = os.read(screen, 1 << 16).decode()
    os.close(screen)
    os.close(terminal)
    assert re.search(r"Reading every row +\[#+\] +100%", shown)


async def test_a_row_without_its_parent_is_named(host, sample_url):
    await execute(sample_url, "DELETE FROM characters WHERE name = 'Tulkoth'")
    assert "of portraits has lost its row" in await host.on(sample_url).run("check", status=1)


@pytest.mark.parametrize(
    "spoil", [spoiling.overwrite_a_page, spoiling.cut_off, spoiling.fill_with_junk]
)
async def test_damage_is_found_and_the_way_back_is_named(host, sample, sample_url, spoil):
    spoil(sample)
    output = await host.on(sample_url).run("check", status=78)
    assert "damaged" in output
    assert "untold restore" in output
