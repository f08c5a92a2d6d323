"""Ten levels of SMA beside a Samsara campaign. Every number is worked out from the rules."""

from tests.flows.table import TULKOTH, VEX, WIZARD

SMA = "Saturday Morning Adventure"


async def has(player, *facts):
    sheet = await player.pages(await player.sheet())
    assert [fact for fact in facts if fact not in sheet] == [], sheet


async def test_from_level_one_to_ten(table, gm, ann, bob):
    dreams = table.guild.create_text_channel("dreams")
    await gm.slash("campaign create", name="Dreams", channel=dreams)
    await ann.at(dreams).slash("char create", **VEX)
    cy, dee = table.join("Cy"), table.join("Dee")

    # Ann climbs a ladder, Bob builds freely and Cy rolls.
    builder = await ann.slash("char create", rules="sma", name="Brant")
    builder = await ann.answer(builder, "Attributes", attributes="STR 2, END 2")
    await ann.press(await ann.pick(await ann.press(builder, "Ladder"), "Champion"), "Finish")
    await bob.slash("char create", **TULKOTH, feats="Night Eyes 1", abilities="Fire Breath 4")
    await gm.set(SMA, "Rolled attributes")
    # 3d3−6 gives +3, +1, five 0s and −2.
    table.dice.will_show(3, 3, 3, 3, 2, 2, *[2] * 15, 1, 1, 2)
    rolled = {"rules": "sma", "name": "Wren"}
    assert "Give each attribute" in await cy.slash(
        "char create", **rolled, attributes="INT 3, WIL -3"
    )
    await cy.slash("char create", **rolled, attributes="INT 3, WIL 3, AGI 2, STR -2")
    await gm.set(SMA, "Rolled attributes")

    await has(ann, "24/24 HP", "20/20 MP", "Guard 13")  # 2 × 10 + 4; 10 + 2 + 1
    await has(cy, "16/16 HP", "22/22 MP", "Initiative +5", "Skill cap 6", "14 skill points")

    for level in (2, 3, 4):
        await gm.level_up(milestone=f"Chapter {level}")
        await has(
            bob,
            f"{11 * (level + 1)} HP",
            f"{7 * (level + 1)} MP",
            f"{3 * (level - 1)} skill points",
        )
    await gm.at(dreams).press(await ann.at(dreams).slash("theme reveal", theme=WIZARD), "Approve")
    await table.restart()

    # The fifth level's point counts for every level before it.
    await bob.slash("hp", change="-10")
    await gm.level_up()
    raised = TULKOTH["attributes"].replace("END 1", "END 2")
    await bob.edit("Attributes", attributes=raised)
    await has(bob, "62/72 HP", "48/48 MP", "Toughness 14")  # 6 × 12; 6 × 8
    twice = await bob.edit("Attributes", attributes=raised.replace("STR 3", "STR 4"))
    assert "from 4 to 5" in twice.refusal
    await bob.press(await bob.slash("char edit"), "Discard")

    # Wren dies at level 6, and Dee joins there.
    await gm.level_up()
    assert "unconscious" in await gm.slash("hp", change="-56", character="Wren")  # 7 × 8
    await gm.slash("char retire", character="Wren", note="Fell at the ford.")
    await dee.slash("char create", rules="sma", name="Tam", attributes="AGI 4, PER 1")
    await has(dee, "Level 6", "56/56 HP", "28 skill points", "21 feat points", "7 ability slots")

    await gm.at(dreams).level_up()
    await gm.level_up(levels=4)
    await bob.edit("Attributes", attributes=raised.replace("STR 3", "STR 4"))
    await has(
        bob, "Level 10", "122/132 HP", "88/88 MP", "Guard 15", "27 skill points", "32 feat points"
    )
    # 11 × 10, and the ladder's +4, +8 and +8 HP, +4 MP, +2 Guard, +1 Armour and +3 Resolve.
    await has(
        ann, "130/130 HP", "114/114 MP", "Guard 14 · Armour 15", "Resolve 13", "Mountain Splitter"
    )
    await has(dee, "88/88 HP", "1 attribute point")
    assert "Level 6" in await gm.sheet("Wren")
    await has(ann.at(dreams), "Great Hero", f"{WIZARD} +4")
    assert "Wren" not in await gm.slash("party")
