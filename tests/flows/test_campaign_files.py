"""A whole campaign out of one server, and into another."""

import asyncio
import gzip
import re
import shutil
from contextlib import nullcontext

import discord
import pytest
from sqlalchemy import func, select, update

from bot.db import stores, tables
from bot.db.database import Unavailable
from bot.features.transfer import parts, unpacking
from bot.hosting import backups
from bot.hosting.audit import audit
from bot.hosting.pruning import prune
from tests.flows.played import (
    GOLDEN,
    RUNES,
    exported,
    file_of,
    imported,
    lines_of,
    play,
    previewed,
    undo,
    without_workers,
)
from tests.flows.table import DAY, VEX, WIZARD, set_table
from tests.flows.test_limits import bring, fullest_sma


@pytest.fixture
def workers():
    """A test that asks for these gets real ones, at a second or two for each file."""


@pytest.fixture(autouse=True)
def quickly(request):
    with nullcontext() if "workers" in request.fixturenames else without_workers():
        yield


@pytest.fixture
def golden(table):
    """The simulator's ids move with the number of commands, so its people are found by name."""
    text = GOLDEN.read_text(encoding="utf-8")
    people = re.findall(r'"person","id":("\d+"),"name":"(\w+)"', text)
    now = {then: f'"{table.users[name].id}"' for then, name in people}
    return re.sub("|".join(now), lambda then: now[then[0]], text).encode()


async def count(table, name):
    async with table.database.read() as tx:
        [(rows,)] = await tx.rows(select(func.count()).select_from(tables.metadata.tables[name]))
    return rows


async def plays_on(server):
    gm, ann, bob = server.gm, server.ann, server.bob
    vex = await ann.slash("char show", private=True)
    assert f"{WIZARD} +4" in vex
    assert "Sealed: Assassin" in vex
    assert len(vex.files) == 1
    tulkoth = await bob.sheet()
    assert [text for text in ("26/33 HP", "Ruby ×3", "Poisoned −2") if text not in tulkoth] == []
    assert "Heave" in await bob.slash("rolls")
    assert "He held the bridge." in await bob.sheet("Old Tom")
    assert "Ogre" not in await ann.slash("char list")
    assert "STR +9" in await gm.sheet("Ogre")
    assert "Tough" in await ann.slash("library list")
    assert "Ann · approved by GM" in await ann.slash("char history")
    assert "Great Hero" in await ann.slash("campaign show")

    await gm.press(await gm.slash("pending"), "Approve")
    assert "Swimming" not in await bob.sheet()
    await gm.press(await gm.slash("pending"), "Approve")
    assert "Cook +4" in await ann.sheet()
    assert "The duke." in (await ann.press(await ann.slash("pending"), "Unveil")).public
    first = await bob.slash("chronicle")
    story = first.text + (await bob.press(first, "Later")).text
    assert [
        text for text in (RUNES, "Winter comes.", "Soup!", "lost a contest") if text not in story
    ] == []
    assert "a milestone for Tulkoth and Vex" in story


async def test_a_played_campaign_moves_to_another_server_and_plays_on(
    table, gm, database_url, workers
):
    await play(table)
    [file] = await exported(gm)
    # A reveal hangs on a called roll, which stays behind.
    async with table.database.read() as tx:
        assert "call_id" in str(await tx.rows(tables.requests.select()))
    assert b"call_id" not in gzip.decompress(file)
    other = table.another_server()
    preview = await previewed(other.gm, file)
    assert "3 characters · 1 NPC" in preview
    assert "Vex · Ann" in preview
    assert "fills this server's own campaign" in preview
    assert "Vex" not in await other.gm.slash("char list")

    await table.restart()
    await other.gm.press(await other.gm.pick(preview, "This channel: all"), "Confirm")
    assert await exported(other.gm) == [file]
    await plays_on(other)
    assert await exported(gm) == [file]
    assert not (await audit(database_url)).problems


async def test_it_moves_to_another_database_and_back(database_url, migrated_file, tmp_path):
    elsewhere = backups.sqlite_url(shutil.copy(migrated_file, tmp_path / "elsewhere.db"))
    async with set_table(database_url) as table:
        await play(table)
        file = await exported(table.gm)
    async with set_table(elsewhere) as table:
        await imported(table.gm, *file)
        assert await exported(table.gm) == file
        await plays_on(table)
        file = await exported(table.gm)
    async with set_table(database_url) as table:
        await imported(other := table.another_server().gm, *file)
        assert await exported(other) == file


async def test_the_golden_file_still_comes_in(table, gm, golden):
    await imported(gm, golden)
    await plays_on(table)


async def test_an_import_never_overwrites(table, gm, ann, vex, golden):
    await gm.slash("campaign rename", name="Harrow Tower")
    before = await exported(gm)
    done = await imported(gm, golden)
    assert "Harrow Tower (2) is here" in done
    assert await exported(gm) == before
    await gm.press(done, "Play it in this channel")
    assert WIZARD in await ann.sheet()


async def test_an_empty_campaign_that_is_played_before_confirm_is_not_filled(gm, ann, golden):
    preview = await previewed(gm, golden)
    await ann.slash("char create", **VEX | {"name": "Early"})
    again = await gm.press(preview, "Confirm")
    assert "campaigns have changed" in again.refusal
    assert "becomes a new campaign" in again
    await gm.press(again, "Confirm")
    assert "Early" in await ann.sheet()


async def test_a_second_confirm_brings_in_nothing_more(table, gm, golden):
    preview = await previewed(gm, golden)
    for _ in range(2):
        assert "Harrow Tower is here" in await gm.press(preview, "Confirm")
    assert "in already" in (await gm.press(preview, "Cancel")).refusal
    assert (await count(table, "campaigns"), await count(table, "characters")) == (1, 4)


async def test_a_preview_that_is_cancelled_replaced_or_left_leaves_nothing(table, gm, golden):
    replaced, cancelled = await previewed(gm, golden), await previewed(gm, golden)
    assert "No campaign was deleted" in (await gm.slash("campaign restore")).refusal
    await gm.press(cancelled, "Cancel")
    assert await count(table, "campaigns") == 0
    left = await previewed(gm, golden)
    await prune(table.database, int(discord.utils.utcnow().timestamp()) + 2 * DAY)
    for preview in (replaced, cancelled, left):
        assert "Run /campaign import again" in (await gm.press(preview, "Confirm")).refusal
    assert await count(table, "characters") == 0


async def test_a_database_that_fails_halfway_leaves_no_half_of_a_campaign(
    table, gm, golden, monkeypatch
):
    async def full(*_):
        raise Unavailable("The disk is full.")

    filler = {"type": "rolled_attributes", "player": "7", "rolled": [1]}
    lines = lines_of(gzip.compress(golden))
    at = _last(lines, "character") + 1
    lines[at:at] = [filler] * unpacking.BATCH_LINES
    monkeypatch.setattr(stores.chronicle, "add", full)
    assert "nothing changed" in (await previewed(gm, file_of(lines))).refusal
    assert await count(table, "characters") == 4
    assert "Vex" not in await gm.slash("char list")
    sent = {"custom_id": "confirm_import:1:all:1", "component_type": 2}
    assert "import again" in (await gm.send(await gm.slash("help"), sent)).refusal


def _last(lines, kind):
    return max(at for at, line in enumerate(lines) if line.get("type") == kind)


async def test_only_a_gm_exports_and_only_manage_server_imports(table, gm, ann, bob, golden):
    assert "Only a GM" in (await ann.slash("campaign export")).refusal
    await gm.slash("campaign gm", add=bob)
    assert "Manage Server" in (await previewed(bob, golden)).refusal
    preview = await previewed(gm, golden)
    assert "Manage Server" in (await bob.press(preview, "Confirm")).refusal
    stranger = table.another_server().gm
    sent = {"custom_id": preview.buttons["Confirm"], "component_type": 2}
    assert "import again" in (await stranger.send(await stranger.slash("help"), sent)).refusal

    await gm.press(preview, "Confirm")
    assert "STR +9" in await bob.sheet("Ogre")
    assert "Only a GM" in (await gm.sheet("Ogre")).refusal


@pytest.fixture
async def den(table, gm, ann, bob, vex):
    """Bob is a GM too, and cannot read the den."""
    for each in (gm, bob):
        await gm.slash("campaign gm", add=each)
    hidden = {bob.actor: discord.PermissionOverwrite(view_channel=False)}
    den = table.guild.create_text_channel("den", overwrites=hidden)
    await gm.level_up()
    await gm.press(await ann.slash("theme reveal", theme="Cook", story="In the open."), "Approve")
    card = await ann.at(den).slash("theme reveal", theme="Spy", story="Hushed reveal.")
    await gm.at(den).press(card, "Approve")
    await gm.at(den).answer(await gm.at(den).slash("chronicle"), "Add a note", note="Hushed note.")
    await ann.at(den).slash("theme reveal", theme="Heir", story="Hushed request.")
    return den


async def test_a_story_that_the_gm_cannot_read_is_not_in_their_file(gm, bob, den):
    # The undo is made in the open, and holds the reveal that it takes back.
    await undo(gm, character="Vex")
    answer = await bob.slash("campaign export")
    assert "leaves out 3 stories" in answer
    text = gzip.decompress(await answer.files[0].read()).decode()
    assert '"undone"' in text
    assert "Hushed" not in text
    assert [each for each in ("In the open.", "Spy", "Heir") if each not in text] == []


@pytest.mark.parametrize(
    ("stories", "read"),
    [
        ("Only whoever", []),
        ("This channel: the 1", ["In the open."]),
        (
            "This channel: all",
            ["In the open.", "Hushed reveal.", "Hushed note.", "Hushed request."],
        ),
    ],
)
async def test_on_another_server_a_story_is_read_only_as_the_importer_says(
    table, gm, den, stories, read
):
    other = table.another_server()
    await imported(other.gm, *await exported(gm), stories=stories)
    await other.gm.slash("campaign gm", add=other.bob)
    told = ["In the open.", "Hushed reveal.", "Hushed note.", "Hushed request."]
    seen = [
        await other.bob.slash("chronicle"),
        await other.bob.slash("char history", character="Vex"),
        pending := await other.bob.slash("pending"),
        (await other.bob.press(pending, "Approve")).public,
    ]
    assert [story for story in told if any(story in each for each in seen)] == read
    own = await other.ann.slash("chronicle")
    assert "Hushed reveal." in own
    assert "Hushed request." in own


async def test_a_refusal_comes_back_from_the_worker_and_changes_nothing(table, gm, golden, workers):
    assert "cut off" in (await previewed(gm, gzip.compress(golden)[:-20])).refusal
    assert "at most 10 MiB" in (await previewed(gm, bytes(10 * 2**20 + 1))).refusal
    assert await count(table, "campaigns") == 0


async def test_ids_of_play_that_stays_behind_are_cleared_on_the_way_in(table, gm, golden):
    lines = lines_of(gzip.compress(golden))
    lines[_last(lines, "request")]["asks"] |= {"stake": {"call_id": 1}, "attempt_id": 1}
    tulkoth = next(line for line in lines if line.get("condition", {}).get("conditions"))
    tulkoth["condition"]["conditions"][0]["attack_id"] = 1
    await imported(gm, file_of(lines))
    async with table.database.read() as tx:
        *_, reveal = await stores.requests.where().all(tx)
        characters = await stores.characters.where().all(tx)
    assert (reveal.change.stake, reveal.change.attempt_id) == (None, 0)
    assert [c.attack_id for each in characters for c in each.play_state.conditions] == [None]


async def test_a_damaged_row_is_named_and_never_left_out_in_silence(table, gm, ann, vex, workers):
    async with table.database.write(table.guild.id) as tx:
        await tx.rows(update(tables.characters).values(sheet="{"))
    assert "Row 1 of the bot's characters is damaged" in (await gm.slash("campaign export")).refusal
    await ann.press(await ann.slash("char delete"), "Delete")
    assert len(await exported(gm)) == 1


async def test_a_campaign_too_large_for_one_upload_goes_in_parts(table, gm, ann, monkeypatch):
    sheet = fullest_sma(lambda length, tag="": f"{tag}{'🐉' * length}"[:length])
    await gm.press(await bring(ann, sheet), "Approve")
    [whole] = await exported(gm)
    monkeypatch.setattr(parts, "PART_BYTES", parts.SPARE_BYTES + 100_000)
    first, second, third = await exported(gm)
    other = table.another_server().gm
    assert "you left out 2" in (await previewed(other, first, third)).refusal
    await imported(other, third, first, second)
    monkeypatch.undo()
    assert await exported(other) == [whole]


async def test_another_server_writes_while_a_long_campaign_comes_in(table, gm, golden):
    lines = lines_of(gzip.compress(golden))
    lines[-1:-1] = [lines[_last(lines, "chronicle")]] * 10 * unpacking.BATCH_LINES
    counts = set()

    async def write_elsewhere():
        while True:
            async with table.database.write(1):
                counts.add(await count(table, "chronicle"))

    writer = asyncio.create_task(write_elsewhere())
    try:
        await previewed(gm, file_of(lines))
    finally:
        writer.cancel()
    assert len(counts) > 5
