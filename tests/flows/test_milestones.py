"""/levelup"""

from bot.core import chronicle
from bot.db.database import Unavailable
from tests.flows.table import TULKOTH, VEX

ODA = {"rules": "classical", "name": "Oda", "attributes": "STR 3"}


async def test_a_preview_is_private_and_changes_nothing(gm, bob, vex, tulkoth):
    preview = await gm.slash("levelup")
    assert preview.private
    for gain in ("Max HP 22 → 33", "Max MP 14 → 21", "Hero → Great Hero", "Sly Rogue +3 → +4"):
        assert gain in preview
    assert "Guard" not in preview
    assert "Level 1" in await bob.sheet()


async def test_confirming_twice_or_sending_twice_gives_one_level(gm, bob, tulkoth):
    first, second = await gm.slash("levelup"), await gm.slash("levelup", character="Tulkoth")
    await gm.press(first, "Confirm")
    again = await gm.press(first, "Confirm")
    assert "Level 1 → Level 2" in again
    assert not again.public
    assert "since that preview" in (await gm.press(second, "Confirm")).refusal
    assert "Level 2" in await bob.sheet()


async def test_nobody_advances_whom_the_gm_has_not_seen(gm, ann, tulkoth):
    preview = await gm.slash("levelup")
    await ann.slash("char create", **VEX)
    redrawn = await gm.press(preview, "Confirm")
    assert "party has changed" in redrawn.refusal
    assert "Vex" in (await gm.press(redrawn, "Confirm")).then


async def test_wounds_are_carried_into_the_new_level(gm, bob, tulkoth):
    await bob.slash("hp", change="=5")
    await gm.level_up()
    assert "16/33 HP" in await bob.sheet()
    assert "33/33 HP" in await bob.slash("hp", change="+999")


async def test_npcs_and_the_retired_are_left_out(gm, ann, vex, tulkoth):
    await gm.slash("char create", **ODA, npc=True)
    await ann.slash("char retire")
    milestone = await gm.level_up()
    assert "Tulkoth" in milestone
    assert "Oda" not in milestone
    assert "Vex" not in milestone


async def test_one_character_advances_alone_and_moves_no_start(table, gm, ann, bob, vex, tulkoth):
    await gm.level_up(character="Tulkoth", levels=4)
    sheet = await bob.sheet()
    assert "66/66 HP" in sheet
    assert "1 attribute point" in sheet
    assert "Great Hero" not in await ann.sheet()
    assert "Level 1" in await ann.slash("char create", **TULKOTH | {"name": "Late"})


async def test_a_small_step_is_a_quarter_of_the_points_or_one_raise(gm, ann, bob, vex):
    await bob.slash("char create", **ODA)
    small = await gm.press(await gm.slash("levelup"), "Small step")
    assert "Points left 66 → 78" in small
    milestone = (await gm.press(small, "Confirm")).then
    dial = await ann.press(await ann.press(milestone, "Spend points"), "Set by taps")
    await ann.press(await ann.press(dial, "+4"), "Finish")
    sheet = await ann.sheet()
    assert "Sly Rogue +4" in sheet
    assert sheet.text.count("Undetermined +3") == 2


async def test_points_and_slots_give_no_level(gm, ann, bob, vex):
    await bob.slash("char create", **ODA)
    await gm.level_up(points=5, slots=1)
    assert "71 points" in await bob.sheet()
    assert (await ann.sheet()).text.count("Undetermined +3") == 3


async def test_a_step_that_gives_nothing_is_refused(gm, ann):
    assert "no characters yet" in (await gm.slash("levelup")).refusal
    await ann.slash("char create", **TULKOTH)
    assert "Nobody would gain" in (await gm.slash("levelup", points=5)).refusal


async def test_spend_points_opens_each_players_own_builder(table, gm, ann, bob, vex, tulkoth):
    milestone = await gm.level_up()
    assert (await ann.press(milestone, "Spend points")).text.startswith("Vex")
    assert "None of your" in (await table.join("Cy").press(milestone, "Spend points")).refusal
    builder = await bob.press(milestone, "Spend points")
    assert builder.private
    builder = await bob.answer(builder, "Skills", skills=f"{TULKOTH['skills']}, Swimming 3")
    assert "Swimming +3" in (await bob.press(builder, "Finish")).then
    assert "Swimming +3" in await bob.sheet()


async def test_a_player_with_two_characters_is_asked_whose_points(gm, bob, tulkoth):
    await bob.slash("char create", **ODA)
    asked = await bob.press(await gm.level_up(), "Spend points")
    assert "Points: 114 of 120 left" in await bob.pick(asked, "Oda")


async def test_undo_takes_it_all_back_and_leaves_wounds(gm, ann, bob, vex, tulkoth):
    milestone = await gm.level_up()
    await bob.slash("hp", change="-10")
    assert "Only a GM" in (await bob.press(milestone, "Undo")).refusal
    assert "took this milestone back" in await gm.press(milestone, "Undo")
    assert "12/22 HP" in await bob.sheet()
    assert (await ann.sheet()).text.count("Undetermined +3") == 2
    assert "Level 1" in await ann.slash("char create", **TULKOTH | {"name": "Late"})
    assert "taken back" in (await bob.press(milestone, "Spend points")).refusal


async def test_undo_is_refused_whole_once_someone_has_spent(gm, ann, bob, tulkoth):
    await ann.slash("char create", **VEX | {"name": "Abel"})
    milestone = await gm.level_up()
    await bob.edit("Skills", skills=f"{TULKOTH['skills']}, Swimming 1")
    assert "Tulkoth has spent" in (await gm.press(milestone, "Undo")).refusal
    assert "Great Hero" in await ann.sheet()


async def test_a_partys_milestone_raises_the_start_of_the_rulesets_that_advanced(gm, ann, tulkoth):
    await gm.level_up()
    assert "33/33 HP" in await ann.slash("char create", **TULKOTH | {"name": "Late"})
    assert "Sly Rogue +3" in await ann.slash("char create", **VEX)


async def test_a_player_asks_the_gm(gm, bob, tulkoth):
    standing = await bob.slash("levelup")
    assert standing.private
    assert "6 feat points" in standing
    request = (await bob.press(standing, "Ask the GM")).then
    assert "Max HP 22 → 33" in request
    assert request.pings == {gm.id}
    again = await bob.press(standing, "Ask the GM")
    assert again.buttons == request.buttons
    assert not again.public
    assert "Level 1" in await bob.sheet()
    milestone = (await gm.press(request, "Approve")).then
    assert milestone.pings == {bob.id}
    assert "Spend points" in milestone.buttons
    assert "Level 2" in await bob.sheet()


async def test_advancing_voids_a_request_for_a_level(gm, bob, tulkoth):
    request = (await bob.press(await bob.slash("levelup"), "Ask the GM")).then
    await gm.level_up()
    assert "lapsed" in (await gm.press(request, "Approve")).refusal
    assert "Level 2" in await bob.sheet()


async def test_the_preview_is_refused_if_anyone_cannot_take_the_step(gm, ann, bob, vex):
    await bob.slash("char create", **VEX | {"name": "Zed"})
    for _ in range(3):
        await gm.level_up(character="Zed", slots=20)
    assert "Zed cannot take that step" in (await gm.slash("levelup", slots=1)).refusal
    assert (await ann.sheet()).text.count("Undetermined") == 2


async def test_all_advance_or_none_does(gm, ann, bob, vex, tulkoth, monkeypatch):
    async def full(*_, **__):
        raise Unavailable("The disk is full.")

    async def seen():
        cards = [await ann.sheet(), await bob.sheet(), await gm.slash("campaign show")]
        cards += [await each.slash("char history") for each in (ann, bob)]
        return [card.text for card in cards]

    before = await seen()
    preview = await gm.slash("levelup")
    with monkeypatch.context() as patch:
        # The chronicle is written after the sheets.
        patch.setattr(chronicle, "add", full)
        failed = await gm.press(preview, "Confirm")
    assert "nothing changed" in failed.refusal
    assert not failed.public
    assert await seen() == before
    await gm.press(preview, "Confirm")
    assert "Sly Rogue +4" in await ann.sheet()
    assert "Level 2" in await bob.sheet()


async def test_a_swap_of_abilities_is_spending_too(gm, bob):
    await bob.slash("char create", **TULKOTH, abilities="Roar 4, Bite 1")
    milestone = await gm.level_up()
    await bob.edit("Abilities", abilities="Leap 1, Bite 1")
    assert "has spent" in (await gm.press(milestone, "Undo")).refusal


async def test_a_players_title_reaches_the_gm_and_the_chronicle(table, gm, bob, tulkoth):
    title = "The fall of the Iron Duke: " + "x" * 70
    standing = await bob.slash("levelup", milestone=title)
    await table.restart()
    request = (await bob.press(standing, "Ask the GM")).then
    assert title in request
    assert title in (await gm.press(request, "Approve")).then
    assert title in await bob.slash("chronicle")


async def test_undo_leaves_a_waiting_reveal_its_slot(gm, ann):
    await ann.slash("char create", **VEX | {"themes": "Sly Rogue; Spy; Cook"})
    milestone = await gm.level_up()
    request = await ann.slash("theme reveal", theme="Lost heir")
    assert "reveal of Vex's is waiting" in (await gm.press(milestone, "Undo")).refusal
    await gm.press(request, "Decline")
    assert "took this milestone back" in await gm.press(milestone, "Undo")


async def test_undo_keeps_an_edit_that_spent_nothing(gm, bob, tulkoth):
    milestone = await gm.level_up()
    await bob.edit("About", description="Tall.")
    await gm.press(milestone, "Undo")
    sheet = await bob.sheet()
    assert "Level 1" in sheet
    assert "Tall." in sheet


async def test_a_partys_tier_rises_for_all_of_samsara_and_falls_with_undo(gm, vex):
    async def pages():
        panel = await gm.slash("campaign settings")
        return [await gm.press(panel, each) for each in ("Themes", "Theme points", "Classical")]

    milestone = await gm.level_up()
    assert all("ALL OF SAMSARA\nTier Great Hero" in page for page in await pages())
    await gm.press(milestone, "Undo")
    assert all("ALL OF SAMSARA\nTier Hero" in page for page in await pages())
