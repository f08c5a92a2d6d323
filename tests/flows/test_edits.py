"""/char edit, history and undo, and what needs the GM."""

import pytest

from tests.flows.table import HOUR, TULKOTH, VEX, WIZARD

SKILLS = TULKOTH["skills"]
ODA = {"rules": "classical", "name": "Oda", "attributes": "STR 3", "abilities": "Riding 2"}


def is_request(finished):
    return "Approve" in finished.then.buttons


async def test_a_new_character_is_corrected_freely_for_an_hour(table, bob, tulkoth):
    await table.wait(HOUR - 60)
    assert not is_request(await bob.edit("Skills", skills="Brawn 3"))
    await table.wait(120)
    assert is_request(await bob.edit("Skills", skills="Swimming 3"))
    assert "Brawn +3" in await bob.sheet()


async def test_a_reveal_or_a_milestone_ends_the_hour(gm, ann, bob, vex, tulkoth):
    await gm.press(await ann.slash("theme reveal", theme=WIZARD), "Decline")
    assert is_request(await ann.edit("Themes", themes="Old wizard; ?; ?"))
    await gm.level_up()
    assert is_request(await bob.edit("Skills", skills="Brawn 3"))


async def test_there_is_no_hour_where_new_characters_need_approval(gm, bob, tulkoth):
    await gm.press(await gm.slash("campaign settings"), "New characters need approval: no")
    assert is_request(await bob.edit("Skills", skills="Brawn 3"))


async def test_an_undetermined_theme_is_never_filled_without_the_gm(ann, vex):
    assert is_request(await ann.edit("Themes", themes="Sly Rogue; Old wizard; ?"))
    assert "Old wizard" not in await ann.sheet()


@pytest.mark.parametrize(
    ("section", "typed", "needs_gm"),
    [
        ("Abilities", {"abilities": "Riding 3, Lore 1"}, False),
        ("Attributes", {"attributes": "STR 4, WIT 2"}, False),
        ("About", {"name": "Ser Oda"}, False),
        ("Abilities", {"abilities": "Riding 1"}, True),
        ("Abilities", {"abilities": "Riding 2, Manners -2"}, True),
        ("Motives", {"motives": "Pride 1"}, True),
    ],
)
async def test_spending_applies_at_once_and_the_rest_is_asked(table, ann, section, typed, needs_gm):
    before = await ann.slash("char create", **ODA)
    await table.wait(2 * HOUR)
    assert is_request(await ann.edit(section, **typed)) == needs_gm
    assert ((await ann.sheet()).text == before.text) == needs_gm


async def test_a_new_description_applies_without_troubling_the_table(table, ann, vex):
    await table.wait(2 * HOUR)
    assert (await ann.edit("About", description="Tall, and in a hurry.")).public == ""
    assert "Tall, and in a hurry." in await ann.sheet()


async def test_abilities_are_swapped_once_after_a_level_up(table, gm, bob):
    await bob.slash("char create", **TULKOTH, abilities="Bite 1, Roar 2")
    await table.wait(2 * HOUR)
    assert is_request(await bob.edit("Abilities", abilities="Bite 1, Stomp 2"))
    await gm.level_up()
    assert not is_request(await bob.edit("Abilities", abilities="Bite 1, Leap 2"))
    assert is_request(await bob.edit("Abilities", abilities="Bite 1, Dig 2"))


async def test_equipment_gives_armour_once_the_gm_agrees(gm, bob, tulkoth):
    request = (await bob.edit("Equipment", equipment="Chain mail: Armour +2")).then
    assert "Armour 14 → 16" in request
    assert "Brawn" not in request
    await gm.press(request, "Approve")
    assert "Guard 14 · Armour 16" in await bob.sheet()


async def test_a_gms_edit_applies_at_once_within_the_rules(table, gm, ann, vex):
    await table.wait(2 * HOUR)
    assert not is_request(await gm.edit("Themes", "Vex", themes="Old wizard; Spy; ?"))
    assert "Spy +3" in await ann.sheet()
    assert "4 listed for 3 slots" in (await gm.edit("Themes", "Vex", themes="a; b; c; d")).refusal


async def test_a_builder_left_open_does_not_revert_a_reveal(gm, ann, vex):
    builder = await ann.answer(await ann.slash("char edit"), "About", description="Tall.")
    await gm.press(await ann.slash("theme reveal", theme=WIZARD), "Approve")
    await ann.press(builder, "Finish")
    sheet = await ann.sheet()
    assert WIZARD in sheet
    assert "Tall." in sheet


async def test_a_form_left_open_does_not_revert_a_change_either(gm, ann, vex):
    form = await ann.press(await ann.slash("char edit"), "About")
    await gm.edit("About", "Vex", name="Vexa")
    await ann.press(await ann.fill(form, description="Tall."), "Finish")
    assert (await ann.sheet()).text.startswith("Vexa")


async def test_an_approved_edit_keeps_what_happened_meanwhile(table, gm, bob, tulkoth):
    await table.wait(2 * HOUR)
    request = (await bob.edit("Skills", skills="Brawn 3")).then
    await gm.level_up()
    await gm.press(request, "Approve")
    sheet = await bob.sheet()
    assert "Level 2" in sheet
    assert "Brawn +3" in sheet


async def test_a_true_conflict_is_named_and_changes_nothing(gm, bob, tulkoth):
    builder = await bob.answer(await bob.slash("char edit"), "Skills", skills="Brawn 3")
    await gm.edit("Skills", "Tulkoth", skills="Brawn 2")
    assert "skills › Brawn" in (await bob.press(builder, "Finish")).refusal
    assert "Brawn +2" in await bob.sheet()


async def test_a_rename_to_a_taken_name_is_refused(ann, vex, tulkoth):
    assert "is taken" in (await ann.edit("About", name=" tulkoth ")).refusal


async def test_undo_walks_back_step_by_step_and_leaves_wounds(bob, tulkoth):
    await bob.edit("Skills", skills="Brawn 2")
    await bob.edit("Skills", skills="Brawn 3")
    await bob.slash("hp", change="-4")
    assert "Brawn +3 → +2" in (await bob.press(await bob.slash("char undo"), "Undo")).then
    await bob.press(await bob.slash("char undo"), "Undo")
    sheet = await bob.sheet()
    assert "Blunt Weapons +2" in sheet
    assert "18/22 HP" in sheet
    assert "no change to undo" in (await bob.slash("char undo")).refusal
    history = await bob.slash("char history")
    assert history.text.count("Undid: Edited skills") == 2
    assert "HP 22 → 18" in history


async def test_an_undo_button_acts_once(bob, tulkoth):
    await bob.edit("Skills", skills="Brawn 2")
    change = (await bob.edit("Skills", skills="Brawn 3")).then
    await bob.press(change, "Undo")
    assert "Undid: Edited skills" in await bob.press(change, "Undo")
    assert "Brawn +2" in await bob.sheet()


async def test_undo_is_no_way_round_the_gm(gm, ann, vex):
    await gm.press(await ann.slash("theme reveal", theme=WIZARD), "Approve")
    request = await ann.slash("char undo")
    assert WIZARD in await ann.sheet()
    await gm.press(request, "Approve")
    assert (await ann.sheet()).text.count("Undetermined") == 2


async def test_undoing_a_gms_correction_needs_the_gm(gm, ann):
    await ann.slash("char create", **VEX | {"themes": "God of war; ?; ?"})
    await gm.edit("Themes", "Vex", themes="Old soldier; ?; ?")
    assert "Approve" in (await ann.press(await ann.slash("char undo"), "Undo")).then.buttons


async def test_lowering_and_raising_a_maximum_cannot_heal(bob, tulkoth):
    await bob.slash("hp", change="=2")
    await bob.edit("Attributes", attributes="STR 3, AGI 3, SIZ -2")
    await bob.slash("char undo")
    assert "2/22 HP" in await bob.sheet()


async def test_history_reaches_back_to_the_beginning_and_is_the_players_own(ann, bob, tulkoth):
    await bob.edit("Skills", skills="Brawn 3")
    for _ in range(6):
        await bob.slash("hp", change="-1")
    older = await bob.press(await bob.slash("char history"), "Older")
    assert "Created" in older
    assert "Culture (tribal) +1" in await bob.pick(older, "Edited")
    assert "another player's" in (await ann.slash("char history", character="Tulkoth")).refusal


async def test_an_edit_and_a_reveal_of_one_theme_do_not_take_two_slots(gm, ann):
    await ann.slash("char create", rules="theme-points", name="Max", themes="Old spy 3, ? 3, ? 3")
    builder = await gm.slash("char edit", character="Max")
    builder = await gm.answer(builder, "Themes", themes="Old spy 3, Lost heir 3, ? 3")
    builder = await gm.answer(builder, "About", description="Tall.")
    await gm.press(await ann.slash("theme reveal", theme="Lost heir"), "Approve")
    assert "Lost heir in the meantime" in (await gm.press(builder, "Finish")).refusal
    assert "Undetermined +3" in await ann.sheet()


async def test_an_injury_from_the_gm_is_not_the_players_to_undo(gm, ann):
    await ann.slash("char create", **ODA)
    await gm.edit("Abilities", "Oda", abilities="Riding 2, Lame leg -2")
    assert "someone else's change" in (await ann.press(await ann.slash("char undo"), "Undo")).then
    assert "Lame leg" in await ann.sheet()
