"""/library, and picking from it in the builder."""

import pytest

from tests.flows.table import TULKOTH


async def paste(gm, kind, text):
    return await gm.fill(await gm.slash("library add", kind=kind), entries=text)


async def join_ladder(player, name):
    ladders = await player.press(await player.slash("char edit"), "Ladder")
    await player.press(await player.pick(ladders, name), "Finish")


@pytest.mark.parametrize(
    "text",
    [
        "Tough 2: HP +4\nNight Eyes 1",
        "Tough\t2\tHP +4\nNight Eyes\t1",
        "My feats\n\nCost\tName\tBonus\r\n2\tTough\tHP +4\r\n1\tNight Eyes\t\r\n",
    ],
)
async def test_feats_are_pasted_in_bulk(gm, ann, text):
    assert "added: 2" in await paste(gm, "feats", text)
    listed = await ann.slash("library list")
    assert "Tough · 2 points, HP +4" in listed
    assert "Night Eyes · 1 point" in listed


async def test_one_bad_row_adds_nothing_and_hands_the_text_back(gm):
    refused = await paste(gm, "feats", "Tough 2\nNight Eyes")
    assert "“Night Eyes” has no cost" in refused.refusal
    assert "Tough 2\nNight Eyes" in refused
    assert "Empty" in await gm.slash("library list")


async def test_only_a_gm_changes_it(gm, ann):
    await paste(gm, "abilities", "Roar 2")
    assert "Only a GM" in (await ann.slash("library add", kind="feats")).refusal
    assert "Only a GM" in (await ann.slash("library add", kind="feats", entries="Win 0")).refusal
    assert "Only a GM" in (await ann.slash("library remove", kind="abilities", name="Roar")).refusal


async def test_a_library_bonus_is_picked_with_no_typing_and_no_gm(gm, bob, tulkoth):
    await paste(gm, "feats", "Tough 2: HP +4\nQuick 1: Initiative +2\nSlow 1")
    await paste(gm, "abilities", "Roar 2")
    builder = await bob.pick(
        await bob.press(await bob.slash("char edit"), "Pick feats"), "Tough", "Quick"
    )
    builder = await bob.pick(await bob.press(builder, "Pick abilities"), "Roar")
    await bob.press(builder, "Finish")
    assert list(await gm.suggestions("library remove", "name", "to", kind="feats")) == ["Tough"]
    await gm.slash("library remove", kind="feats", name="tough")
    assert "Tough" not in await gm.slash("library list")
    sheet = await bob.sheet()
    for shown in ("26/26 HP", "Initiative +2", "Roar · 2 MP", "3 feat points"):
        assert shown in sheet


async def test_a_library_feat_is_typed_by_name_alone(gm, bob):
    await paste(gm, "feats", "Tough 2: HP +4")
    assert "26/26 HP" in await bob.slash("char create", **TULKOTH, feats="tough")


async def test_all_of_a_full_library_can_be_picked(gm, bob, tulkoth):
    await paste(gm, "feats", "\n".join(f'"Feat {n}" 1' for n in range(100)))
    assert "would make 101" in (await paste(gm, "feats", "Another 1")).refusal
    shelf = await bob.press(await bob.slash("char edit"), "Pick feats")
    for _ in range(3):
        shelf = await bob.press(shelf, "More")
    assert "Feat 99 · 1 point" in await bob.pick(shelf, '"Feat 99"')


async def test_a_ladder_applies_itself_and_reports_what_no_longer_fits(gm, bob, tulkoth):
    await paste(gm, "feats", "Tough 3: HP +4\nGrim 3\nHuge 3\nVast 3")
    await paste(gm, "abilities", "Roar 2")
    await paste(gm, "ladders", "Brute\n1: Tough, Grim, Roar\n2: Huge\n4: Vast")
    await join_ladder(bob, "Brute")
    assert "Huge" in await gm.level_up()
    await gm.level_up()
    await bob.edit("Feats", feats="Tough, Grim, Huge, Mine 3")
    await gm.level_up(character="Tulkoth", levels=1)
    assert "Vast" in await bob.sheet()

    await gm.slash("char undo", character="Tulkoth")
    await paste(gm, "feats", "Vast 6")
    await paste(gm, "ladders", "Giant\n1: Tough, Grim\n2: Huge\n4: Vast")
    await gm.press(
        await gm.pick(
            await gm.press(await gm.slash("char edit", character="Tulkoth"), "Ladder"), "Giant"
        ),
        "Finish",
    )
    assert "Vast no longer fits" in await gm.slash("levelup")


async def test_a_ladder_past_the_budget_is_refused(gm):
    await paste(gm, "feats", "Huge 7")
    assert "7 feat points of 6" in (await paste(gm, "ladders", "Giant\n1: Huge")).refusal


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"feats": "flight 1"}, "differs from the library's"),
        ({"abilities": "Fireball 0"}, "5 in the"),
    ],
)
async def test_the_librarys_prices_are_not_the_players_to_change(gm, bob, typed, reason):
    await paste(gm, "feats", "Flight 3")
    await paste(gm, "abilities", "Fireball 5")
    request = await bob.slash("char create", **TULKOTH, **typed)
    assert reason in request
    assert "Approve" in request.buttons


@pytest.mark.parametrize(
    ("kind", "text", "shown"),
    [
        ("abilities", "Fireball 5: 3d6 fire damage", "Fireball · 5 MP\n↳ 3d6 fire damage"),
        ("feats", "Alert 1: never surprised", "Alert · 1 point\n↳ never surprised"),
    ],
)
async def test_a_description_follows_a_colon(gm, kind, text, shown):
    assert shown in await paste(gm, kind, text)
    assert shown in await gm.slash("library list")


async def test_a_ladder_fits_on_one_line(gm):
    await paste(gm, "feats", "Tough 2, Grim 1, Huge 3")
    await gm.slash("library add", kind="ladders", entries="Brute; 1: Tough; Grim; 2: Huge")
    assert "1: Grim\n↳ 2: Huge" in await gm.slash("library list")


async def test_joining_a_ladder_says_what_there_was_no_room_for(bob):
    await bob.slash("char create", **TULKOTH, feats="Big 3")
    builder = await bob.pick(await bob.press(await bob.slash("char edit"), "Ladder"), "Trickster")
    assert "Skipped from the ladder: Hair Trigger and Honest Face" in builder


async def test_undo_reaches_past_a_change_of_library_that_shows_nowhere(gm, bob, tulkoth):
    await paste(gm, "feats", "Tough 2: HP +4")
    await paste(gm, "ladders", "Brute\n1: Tough")
    await join_ladder(bob, "Brute")
    await bob.edit("Equipment", equipment="Rope")
    await paste(gm, "feats", "Tough 2: HP +8")
    await bob.press(await bob.slash("char history"), "Undo")
    sheet = await bob.sheet()
    assert "Rope" not in sheet
    assert "Tough" in sheet


async def test_undoing_a_milestone_takes_what_its_rung_has_gained_since(gm, bob, tulkoth):
    await paste(gm, "feats", "Tough 1, Grim 1, Huge 1: HP +4, Wary 1")
    await paste(gm, "abilities", "Roar 2")
    await paste(gm, "ladders", "Brute\n1: Tough\n2: Grim")
    await join_ladder(bob, "Brute")
    granted = await gm.level_up()
    await paste(gm, "ladders", "Brute\n1: Tough, Wary\n2: Grim, Huge, Roar")
    assert "37/37 HP" in await bob.sheet()
    await gm.press(granted, "Undo")
    sheet = await bob.sheet()
    assert "22/22 HP" in sheet
    held = [name for name in ("Tough", "Wary", "Grim", "Huge", "Roar") if name in sheet]
    assert held == ["Tough", "Wary"]
    assert "Followed" not in await gm.slash("char undo", character="Tulkoth")


async def test_undoing_a_milestone_leaves_a_feat_that_was_bought_and_not_given(gm, bob, tulkoth):
    await paste(gm, "feats", "Tough 1, Grim 1, Huge 1")
    await paste(gm, "ladders", "Brute\n1: Tough\n2: Grim")
    await join_ladder(bob, "Brute")
    granted = await gm.level_up()
    await bob.edit("Feats", feats="Tough, Grim, Huge")
    await paste(gm, "ladders", "Brute\n1: Tough\n2: Grim, Huge")
    await gm.press(granted, "Undo")
    sheet = await bob.sheet()
    assert [name for name in ("Tough", "Grim", "Huge") if name in sheet] == ["Tough", "Huge"]
