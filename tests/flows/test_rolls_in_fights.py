"""/roll knows a fight's foes, armour and conditions."""

from tests.flows.fighting import equip, make


async def test_a_bare_name_means_armour_with_any_condition(gm, ann, tulkoth):
    await make(ann, "Pip")
    await equip(gm, "Chain mail: Armour +2", "Tulkoth")
    assert "Armour (16)" in await ann.slash("roll", what="STR", against="Tulkoth")
    await gm.slash("condition add", name="Prone -3 Guard", character="Tulkoth")
    assert "Guard (11)" in await ann.slash("roll", what="STR", against="Tulkoth's Guard")


async def test_a_gm_rolls_as_a_copy_and_a_player_against_its_defences(table, gm, bob, tulkoth):
    await make(gm, "Ogre", "STR 4, WIL -3", npc=True)
    await gm.slash("init add", name="Ogre", count=2)
    table.dice.will_show(10, 4)
    rolled = await gm.slash("roll", what="STR", against="Tulkoth", character="Ogre 1")
    assert "14 · Success" in rolled
    assert "14" not in rolled.public
    assert "7 · Success" in await bob.slash("roll", what="STR", against="Ogre 2's Resolve")
    assert (await bob.slash("roll", what="STR", character="Ogre 1")).refusal


async def test_the_unconscious_roll_against_nobody(gm, bob, tulkoth):
    await gm.slash("init add", name="Rat")
    await bob.slash("hp", change="=0")
    assert "unconscious in a fight" in (await bob.slash("roll", what="STR", against="Rat")).refusal


async def test_a_second_chance_meets_a_copys_same_defence(table, gm, ann, vex):
    """The roll beats its Resolve of 5, and would miss its Armour of 15."""
    await make(gm, "Ogre", "AGI 5, WIL -5", npc=True)
    await gm.slash("init add", name="Ogre", count=2)
    table.dice.will_show(1)
    failed = await ann.slash("roll", what="Sly Rogue - 9", against="Ogre 2's Resolve")
    revealed = await gm.press(await ann.answer(failed, "Reveal a Theme", theme="Bully"), "Approve")
    table.dice.will_show(12)
    assert "success\n🎲" in await ann.press(revealed, "Roll it")
