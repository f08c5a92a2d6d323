"""/privacy"""

import json
from io import BytesIO
from zipfile import ZipFile

import discord
import pytest

from bot.db.tables import metadata
from tests.flows.table import TULKOTH, VEX


@pytest.fixture
async def elsewhere(table, gm, ann, bob, tulkoth):
    """Ann leaves every kind of trace here, and a character on another server."""
    await ann.slash("char create", **VEX)
    await ann.slash("theme reveal", theme="Lost heir", story="A private matter.")
    await ann.slash("char create", rules="classical", name="Unfinished")
    await ann.slash("hp", change="+1", character="Tulkoth")
    await gm.slash("campaign gm", add=ann)
    await ann.press((await bob.press(await bob.slash("levelup"), "Ask the GM")).then, "Approve")
    other = table.another_server()
    await other.ann.slash("char create", **TULKOTH | {"name": "Faraway"})
    return other


async def everything_stored(table):
    async with table.database.read() as tx:
        return str([await tx.rows(each.select()) for each in metadata.sorted_tables])


async def test_it_says_what_is_stored(ann, elsewhere):
    here = await ann.slash("privacy")
    assert here.private
    for held in ("1 character", "Vex", "1 draft and 1 request", "3 lines of history", "GM of 1"):
        assert held in here
    assert "Faraway" not in here
    assert "Faraway" in await ann.press(here, "All servers")


async def test_the_download_holds_your_own_and_can_be_imported(table, ann, elsewhere):
    download = await ann.press(await ann.slash("privacy"), "Download")
    assert download.private
    files = ZipFile(BytesIO(await download.files[0].read()))
    rest = json.loads(files.read("everything-else.json"))
    assert rest["requests"][0]["change"]["story"] == "A private matter."
    assert rest["drafts"][0]["sheet"]["name"] == "Unfinished"
    assert not any(b"Tulkoth" in files.read(name) for name in files.namelist())
    [sheet] = [name for name in files.namelist() if name.endswith("Vex.json")]
    imported = await elsewhere.gm.slash("char import", file=("vex.json", files.read(sheet)))
    assert "Sly Rogue +3" in imported.then


async def test_erasing_shows_its_scope_first_and_keeps_to_it(ann, bob, elsewhere):
    scope = await ann.press(await ann.slash("privacy"), "Erase")
    assert "Vex" in scope
    assert "Vex" in await ann.sheet()
    assert "Ann" in await bob.slash("char history")
    assert "stepped down" in (await ann.press(scope, "Erase for good")).public
    assert "You have no character" in (await ann.slash("char restore")).refusal
    assert "Faraway" in await elsewhere.ann.sheet()
    history = await bob.slash("char history")
    assert "Milestone" in history
    assert "Ann" not in history
    # With only her name forgotten, her lines would show as a mention.
    assert f"<@{ann.id}>" not in history


async def test_erasing_everywhere_leaves_no_trace(table, ann, bob, elsewhere):
    traces = (str(ann.id), "Vex", "Faraway", "Unfinished", "private matter")
    assert all(trace in stored for stored in [await everything_stored(table)] for trace in traces)
    everywhere = await ann.press(await ann.slash("privacy"), "All servers")
    await ann.press(await ann.press(everywhere, "Erase"), "Erase for good")
    stored = await everything_stored(table)
    assert [trace for trace in traces if trace in stored] == []
    assert "Level 2" in await bob.sheet()


async def whole_download(person):
    file = await (await person.press(await person.slash("privacy"), "Download")).files[0].read()
    with ZipFile(BytesIO(file)) as files:
        return {name: files.read(name).decode() for name in files.namelist()}


async def test_a_download_holds_ones_own_stories_and_none_from_a_hidden_channel(
    table, gm, ann, bob, vex
):
    hidden = {bob.actor: discord.PermissionOverwrite(view_channel=False)}
    den = table.guild.create_text_channel("den", overwrites=hidden)
    card = await ann.at(den).slash("theme reveal", theme="Spy", story="I stole the seal.")
    await gm.at(den).press(card, "Approve")
    assert "I stole the seal." in (await whole_download(ann))["1-Vex.json"]

    await gm.slash("char give", to=bob, character="Vex")
    bobs = str(await whole_download(bob))
    assert "Revealed Spy" in bobs
    assert "the seal" not in bobs
    assert str(ann.id) not in bobs


async def test_a_former_gm_downloads_no_npc(gm, ann):
    await gm.slash("char create", rules="themes", name="Duke", themes="Vampire +17", npc=True)
    await gm.slash("char edit", character="Duke")
    await gm.slash("theme reveal", theme="Poet", rating=19, character="Duke")
    await gm.slash("campaign gm", add=ann)
    everything = (await whole_download(gm))["everything-else.json"]
    assert "Vampire" not in everything
    assert '"rating"' not in everything
