"""What people at a real table type and press, in a fight and after it."""

import pytest

from tests.flows.fighting import describe, equip, make
from tests.flows.test_library import paste


@pytest.fixture
async def oda(ann):
    """She has 20 HP and 22 MP, and Mend comes first of what she can do."""
    await make(ann, "Oda", "WIL 2, END 1, SIZ 1, INT 1, CHA -1", abilities="Mend 2")


async def test_a_healer_who_names_only_a_target_hits_a_foe_and_heals_a_friend(
    table, gm, ann, oda, tulkoth
):
    await gm.slash("init add", name="Orc")
    table.dice.will_show(20, 3)
    assert "Hits Orc for 3" in await ann.slash("attack", target="Orc")
    assert "22/22 MP" in await ann.sheet()
    await gm.slash("hp", change="-9", character="Tulkoth")
    table.dice.will_show(4)
    assert "Heals Tulkoth for 6" in await ann.slash("attack", target="Tulkoth")


async def test_reinforcements_are_like_the_foes_before_them_but_unhurt(gm):
    await gm.slash("init add", name="Goblin", hp=7, guard=12, damage="1d6+1", rank=2)
    await gm.slash("hp", change="-3", character="Goblin")
    card = await gm.slash("init add", name="Goblin x2")
    seen = (await gm.press(card, "GM view")).text
    assert [seen.count(each) for each in ("4/7", "7/7", "defence 12", "1d6+1")] == [1, 2, 3, 3]
    assert "Is 3 how many?" in (await gm.slash("init add", name="3 Wolves")).refusal


async def test_a_rest_in_a_fight_does_not_shake_off_what_the_gm_gave(gm, ann, oda):
    await gm.slash("init start")
    await gm.slash("condition add", name="Poisoned -2", rounds=3, character="Oda")
    assert "bears Poisoned in a fight, and cannot rest" in (await ann.slash("rest")).refusal
    assert "Poisoned" in await ann.sheet()
    await gm.slash("rest", character="Oda")
    assert "Poisoned" not in await ann.sheet()


@pytest.mark.parametrize("typed", ["Arrow x20", "Arrow ×20", "20x Arrow"])
async def test_a_count_beside_a_thing_is_how_many(bob, tulkoth, typed):
    await bob.slash("item add", name=typed)
    assert "19 left" in await bob.slash("item use", name="Arrow")


async def test_a_number_before_a_thing_is_asked_about(bob, tulkoth):
    assert "Is 50 how many?" in (await bob.slash("item add", name="50 gold")).refusal
    assert "gains 10 foot pole" in await bob.slash("item add", name='"10 foot pole"')


async def test_library_equipment_is_not_picked_up_without_what_it_does(gm, bob, tulkoth):
    await paste(gm, "equipment", "Shield: Guard +1\nLamp: burns blue")
    assert "/char edit" in (await bob.slash("item add", name="shield")).refusal
    assert "burns blue" in await bob.slash("item add", name="Lamp")


async def test_what_was_given_away_cannot_be_used_and_is_not_in_the_details(bob, oda, tulkoth):
    await equip(bob, "Sword, Rope")
    await bob.slash("item give", name="Sword", to="Oda")
    details = await bob.press(await bob.sheet(), "Details")
    assert "Rope" in details
    assert "Sword" not in details
    assert "“Sword”" in (await bob.slash("use", ability="Sword")).refusal


@pytest.mark.parametrize("command", ["roll", "attack", "use", "mp"])
async def test_a_gm_alone_is_offered_foes_to_play(gm, bob, tulkoth, command):
    await gm.slash("init add", name="Orc")
    assert list(await gm.suggestions(command, "character")) == ["Orc", "Tulkoth"]
    assert list(await bob.suggestions(command, "character")) == ["Tulkoth"]


async def test_a_description_may_be_one_spoiler(gm):
    assert "||a trap||" in (await paste(gm, "feats", "Sly 1: ||a trap||")).markdown


async def test_only_a_gm_brings_back_the_dead(gm, bob, tulkoth):
    await gm.answer(await bob.slash("hp", change="=0"), "Tulkoth dies")
    assert "Only a GM" in (await bob.slash("char restore", character="Tulkoth")).refusal
    await gm.slash("char restore", character="Tulkoth")
    assert "retired" not in await bob.sheet()


async def test_a_spoiler_in_what_a_feat_does_stays_hidden_in_an_edit(bob, tulkoth):
    edited = await bob.edit("Feats", feats="Sly 1: it is ||a trap||")
    told = "\n".join(each.markdown for each in (edited, *edited.followups))
    assert "||a trap||" in told


async def test_deleting_whoever_is_up_redraws_the_turn_order(gm, ann, oda, tulkoth):
    await gm.slash("init start")
    card = await gm.slash("init next")
    assert "Oda is up" in card
    await ann.press(await ann.slash("char delete"), "Delete")
    assert "Tulkoth is up" in gm.sees(card)


async def test_history_does_not_call_a_new_effect_a_rating(gm, ann, oda):
    await describe(gm, "Mend", "Oda", amount="2d8", description="")
    assert "Edited the sheet" in await ann.slash("char history")
