"""Cards in the channel follow a character, whichever command changes it."""

from tests.flows.table import WIZARD


async def test_deleting_a_character_closes_its_contest_and_its_request(gm, ann, vex):
    contest = await ann.slash("contest start", what="Sly Rogue", against="9")
    request = await ann.slash("theme reveal", theme=WIZARD)
    await gm.press(await gm.slash("char delete", character="Vex"), "Delete")
    assert not gm.sees(contest).buttons
    assert "Lapsed" in gm.sees(request)


async def test_the_turn_order_follows_a_milestone_a_farewell_and_a_return(gm, bob, tulkoth):
    card = await gm.slash("init start")
    await gm.level_up()
    assert "33/33" in gm.sees(card)
    await bob.slash("char retire")
    assert "Tulkoth" not in gm.sees(card)
    await bob.slash("char restore")
    assert "Tulkoth" in gm.sees(card)


async def test_the_dead_are_not_called_unconscious(gm, bob, tulkoth):
    await bob.slash("hp", change="=0")
    assert "unconscious" in await bob.sheet()
    await gm.slash("char retire", character="Tulkoth")
    assert "unconscious" not in await bob.sheet("Tulkoth")


async def test_the_turn_order_follows_a_wound_that_is_taken_in_another_channel(
    table, gm, bob, tulkoth
):
    await gm.slash("init start")
    card = await gm.slash("init next")
    await bob.at(table.guild.create_text_channel("annex")).slash("hp", change="-7")
    assert "15/22" in gm.sees(card)
