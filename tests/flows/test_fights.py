"""/hp, /mp, /use, /rest and /init"""

import pytest

from tests.flows.table import TULKOTH

MIRA = {"rules": "sma", "name": "Mira", "attributes": "AGI 2, INT 2", "abilities": "Spark 10"}


@pytest.fixture
async def mira(ann):
    return await ann.slash("char create", **MIRA)


async def test_bloodied_is_strictly_below_the_threshold_and_zero_is_unconscious(
    table, bob, tulkoth
):
    assert "bloodied" not in await bob.slash("hp", change="-17")
    assert "Tulkoth is bloodied" in await bob.slash("hp", change="−1")
    down = await bob.slash("hp", change="-50")
    assert "0/22 HP" in down
    assert "Tulkoth is unconscious" in down
    table.dice.will_show(3, 4)
    assert "7/22 HP" in await bob.slash("hp", change="+2d4")
    assert "10/22 HP" in await bob.slash("hp", change="=10")


async def test_a_bare_number_asks_which_and_acts_once(bob, tulkoth):
    asked = await bob.slash("hp", change="7")
    assert asked.private
    assert list(asked.buttons) == ["Lose 7", "Gain 7", "Set to 7"]
    assert "15/22 HP" in (await bob.press(asked, "Lose 7")).public
    assert not (await bob.press(asked, "Lose 7")).public
    assert "has changed" in (await bob.press(asked, "Gain 7")).refusal
    assert "15/22 HP" in await bob.sheet()


async def test_anyone_heals_an_ally_and_nobody_else_hurts_one(gm, ann, tulkoth):
    await gm.slash("hp", change="-10", character="Tulkoth")
    assert "15/22 HP" in await ann.slash("hp", change="+3", character="Tulkoth")
    for change in ("-1", "=1"):
        assert "Anyone may heal" in (await ann.slash("hp", change=change, character="Tul")).refusal
    assert "15/22 HP" in await ann.slash("hp", change="+1-9", character="Tulkoth")


async def test_an_ability_costs_mana_and_a_rest_restores_it(gm, ann, bob, mira, tulkoth):
    assert list(await ann.suggestions("use", "ability")) == ["Spark"]
    assert "6/16 MP" in await ann.slash("use", ability="spark")
    assert "costs 10 MP, and Mira has 6" in (await ann.slash("use", ability="Spark")).refusal
    assert "3/16 MP" in await ann.slash("mp", change="-3")
    await bob.slash("hp", change="=0")
    await ann.slash("rest")
    assert "16/16 MP" in await ann.sheet()
    assert "Only a GM" in (await ann.slash("rest", party=True)).refusal
    await gm.slash("rest", party=True)
    assert "22/22 HP" in await bob.sheet()


async def test_samsara_has_no_hit_points(ann, vex):
    for command, options in (("hp", {"change": "-1"}), ("rest", {}), ("use", {"ability": "x"})):
        assert "has no HP" in (await ann.slash(command, **options)).refusal


def order(card):
    return [line.split()[1] for line in card.text.splitlines() if line[:1] in "▶▫"]


async def test_a_party_fights_three_goblins_to_the_end(table, gm, ann, bob, mira, tulkoth):
    await gm.slash("init start")
    card = (await gm.slash("init add", name="Goblin", count=3, hp=8, guard=12, rank=-1)).then
    assert order(card) == ["Mira", "Tulkoth", "Goblin", "Goblin", "Goblin"]

    card = (await gm.press(card, "Next")).then
    assert card.pings == {ann.id}
    await ann.slash("use", ability="Spark")
    assert "Goblin 1 is unconscious" in await ann.slash("hp", change="-8", character="goblin 1")

    assert "Mira's turn" in (await bob.press(card, "Next")).refusal
    card = (await ann.press(card, "Next")).then
    assert card.pings == {bob.id}
    table.dice.will_show(7)
    assert "12 · Success" in await bob.slash("roll", what="STR + Blunt", against="Goblin 2")
    assert "Goblin 2 is bloodied" in await bob.slash("hp", change="-7", character="Goblin 2")

    await table.restart()
    for _ in range(2):
        card = (await (bob if "Tulkoth is up" in card else gm).press(card, "Next")).then
        assert "Goblin 1 is up" not in card
        table.dice.will_show(14)
        assert "Success" in await gm.slash("roll", what="d20", against="Tulkoth")
        await gm.slash("hp", change="-9", character="Tulkoth")

    card = (await gm.press(card, "Next")).then
    assert "Round 2" in card
    assert "4/22 🩸" in card
    await ann.slash("hp", change="-3", character="Goblin 2")
    card = await ann.slash("init next")
    assert card.pings == {bob.id}
    await bob.slash("hp", change="-9", character="Goblin 3")
    assert (await gm.slash("init start")).text.count("unconscious") == 3
    assert "2 rounds" in await gm.press(card, "End")
    assert (
        "no character called" in (await bob.slash("hp", change="-1", character="Goblin 3")).refusal
    )
    assert "4/22 HP" in await bob.sheet()


async def test_a_double_click_passes_one_turn(gm, mira, tulkoth):
    card = await gm.slash("init start")
    await gm.press(card, "Next")
    again = await gm.press(card, "Next")
    assert "has passed" in again.refusal
    assert "Next up: Mira" in again
    assert not again.buttons


async def test_ties_go_by_the_dice(table, gm, ann, tulkoth):
    await ann.slash("char create", **TULKOTH | {"name": "Abel"})
    table.dice.will_show(1, 2)
    assert order(await gm.slash("init start")) == ["Tulkoth", "Abel"]


async def test_players_join_and_leave_and_the_rest_is_the_gms(table, gm, ann, bob, tulkoth):
    await gm.slash("init start")
    await ann.slash("char create", **MIRA)
    assert order(await ann.slash("init add", name="mira")) == ["Mira", "Tulkoth"]
    assert "Only a GM" in (await ann.slash("init add", name="Ogre")).refusal
    assert "Only a GM" in (await ann.slash("init remove", name="Tulkoth")).refusal
    assert "Only a GM" in (await ann.slash("init end")).refusal
    assert order(await ann.slash("init remove", name="Mira")) == ["Tulkoth"]
    elsewhere = gm.at(table.guild.create_text_channel("elsewhere"))
    assert "no turn order" in (await elsewhere.slash("init next")).refusal


async def test_a_character_who_leaves_play_loses_their_turn(gm, ann, mira, tulkoth):
    await gm.slash("init start")
    await ann.slash("char retire")
    assert "Tulkoth is up" in await gm.slash("init next")


async def test_removing_whoever_is_up_passes_the_turn_once(gm, bob, mira, tulkoth):
    card = (await gm.press(await gm.slash("init start"), "Next")).then
    assert (await gm.slash("init remove", name="Mira")).pings == {bob.id}
    assert "has passed" in (await gm.press(card, "Next")).refusal


async def test_a_party_member_begins_a_fight_with_their_rank(gm, mira, tulkoth):
    for rank, expected in ((40, ["Tulkoth", "Mira"]), (-40, ["Mira", "Tulkoth"])):
        card = await gm.slash("init add", name="Tulkoth", rank=rank)
        assert order(card.then) == expected
        await gm.slash("init end")


async def test_nobody_takes_the_name_of_a_foe_until_its_fight_is_over(gm, ann):
    await gm.slash("init add", name="Rat", count=2)
    rat = TULKOTH | {"name": "rat 1"}
    assert "is taken" in await ann.slash("char create", **rat)
    await gm.slash("init end")
    assert "22/22 HP" in (await ann.slash("char create", **rat)).public
