"""Retiring, deleting, restoring and giving away."""

from tests.flows.table import DAY, TULKOTH, VEX


async def delete(player, **options):
    return await player.press(await player.slash("char delete", **options), "Delete")


async def test_a_retired_character_is_kept_but_out_of_play(ann, bob, tulkoth):
    farewell = await bob.slash("char retire", note="He held the bridge.")
    assert "Tulkoth" not in await ann.slash("party")
    assert "no character" in (await bob.sheet()).refusal
    assert "He held the bridge." in await ann.sheet("Tulkoth")
    assert "retired" in (await bob.slash("hp", change="-1", character="Tulkoth")).refusal
    assert "not yours" in (await ann.press(farewell, "Return to play")).refusal
    await bob.press(farewell, "Return to play")
    assert "Tulkoth" in await ann.slash("party")


async def test_deleting_is_confirmed_and_announced(ann, bob, vex):
    asked = await ann.slash("char delete")
    assert "Vex" in await ann.sheet()
    assert "deleted Vex" in (await ann.press(asked, "Delete")).public
    assert "no character called" in (await bob.sheet("Vex")).refusal
    assert "was deleted" in (await ann.press(vex, "Edit")).refusal


async def test_a_reused_name_is_settled_openly(ann, vex):
    await delete(ann)
    await ann.slash("char create", **TULKOTH | {"name": "Vex"})
    restored = await ann.slash("char restore", character="vex")
    assert "Vex (2) is back" in restored
    assert "The name Vex is in use" in restored
    assert "Sly Rogue" in await ann.sheet("Vex (2)")
    assert "22/22 HP" in await ann.sheet("Vex")


async def test_two_deleted_namesakes_can_both_be_restored(table, ann, vex):
    await delete(ann)
    await table.wait(60)
    await ann.slash("char create", **TULKOTH | {"name": "Vex"})
    await delete(ann)
    assert list(await ann.suggestions("char restore", "character")) == ["Vex", "Vex (2)"]
    await ann.slash("char restore", character="Vex (2)")
    assert "Sly Rogue" in await ann.sheet()


async def test_a_deleted_character_is_restorable_for_thirty_days(table, ann, bob, vex, tulkoth):
    await delete(ann)
    await delete(bob)
    await table.wait(30 * DAY - 60)
    assert "Vex is back" in await ann.slash("char restore")
    await table.wait(120)
    assert "30 days" in (await bob.slash("char restore")).refusal


async def test_a_fellow_player_neither_deletes_nor_restores(ann, bob, vex):
    assert "another player's" in (await bob.slash("char delete", character="Vex")).refusal
    await delete(ann)
    assert "You have no character" in (await bob.slash("char restore", character="Vex")).refusal


async def test_a_gm_gives_a_character_away(gm, ann, bob, vex, tulkoth):
    builder = await ann.answer(await ann.slash("char edit"), "About", name="Mine")
    assert "Only a GM" in (await ann.slash("char give", to=bob)).refusal
    assert (await gm.slash("char give", to=bob, character="Vex")).pings == {bob.id}
    assert "another player's" in (await ann.press(builder, "Finish")).refusal
    assert "Tulkoth" in await bob.sheet()
    assert "Vex" in await bob.slash("char use", character="Vex")


async def test_the_party_shows_everyone_at_a_glance(gm, ann, bob, tulkoth):
    await ann.slash("char create", **VEX)
    await bob.slash("hp", change="=4")
    await gm.slash("checks", character="Vex", count=2)
    party = await ann.slash("party")
    shown = (
        "Level 1",
        "4/22 HP",
        "14/14 MP",
        "bloodied",
        "6 feat points",
        "Hero",
        "2 severe checks",
    )
    assert [text for text in (*shown, "2 undetermined Themes") if text not in party] == []


async def test_restoring_the_retired_and_deleted_says_that_they_stay_retired(ann, vex):
    await ann.slash("char retire")
    deleted = (await delete(ann, character="Vex")).then
    for _ in range(2):
        restored = await ann.press(deleted, "Restore")
        assert "Vex is restored, and still retired" in restored
        assert "Vex" not in await ann.slash("party")
    assert "Vex is back" in await ann.press(restored, "Return to play")
    assert "Vex" in await ann.slash("party")


async def test_only_a_gm_brings_back_whom_the_gm_retired(gm, ann, vex):
    farewell = await gm.slash("char retire", character="Vex", note="Dead.")
    assert "Only a GM" in farewell
    assert "Only a GM" in (await ann.press(farewell, "Return to play")).refusal
    assert "Only a GM" in (await ann.slash("char restore")).refusal
    await delete(ann, character="Vex")
    restored = await ann.slash("char restore")
    assert "still retired" in restored
    assert "Only a GM" in (await ann.press(restored, "Return to play")).refusal
    assert "Vex" not in await ann.slash("party")

    await gm.press(farewell, "Return to play")
    assert "Vex is back" in await ann.press(await ann.slash("char retire"), "Return to play")


async def test_no_character_names_a_draft_a_request_or_the_retired(gm, ann, bob, vex):
    assert "Make one with /char create" in (await bob.sheet()).refusal
    builder = await bob.slash("char create", rules="themes", name="Oda")
    assert "Your draft of Oda is not finished" in (await bob.sheet()).refusal
    await gm.press(await gm.slash("campaign settings"), "New characters need approval: no")
    await bob.press(await bob.press(builder, "Suggest"), "Finish")
    waiting = (await bob.slash("hp", change="-1")).refusal
    assert "waiting for the GM, in /pending" in waiting
    assert "draft" not in waiting

    await gm.slash("char retire", character="Vex")
    assert "Vex is retired. A GM's /char restore" in (await ann.sheet()).refusal
