"""What the bot keeps in memory never outlives what is stored."""

import weakref

from sqlalchemy import func, update

from bot.db.tables import campaigns, characters
from bot.ui.remembering import per_sheet
from rules.registry import RULESETS


async def test_a_sheet_that_another_process_changed_is_shown_as_it_is_now(table, bob, tulkoth):
    assert "Brawn +1" in await bob.sheet()
    async with table.database.write(table.guild.id) as tx:
        swapped = func.replace(characters.c.sheet, "Brawn", "Climbing")
        await tx.rows(update(characters).values(sheet=swapped))
    shown = await bob.sheet()
    assert "Climbing +1" in shown
    assert "Brawn" not in shown


async def test_a_gm_whom_another_process_named_is_a_gm_at_once(table, gm, ann, vex):
    await gm.slash("char create", rules="sma", name="Ogre", attributes="STR 9", npc=True)
    assert "Only a GM" in (await ann.sheet("Ogre")).refusal
    assert list(await ann.suggestions("char show", "character")) == ["Vex"]
    async with table.database.write(table.guild.id) as tx:
        await tx.rows(update(campaigns).values(gm_users=f"[{ann.id}]"))
    assert "STR +9" in await ann.sheet("Ogre")
    assert list(await ann.suggestions("char show", "character")) == ["Vex", "Ogre"]


def test_a_drawing_follows_its_arguments_and_is_forgotten_with_its_sheet():
    drawn = per_sheet(lambda sheet, mark: {f"{sheet.name}{mark}"})
    sheet = RULESETS["sma"].sheet(name="Vex")
    assert drawn(sheet, "!") is drawn(sheet, "!")
    assert drawn(sheet, "?") == {"Vex?"}
    assert drawn(sheet.replace(name="Wren"), "?") == {"Wren?"}
    kept = weakref.ref(drawn(sheet, "?"))
    del sheet
    assert kept() is None
