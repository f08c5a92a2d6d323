"""A press whose answer never arrived is pressed again: it shows what was done, and does no more."""

from functools import partial

import pytest

from tests.flows.lost import lose_the_answer

SMA = "Saturday Morning Adventure"


@pytest.fixture
def lose(table):
    return partial(lose_the_answer, table)


async def test_confirm_announces_the_milestone_once(lose, gm, bob, tulkoth):
    preview = await gm.slash("levelup")
    await lose(gm.press(preview, "Confirm"))
    assert "Level 2" in await bob.sheet()
    assert "Level 1 → Level 2" in (await gm.press(preview, "Confirm")).public
    assert not (await gm.press(preview, "Confirm")).public
    assert "Level 2" in await bob.sheet()


async def test_undo_takes_back_one_milestone(lose, gm, bob, tulkoth):
    await gm.level_up()
    milestone = await gm.level_up()
    await lose(gm.press(milestone, "Undo"))
    assert "took this milestone back" in (await gm.press(milestone, "Undo")).public
    assert "Level 2" in await bob.sheet()
    assert (await bob.slash("char history")).text.count("Undid") == 1


async def test_delete_and_restore(lose, gm, ann, vex):
    asked, gms = await ann.slash("char delete"), await gm.slash("char delete", character="Vex")
    await lose(ann.press(asked, "Delete"))
    deleted = (await ann.press(asked, "Delete")).then
    assert "Ann deleted Vex" in deleted
    assert "Ann deleted Vex" in (await gm.press(gms, "Delete")).public
    await lose(ann.press(deleted, "Restore"))
    assert "Vex is back" in (await ann.press(deleted, "Restore")).public
    history = (await ann.slash("char history")).text
    assert (history.count("Deleted"), history.count("Restored")) == (1, 1)


async def test_apply(lose, gm, bob, tulkoth):
    panel = await gm.set(SMA, "Starting level", "3")
    preview = await gm.press(panel, "Apply to existing characters")
    await lose(gm.press(preview, "Confirm"))
    assert "settings to 1 character" in (await gm.press(preview, "Confirm")).public
    once_more = await gm.press(preview, "Confirm")
    assert "done already" in once_more.refusal
    assert not once_more.public
    assert (await bob.slash("char history")).text.count("Level 1 → Level 3") == 1


async def test_asking_the_gm_pings_them(lose, gm, bob, tulkoth):
    standing = await bob.slash("levelup")
    await lose(bob.press(standing, "Ask the GM"))
    request = (await bob.press(standing, "Ask the GM")).then
    assert request.pings == {gm.id}
    await gm.press(request, "Decline")
    assert "Tulkoth" not in await gm.slash("pending")


async def test_deleting_a_campaign(lose, gm, ann, vex):
    await gm.slash("campaign gm", add=ann)
    first, second = await ann.slash("campaign delete"), await ann.slash("campaign delete")
    await lose(ann.fill(first, name="Main campaign"))
    assert "deleted the campaign" in (await ann.fill(second, name="Main campaign")).public
    await ann.slash("campaign restore")
    assert "Vex" in await ann.slash("party")
