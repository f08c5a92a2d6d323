"""What is done to a whole party: its trips, its history, and what happens meanwhile."""

import gc
import itertools
import weakref
from contextlib import asynccontextmanager

import pytest
from sqlalchemy import func, select

from bot.core import rehearsals
from bot.db import stores, tables
from bot.db.database import Tx
from bot.hosting.audit import audit
from tests.flows.table import TULKOTH

SMA = "Saturday Morning Adventure"


@pytest.fixture
def trips(monkeypatch):
    made = []

    def counted(method):
        def trip(tx, statement, /, *arguments, **values):
            made.append(statement)
            return method(tx, statement, *arguments, **values)

        return trip

    for name in ("rows", "run_many", "update_soon"):
        monkeypatch.setattr(Tx, name, counted(getattr(Tx, name)))
    return made


async def muster(player, count):
    for n in range(count):
        await player.slash("char create", **TULKOTH | {"name": f"Hero {n:02}"})


async def test_trips_do_not_grow_with_the_party(table, trips):
    async def trips_for(count):
        server = table.another_server()
        gm, bob = server.gm, server.bob
        await muster(bob, count)
        for n in range(count):
            await bob.press(await bob.slash("levelup", character=f"Hero {n:02}"), "Ask the GM")
            await gm.slash("levelup", character=f"Hero {n:02}")
        trips.clear()
        await gm.press(await gm.level_up(), "Undo")
        panel = await gm.set(SMA, "Starting level", "3")
        applied = await gm.press(await gm.press(panel, "Apply to existing characters"), "Confirm")
        assert f"{count} characters" in applied.public
        return len(trips)

    assert await trips_for(2) == await trips_for(8)


@pytest.mark.parametrize(
    ("command", "options"), [("char show", {}), ("roll", {"what": "STR", "against": "10"})]
)
async def test_naming_a_character_takes_no_further_trip(trips, bob, tulkoth, command, options):
    await bob.slash("char create", **TULKOTH | {"name": "Other"})
    trips.clear()
    assert "Tulkoth" in await bob.slash(command, character="tulkoth", **options)
    assert len(trips) == 1


async def test_history_keeps_only_differences_and_shows_them_in_full(table, database_url, gm, bob):
    await bob.slash("char create", **TULKOTH, abilities="Roar 4, Bite 1")
    await gm.level_up()
    await gm.press(await gm.level_up(), "Undo")
    await gm.level_up(levels=2)
    async with table.database.read() as tx:
        stored = await tx.rows(select(tables.history.c.before, tables.history.c.after))
    assert (repr(stored).count("Blunt Weapons"), repr(stored).count("Roar")) == (1, 1)

    history = await bob.slash("char history")
    assert "Max HP 33 → 55" in await bob.pick(history, "Milestone")
    assert "Max HP 44 → 33" in await bob.pick(history, "Undid")
    assert not (await audit(database_url)).problems
    await gm.press(await gm.slash("char history", character="Tulkoth"), "Undo")
    assert "33/33 HP" in await bob.sheet()


async def test_the_check_finds_a_sheet_that_its_differences_do_not_lead_to(
    table, database_url, gm, tulkoth
):
    await gm.level_up()
    async with table.database.write(table.guild.id) as tx:
        [(sheet,)] = await tx.rows(select(tables.characters.c.sheet))
        await tx.rows(tables.characters.update().values(sheet=sheet.replace("Brawn", "Brain")))
    [problem] = (await audit(database_url)).problems
    assert "history ends in another sheet" in problem


@pytest.fixture
def overtaken(table, monkeypatch):
    """Each time that a writer comes back for the lock, a skill has been renamed meanwhile."""
    write, comings = table.database.write, itertools.count()

    @asynccontextmanager
    async def after_another(*guilds):
        if next(comings):
            async with write(*guilds) as tx:
                longer = func.replace(tables.characters.c.sheet, "Brawn", "Brawny")
                await tx.rows(tables.characters.update().values(sheet=longer))
        async with write(*guilds) as tx:
            yield tx

    return lambda: monkeypatch.setattr(table.database, "write", after_another)


async def test_changes_made_while_confirm_is_working_are_kept_and_cannot_hold_it_off(
    table, overtaken, gm, bob
):
    await muster(bob, 2)
    preview = await gm.slash("levelup")
    await table.wait(rehearsals.PREVIEW_SECONDS + 1)
    overtaken()
    await gm.press(preview, "Confirm")
    sheet = await gm.sheet("Hero 01")
    assert "Brawnyy" in sheet
    assert "Level 2" in sheet


@pytest.mark.parametrize(
    ("command", "options", "answer"),
    [
        ("init start", {}, "Hero 02"),
        ("rest", {"party": True}, "Hero 02"),
        ("call", {"what": "Climb", "against": "10"}, "Hero 02"),
        ("char create", {}, SMA),
    ],
)
async def test_a_large_party_is_read_once_and_never_under_the_write_lock(
    table, monkeypatch, gm, bob, command, options, answer
):
    await muster(bob, 3)
    write, load = table.database.write, stores.characters.load
    locks, read = [], []

    @asynccontextmanager
    async def watched(*guilds):
        async with write(*guilds) as tx:
            locks.append(tx)
            try:
                yield tx
            finally:
                locks.remove(tx)

    def noted(row):
        read.append("under the lock" if locks else "outside it")
        return load(row)

    monkeypatch.setattr("bot.core.rehearsals.READ_UNDER_LOCK", 0)
    monkeypatch.setattr(table.database, "write", watched)
    monkeypatch.setattr(stores.characters, "load", noted)
    assert answer in await gm.slash(command, **options)
    assert read == ["outside it"] * 3


async def test_the_party_and_one_character_cannot_both_be_asked_to_rest(gm, bob, tulkoth):
    await bob.slash("hp", change="=5")
    assert "not both" in (await gm.slash("rest", party=True, character="Tulkoth")).refusal
    assert "5/22 HP" in await bob.sheet()


async def test_back_and_more_run_through_the_whole_party(gm, bob):
    await muster(bob, 11)
    milestone = await gm.level_up()
    panel = await gm.set(SMA, "Starting level", "5")
    refit = await gm.press(panel, "Apply to existing characters")
    for card in (await gm.slash("levelup"), milestone, refit):
        assert "Hero 09" in card
        last = await gm.press(card, "More")
        assert last.text.count("Hero ") == 1
        assert "Hero 10" in last
        assert "More" not in last.buttons
        assert "Hero 09" in await gm.press(last, "Back")


async def test_a_damaged_sheet_costs_nobody_else_their_milestone(table, gm, bob):
    await muster(bob, 2)
    async with table.database.write(table.guild.id) as tx:
        await tx.rows(
            tables.characters.update().values(sheet="[").where(tables.characters.c.id == 1)
        )
    milestone = await gm.level_up()
    assert "Hero 00" not in milestone
    assert "Level 2" in await bob.sheet("Hero 01")
    await gm.press(milestone, "Undo")
    assert "Level 1" in await bob.sheet("Hero 01")


async def test_a_party_that_was_read_is_let_go_with_the_answer(monkeypatch, gm, bob):
    await muster(bob, 2)
    load, read = stores.characters.load, []

    def noted(row):
        read.append(weakref.ref(character := load(row)))
        return character

    monkeypatch.setattr(stores.characters, "load", noted)
    gc.disable()
    try:
        await gm.slash("rest", party=True)
        assert [each() for each in read] == [None, None]
    finally:
        gc.enable()


async def test_confirm_works_afresh_only_on_what_changed_since_its_preview(monkeypatch, gm, bob):
    await muster(bob, 3)
    preview = await gm.slash("levelup")
    await bob.edit("Equipment", "Hero 01", equipment="Rope")
    tried, trial = [], rehearsals.trial
    monkeypatch.setattr(
        rehearsals, "trial", lambda stored, *rest: tried.append(stored.name) or trial(stored, *rest)
    )
    await gm.press(preview, "Confirm")
    assert tried == ["Hero 01"]
    assert "Rope" in await gm.sheet("Hero 01")
    for name in ("Hero 00", "Hero 01", "Hero 02"):
        assert "33/33 HP" in await gm.sheet(name)


async def test_confirm_takes_its_own_step_and_not_that_of_a_later_preview(gm, bob):
    await muster(bob, 2)
    preview = await gm.slash("levelup")
    await gm.slash("levelup", levels=3)
    await gm.press(preview, "Confirm")
    assert "Level 2" in await bob.sheet()
