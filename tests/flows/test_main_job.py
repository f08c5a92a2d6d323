"""Create, reveal and level up, from beginning to end."""

from tests.flows.table import TULKOTH, VEX, WIZARD


async def test_a_table_creates_reveals_and_levels_up_with_no_set_up(table, gm, ann, bob):
    sheet = await ann.slash("char create", **VEX)
    assert not sheet.private
    assert "Sly Rogue +3" in sheet
    assert sheet.text.count("Undetermined +3") == 2

    card = await ann.slash("theme reveal", theme=WIZARD, story="I know these runes.")
    assert f"{WIZARD} +3" in card
    assert card.pings == {gm.id}
    assert "Only a GM" in (await bob.press(card, "Approve")).refusal

    await table.restart()
    approved = await gm.press(card, "Approve")
    assert approved.replaced
    assert "Vex is revealed as" in approved
    assert approved.then.pings == {ann.id}

    sheet = await bob.slash("char create", **TULKOTH)
    for number in (
        "22/22 HP",
        "Bloodied below 5",
        "14/14 MP",
        "Initiative 0",
        "Skill cap 3",
        "Guard 14",
        "Armour 14",
        "Toughness 13",
        "Resolve 7",
        "6 feat points",
        "2 ability slots",
    ):
        assert number in sheet

    milestone = await gm.level_up(milestone="The tower falls")
    assert not milestone.private
    assert "The tower falls" in milestone

    sheet = await bob.sheet()
    for number in ("Level 2", "33/33 HP", "21/21 MP", "3 skill points", "9 feat points"):
        assert number in sheet
    sheet = await ann.sheet()
    assert "Great Hero" in sheet
    assert "Sly Rogue +4" in sheet
    assert f"{WIZARD} +4" in sheet
    assert sheet.text.count("Undetermined +4") == 2
