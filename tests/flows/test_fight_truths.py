"""A fight's cards say what happened, and there is no way round its GM."""

import pytest

from tests.flows.fighting import make
from tests.flows.test_fights import MIRA, order
from tests.flows.test_library import paste


@pytest.fixture
async def mira(ann):
    return await ann.slash("char create", **MIRA)


async def test_a_list_of_names_is_that_many_foes(gm):
    card = await gm.slash("init add", name="Orc, Bat, bat, and Rat")
    assert sorted(order(card)) == ["Bat", "Bat", "Orc", "Rat"]
    assert card.text.index("Bat 1") < card.text.index("Bat 2")


@pytest.mark.parametrize("typed", ["Troll", "chief", "Trol Cheif"])
async def test_a_name_like_an_npcs_is_asked_about(gm, typed):
    await gm.slash("char create", rules="sma", name="Troll Chief", attributes="STR 3", npc=True)
    assert "mean Troll Chief?" in (await gm.slash("init add", name=typed)).refusal
    assert typed in (await gm.slash("init add", name=typed, hp=10)).then


async def test_mana_that_is_not_there_is_not_spent(ann, mira):
    assert "That costs 30 MP, and Mira has 16" in (await ann.slash("mp", change="-30")).refusal
    assert "spends 16 MP" in await ann.slash("mp", change="-16")
    assert "regains 16 MP" in await ann.slash("mp", change="+30")


async def test_healing_says_what_was_healed(bob, tulkoth):
    assert "at full HP already" in await bob.slash("hp", change="+5")
    await bob.slash("hp", change="-2")
    assert "heals 2" in await bob.slash("hp", change="+5")


async def test_a_second_press_shows_where_the_first_left_things(bob, tulkoth):
    asked = await bob.slash("hp", change="7")
    await bob.press(asked, "Lose 7")
    again = await bob.press(asked, "Lose 7")
    assert again.private
    assert all(each in again for each in ("takes 7 damage", "15/22 HP", "done already"))
    await bob.slash("hp", change="-1")
    assert "Tulkoth is at 14/22 HP" in (await bob.press(asked, "Lose 7")).refusal


@pytest.fixture
async def miras_turn(gm, mira, tulkoth):
    """Tulkoth is next but unconscious, and then comes a rat."""
    await gm.slash("init add", name="Rat", rank=-1)
    await gm.slash("hp", change="=0", character="Tulkoth")
    return await gm.slash("init next")


async def test_removing_whoever_is_up_skips_the_unconscious(gm, miras_turn):
    assert "Rat is up" in await gm.slash("init remove", name="Mira")


@pytest.mark.parametrize("how", ["retire", "delete"])
async def test_when_whoever_is_up_leaves_play_the_next_who_stands_is_up(gm, miras_turn, how):
    leaving = await gm.slash(f"char {how}", character="Mira")
    if how == "delete":
        await gm.press(leaving, "Delete")
    card = (await gm.press(miras_turn, "Next")).then
    assert "Round 1" in card
    assert "Rat is up" in card
    assert "Round 2" in (await gm.press(card, "Next")).then


async def test_the_unconscious_neither_strike_nor_rest_nor_slip_away(table, ann, bob, miras_turn):
    elsewhere = bob.at(table.guild.create_text_channel("elsewhere"))
    for refused in (
        await bob.slash("hp", change="-5", character="Rat"),
        await bob.slash("hp", change="+22"),
        await elsewhere.slash("rest"),
        await bob.slash("init remove", name="Tulkoth"),
        await bob.slash("char delete", character="Tulkoth"),
    ):
        assert "Tulkoth is unconscious in a fight" in refused.refusal
    assert "back on their feet" in await ann.slash("hp", change="+9", character="Tulkoth")


async def test_an_end_can_be_taken_back_and_pressed_twice(gm, ann, miras_turn):
    await gm.press(miras_turn, "End")
    ended = await gm.press(miras_turn, "End")
    assert "The fight is over" in ended
    assert "no turn order" in (await gm.slash("init next")).refusal
    assert "Only a GM" in (await ann.press(ended, "Reopen")).refusal
    for _ in range(2):
        assert "Mira is up" in await gm.press(ended, "Reopen")
    ended = await gm.slash("init end")
    await gm.slash("init start")
    assert "Another fight" in (await gm.press(ended, "Reopen")).refusal


async def test_a_ladder_follows_the_library_and_reaches_those_on_it(gm, bob, tulkoth):
    await paste(gm, "feats", "Tough 3\nGrim 1\nHuge 3")
    await paste(gm, "abilities", "Roar 2\nStomp 1")
    await paste(gm, "ladders", "Brute\n1: Tough\n2: Huge, Roar")
    ladders = await bob.press(await bob.slash("char edit"), "Ladder")
    await bob.press(await bob.pick(ladders, "Brute"), "Finish")
    await paste(gm, "feats", "Huge 2")
    await gm.slash("library remove", kind="abilities", name="Roar")
    await gm.level_up()
    sheet = await bob.sheet()
    assert "Huge · 2 points" in sheet
    assert "Roar" not in sheet
    await paste(gm, "ladders", "Brute\n1: Tough\n2: Huge, Grim\n3: Stomp")
    assert "Grim" in await bob.sheet()
    assert "Stomp" in await gm.level_up()
    assert "Brute at level 1 spends 7" in (await paste(gm, "feats", "Tough 7")).refusal


async def test_nobody_steps_out_of_a_fight_to_rest_off_a_condition(gm, ann, miras_turn):
    await gm.slash("condition add", name="Paralysed -5, 5 rounds", character="Mira")
    for refused in (await ann.slash("rest"), await ann.slash("init remove", name="Mira")):
        assert "Mira bears Paralysed in a fight" in refused.refusal
    assert "Mira" not in await gm.slash("init remove", name="Mira")


@pytest.mark.parametrize("foe", [None, "Rat", "Troll"])
async def test_a_turn_order_elsewhere_holds_the_fallen_only_once_it_has_begun(
    table, gm, bob, tulkoth, foe
):
    await make(gm, "Troll", npc=True)
    aside = gm.at(table.guild.create_text_channel("aside"))
    await aside.slash("init start")
    await bob.slash("hp", change="=0")
    assert "rested" in await bob.slash("rest")
    await (aside.slash("init add", name=foe) if foe else aside.slash("init next"))
    await bob.slash("hp", change="=0")
    assert "a fight in another channel" in (await bob.slash("rest")).refusal


async def test_a_foe_whose_name_ends_in_a_number_is_reinforced_by_its_like(gm):
    await gm.slash("init add", name='"Agent 47"', hp=30)
    card = await gm.slash("init add", name='"Agent 47"')
    assert (await gm.press(card, "GM view")).text.count("30/30") == 2


async def test_a_restored_character_gives_way_to_a_foe_of_their_name(gm, bob, tulkoth):
    await bob.press(await bob.slash("char delete", character="Tulkoth"), "Delete")
    await gm.slash("init add", name="Tulkoth", hp=5)
    assert "Tulkoth (2)" in await bob.slash("char restore")
