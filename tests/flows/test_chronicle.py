"""/chronicle, and the stories behind a sheet."""

import json

import discord
import pytest

from bot.hosting import pruning
from tests.flows import simulator
from tests.flows.table import DAY, VEX, WIZARD

STORY = "I know these runes."


@pytest.fixture
async def revealed(gm, ann, vex):
    card = await ann.slash("theme reveal", theme=WIZARD, story=STORY)
    await gm.press(card, "Approve")
    return card


def sentences(card):
    return [line for line in card.text.splitlines() if line[:1] in tuple("🚪✨⚖⭐🕯🖋")]


async def test_it_is_in_order_and_is_never_pruned(table, gm, ann, bob, revealed, tulkoth):
    await gm.press(await ann.slash("theme apply", theme="Sly Rogue", to="locks"), "Approve")
    await gm.level_up(milestone="The tower falls")
    await bob.slash("char retire", note="He held the bridge.")
    await gm.answer(await gm.slash("chronicle"), "Add a note", note="Winter comes.")
    await table.wait(400 * DAY)
    await pruning.prune(table.database, int(discord.utils.utcnow().timestamp()))

    book = await table.join("Cy").slash("chronicle")
    assert book.private
    assert sentences(book) == [
        "🚪 Enter Vex",
        f"✨ Vex is revealed as {WIZARD}",
        "🚪 Enter Tulkoth",
        "⚖️ Vex's Sly Rogue covers locks",
        "⭐ The tower falls: a milestone for Tulkoth and Vex",
        "🕯️ Tulkoth leaves the story",
        "🖋️ The GM's note",
    ]
    for told in (STORY, "He held the bridge.", "Winter comes."):
        assert told in book
    for moment in (revealed, tulkoth):
        assert f"/{table.guild.id}/{table.channel.id}/{moment.handle.id})" in book
    assert len(sentences(await ann.slash("chronicle", character="Tulkoth"))) == 3


async def test_it_comes_in_pages(gm, ann):
    book = await gm.slash("chronicle")
    for n in range(20):
        book = await gm.answer(book, "Add a note", note=f"Day {n}.")
    assert "Day 19." in book
    first = await ann.slash("chronicle")
    assert "Day 7." in first
    assert "Day 8." in await ann.press(first, "Later")
    assert "Page 3 of 3" in await ann.press(first, "Latest")


async def test_a_revealed_theme_is_marked_and_its_story_is_a_tap_away_and_travels(
    table, ann, bob, revealed
):
    sheet = await bob.sheet("Vex")
    assert f"{WIZARD} +3 ✨" in sheet
    assert "Sly Rogue +3\n" in sheet
    assert STORY in await bob.press(sheet, "Stories")

    file = await (await ann.slash("char export")).files[0].read()
    assert json.loads(file)["stories"] == {WIZARD: STORY}
    other = table.another_server().gm
    imported = (await other.slash("char import", file=("vex.json", file))).then
    assert STORY in await other.press(imported, "Stories")


async def test_a_gm_removes_an_entry_and_can_put_it_back(gm, ann, revealed):
    removed = await gm.pick(await gm.slash("chronicle"), "Vex is revealed")
    assert STORY not in await ann.slash("chronicle")
    assert not (await ann.slash("chronicle")).options
    assert STORY.encode() in await (await ann.slash("char export")).files[0].read()
    await gm.press(removed.then, "Put it back")
    assert STORY in await ann.slash("chronicle")


@pytest.mark.parametrize("told", ["Enter Vex", "Vex leaves the story", "a milestone", "note"])
async def test_every_kind_of_entry_can_be_put_back(gm, ann, vex, told):
    await gm.level_up(character="Vex")
    await gm.fill(await gm.press(await gm.slash("chronicle"), "Add a note"), note="Rain fell")
    await ann.slash("char retire")
    page = await gm.slash("chronicle")
    [label] = (each for each in page.options if told.lower() in each.lower())
    await gm.press((await gm.pick(page, label)).then, "Put it back")
    assert (await gm.slash("chronicle")).text == page.text


async def test_putting_back_never_tells_of_a_reveal_that_is_undone(gm, ann, revealed):
    removed = (await gm.pick(await gm.slash("chronicle"), "Vex is revealed")).then
    undone = await gm.press(await gm.slash("char history", character="Vex"), "Undo")
    assert "has been undone" in (await gm.press(removed, "Put it back")).refusal
    await gm.press(undone.then, "Redo")
    assert STORY not in await ann.slash("chronicle")
    await gm.press(removed, "Put it back")
    assert STORY in await ann.slash("chronicle")
    await gm.press(await gm.slash("char history", character="Vex"), "Undo")
    assert STORY not in await ann.slash("chronicle")


async def test_putting_back_never_tells_of_a_milestone_that_is_undone(gm, ann, vex):
    milestone = await gm.level_up(milestone="The tower falls")
    page = await gm.slash("chronicle")
    removed = (await gm.pick(page, next(each for each in page.options if "tower" in each))).then
    await gm.press(milestone, "Undo")
    assert "has been undone" in (await gm.press(removed, "Put it back")).refusal
    assert "tower" not in await ann.slash("chronicle")


async def test_what_is_undone_or_deleted_leaves_it(gm, ann, revealed):
    await gm.press(await gm.level_up(), "Undo")
    await gm.press(await gm.slash("char history", character="Vex"), "Undo")
    assert sentences(await ann.slash("chronicle")) == ["🚪 Enter Vex"]
    await ann.press(await ann.slash("char delete"), "Delete")
    assert "Nothing is written" in await ann.slash("chronicle")


async def test_a_story_is_read_and_posted_only_where_it_may_be(table, gm, ann, bob, vex):
    hidden = {bob.actor: discord.PermissionOverwrite(view_channel=False)}
    den = table.guild.create_text_channel("den", overwrites=hidden)
    card = await ann.at(den).slash("theme reveal", theme=WIZARD, story=STORY)
    await gm.at(den).press(card, "Approve")
    await gm.at(den).answer(await gm.at(den).slash("chronicle"), "Add a note", note="A traitor!")

    book = await ann.slash("chronicle")
    assert STORY in book
    assert STORY in (await ann.at(den).press(await ann.at(den).slash("chronicle"), "Post")).public
    for outside in (await bob.slash("chronicle"), await ann.press(book, "Post")):
        assert f"{den.id}/{card.handle.id}" in outside
        assert STORY not in outside
        assert "traitor" not in outside


async def test_of_an_npc_it_holds_only_what_the_table_has_seen(gm, ann):
    await gm.slash("char create", **VEX | {"name": "Duke", "themes": "Vampire; Poet"}, npc=True)
    await gm.press(await gm.slash("levelup", character="Duke"), "Confirm")
    assert "Nothing is written" in await ann.slash("chronicle")

    shown = await gm.slash("theme reveal", theme="vampire", character="Duke")
    assert "Duke is revealed as" in shown.public
    assert "Vampire +4" in await gm.sheet("Duke")
    await gm.slash("char retire", character="Duke", note="Staked.")
    assert sentences(await ann.slash("chronicle")) == ["✨ Duke is revealed as Vampire"]


async def test_a_story_outlasts_the_thread_that_it_was_told_in(table, gm, ann, bob, vex):
    scene = await simulator.thread(table.env, table.guild, table.channel, ann.id)
    card = await ann.at(scene).slash("theme reveal", theme=WIZARD, story=STORY)
    assert "A slot is held for a reveal" in await bob.sheet("Vex")
    await gm.at(scene).press(card, "Approve")
    simulator.forget_thread(table.env, table.guild, scene)
    assert STORY in await bob.slash("chronicle")


async def test_one_characters_milestone_follows_its_undo_and_a_partys_stays(gm, vex, tulkoth):
    await gm.level_up(milestone="The bridge")
    await gm.level_up(character="Vex", milestone="The tower")
    undone = await gm.press(await gm.slash("char history", character="Vex"), "Undo")
    assert "The tower" not in await gm.slash("chronicle")
    await gm.press(undone.then, "Redo")
    assert "The tower" in await gm.slash("chronicle")
    await gm.press(await gm.slash("char history", character="Tulkoth"), "Undo")
    assert "The bridge" in await gm.slash("chronicle")
