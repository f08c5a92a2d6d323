"""What a GM has settled stays settled, and a refusal says where to go next."""

import pytest

from tests.flows.table import VEX

DUKE = VEX | {"name": "Duke", "themes": "Vampire", "npc": True}
FULL = "Sly Rogue; Old spy; Bad cook"


async def test_a_redo_does_not_bring_back_an_entry_that_the_gm_removed(gm, ann, vex):
    await gm.press(await ann.slash("theme reveal", theme="Old spy", story="At last."), "Approve")
    await gm.pick(await gm.slash("chronicle"), "Vex is revealed")
    undone = await gm.press(await gm.slash("char history", character="Vex"), "Undo")
    await gm.press(undone.then, "Redo")
    assert "Old spy" in await ann.sheet()
    assert "Old spy" not in await ann.slash("chronicle")


async def test_a_ruling_on_an_npcs_theme_applies_at_once_and_tells_the_table_nothing(gm, ann):
    await gm.slash("char create", **DUKE)
    ruled = await gm.slash("theme apply", theme="Vampire", to="flight", character="Duke")
    assert not ruled.public
    assert "covers flight" in await gm.sheet("Duke")
    assert "Vampire" not in (await gm.press(ruled, "Roll it")).public
    assert "Nothing is written" in await ann.slash("chronicle")


async def test_no_edit_takes_the_slot_of_a_sealed_theme(gm, ann, vex):
    edit = (await ann.edit("Themes", themes=FULL)).then
    asked = await ann.slash("theme reveal", theme="Assassin", secret=True)
    await gm.press(await gm.press(asked.alert, "Open"), "Approve")
    assert "or a sealed one" in (await gm.press(edit, "Approve")).refusal
    for editor in (gm, ann):
        refused = await editor.edit("Themes", "Vex", themes="Sly Rogue; Old spy; Poet")
        assert "or a sealed one" in refused.refusal
    await ann.press(edit, "Withdraw")
    assert "Assassin +3" in (await ann.press(await ann.slash("pending"), "Unveil")).public


async def test_retiring_first_does_not_stop_the_gm_from_ending_a_story(gm, ann, vex):
    farewell = await ann.slash("char retire", note="Gone fishing.")
    assert "Only a GM can return them" in await gm.slash("char retire", character="Vex")
    assert "Only a GM" in (await ann.press(farewell, "Return to play")).refusal
    assert (await ann.slash("chronicle")).text.count("leaves the story") == 1
    assert "is retired" in (await gm.slash("char retire", character="Vex")).refusal


async def test_a_roll_with_no_character_in_play_says_where_theirs_is(gm, ann, bob, vex):
    call = await gm.slash("call", what="Jump", against="hard")
    await bob.slash("char create", rules="themes", name="Oda")
    for refused in (await bob.slash("roll", what="Sly Rogue"), await bob.press(call, "Roll")):
        assert "Your draft of Oda" in refused.refusal
    assert "not dice" in (await bob.slash("roll", what="6d10 t7")).refusal
    assert "name their character in /call" in (await gm.press(call, "Roll")).refusal


async def test_a_player_of_two_is_told_how_the_other_answers_a_call(gm, ann, vex):
    await ann.slash("char create", **VEX | {"name": "Wren"})
    call = await gm.slash("call", what="Jump", against="hard")
    await ann.answer(call, "Roll")
    assert "/char use" in (await ann.press(call, "Roll")).refusal
    await ann.slash("char use", character="Vex")
    card = await ann.answer(call, "Roll")
    assert "Vex ·" in card
    assert "Wren ·" in card


@pytest.mark.parametrize("parting", ["retire", "give"])
async def test_a_request_that_lapses_stops_looking_live(gm, ann, bob, vex, parting):
    asked = await ann.slash("theme reveal", theme="Old spy")
    await ann.slash("theme reveal", theme="Assassin", secret=True)
    to = {"to": bob} if parting == "give" else {}
    await gm.slash(f"char {parting}", character="Vex", **to)
    assert "Lapsed" in ann.sees(asked)
    assert not ann.sees(asked).buttons


async def test_a_theme_approved_after_its_defeat_was_accepted_says_that_it_stands(gm, ann, vex):
    beaten = await ann.press(await ann.slash("contest start", what="Sly", against="30"), "Roll")
    asked = await ann.answer(beaten, "Reveal a Theme", theme="Old spy")
    await ann.press(beaten, "Accept defeat")
    approved = await gm.press(asked, "Approve")
    assert "The defeat stands" in approved
    assert not approved.buttons


async def test_a_defeat_that_is_accepted_after_the_approval_is_not_rolled_again(gm, ann, vex):
    beaten = await ann.press(await ann.slash("contest start", what="Sly", against="30"), "Roll")
    asked = await ann.answer(beaten, "Reveal a Theme", theme="Old spy")
    approved = await gm.press(asked, "Approve")
    await ann.press(beaten, "Accept defeat")
    assert "stands" in (await ann.press(approved, "Roll it")).refusal


async def test_a_milestone_closes_the_card_that_asked_for_one(gm, ann, vex):
    asked = (await ann.press(await ann.slash("levelup"), "Ask the GM")).then
    await gm.level_up()
    assert "Lapsed" in ann.sees(asked)
