"""/item"""

import pytest

from tests.flows.fighting import edit_entry, equip, labels, make
from tests.flows.test_library import paste


async def carried(person):
    return list(await person.suggestions("item use", "name"))


async def test_a_torch_is_used_in_one_interaction(bob, tulkoth):
    await bob.slash("item add", name="Torch: burns for an hour", count=2)
    assert "3 in all" in await bob.slash("item add", name="torch")
    used = await bob.slash("item use", name="tor")
    assert used.text == "🎒 Tulkoth uses Torch\nburns for an hour\n2 left"
    assert (
        "has 2 of “Torch”, not 3" in (await bob.slash("item drop", name="Torch", count=3)).refusal
    )
    assert "None left" in await bob.slash("item drop", name="Torch", count=2)
    assert "Torch" not in await bob.sheet()


async def test_plain_equipment_is_loot_and_no_undo_brings_it_back(gm, ann, bob, vex, tulkoth):
    await equip(bob, "Rope, Net")
    await equip(bob, "Net")
    await bob.slash("char undo")
    await bob.slash("item add", name="Gem")
    await bob.slash("item give", name="Rope", to="Vex")
    assert "no thing" in (await bob.slash("item give", name="Rope", to="Vex")).refusal
    assert "Rope" not in await bob.sheet()
    history = await bob.slash("char history")
    await bob.press(history, next(label for label in history.buttons if label.startswith("Undo")))
    assert await carried(bob) == ["Gem"]
    await bob.press(await bob.slash("char history"), "Redo")
    assert await carried(bob) == ["Net", "Gem"]
    assert await carried(ann) == ["Rope"]
    assert "LOOT\nRope" in await ann.sheet()


async def test_equipment_that_is_typed_again_is_carried_again(bob, vex, tulkoth):
    await equip(bob, "Rope, Net")
    await bob.slash("item give", name="Rope", to="Vex")
    await equip(bob, "Rope, Net, Hook")
    assert await carried(bob) == ["Net", "Hook"]
    await equip(bob, "Net")
    await equip(bob, "Net, rope")
    assert await carried(bob) == ["Net", "rope"]


async def test_a_give_that_cannot_be_taken_leaves_both_as_they_were(ann, bob, vex, tulkoth):
    await ann.slash("item add", name="Gold", count=1_000_000)
    await bob.slash("item add", name="Gold")
    assert "more than 1,000,000" in (await bob.slash("item give", name="Gold", to="Vex")).refusal
    assert "someone else" in (await bob.slash("item give", name="Gold", to="Tulkoth")).refusal
    assert "None left" in await bob.slash("item use", name="Gold")


async def test_what_has_a_bonus_stays_with_the_sheet_and_the_gm(gm, ann, bob, vex, tulkoth):
    assert "only on the sheet" in (await bob.slash("item add", name="Ring: Guard +5")).refusal
    await equip(gm, "Chain mail: Armour +2", "Tulkoth")
    assert "on the sheet" in (await bob.slash("item give", name="Chain", to="Vex")).refusal
    assert (
        "another player's" in (await ann.slash("item add", name="x", character="Tulkoth")).refusal
    )


async def test_an_example_weapon_attacks_for_whoever_carries_it(ann, bob, tulkoth):
    await make(ann, "Mira")
    await equip(bob, "Sword")
    assert "is used with /attack" in (await bob.slash("item use", name="Sword")).refusal
    await bob.slash("item give", name="Sword", to="Mira")
    assert list(await bob.suggestions("attack", "what")) == ["Unarmed"]
    assert list(await ann.suggestions("attack", "what")) == ["Sword", "Unarmed"]


@pytest.mark.parametrize("is_given_back", [True, False])
async def test_what_was_given_away_stays_gone_when_the_library_arms_it(
    gm, ann, bob, vex, tulkoth, is_given_back
):
    pasted = await paste(gm, "equipment", "Wand")
    await equip(bob, "Wand")
    await bob.slash("item give", name="Wand", to="Vex")
    await edit_entry(gm, await gm.press(pasted, "Say what they do"), "Wand", amount="3d6")
    assert "Wand" not in await bob.sheet()
    assert labels(await bob.slash("attack"), "what") == ["Unarmed"]
    if is_given_back:
        await ann.slash("item give", name="Wand", to="Tulkoth")
    else:
        await bob.slash("item add", name="Wand")
    assert (await bob.sheet()).text.count("Wand") == 1
    assert labels(await bob.slash("attack"), "what") == ["Wand", "Unarmed"]


async def test_what_was_given_away_is_new_once_the_gm_writes_it_a_bonus(gm, bob, vex, tulkoth):
    await equip(bob, "Cloak")
    await bob.slash("item give", name="Cloak", to="Vex")
    await equip(gm, "Cloak: Guard +1", "Tulkoth")
    assert "Cloak · Guard +1" in await bob.sheet()
