"""/char undo takes back only what was meant, and can itself be taken back."""

import pytest

from tests.flows.table import HOUR, TULKOTH, VEX, picture

SINCE = {
    "a wound": ("hp", {"change": "-3"}),
    "a portrait": ("char portrait", {"image": ("me.png", picture())}),
    "another's farewell": ("char retire", {"character": "Vex"}),
    "a request": ("theme reveal", {"theme": "Spy", "character": "Vex"}),
}


@pytest.mark.parametrize("act", SINCE)
async def test_after_any_other_act_undo_shows_what_it_would_take_back(bob, act):
    await bob.slash("char create", **VEX)
    await bob.slash("char create", **TULKOTH)
    await bob.edit("Feats", feats="Night Eyes 1")
    await bob.slash(SINCE[act][0], **SINCE[act][1])
    preview = await bob.slash("char undo")
    assert preview.private
    assert "Undo this for Tulkoth?" in preview
    assert "Night Eyes" in preview
    assert "Night Eyes" in await bob.sheet()
    assert "Undid: Edited feats" in (await bob.press(preview, "Undo")).public
    assert "Night Eyes" not in await bob.sheet()


async def test_the_callers_latest_act_is_undone_at_once_whatever_others_did(ann, bob, vex, tulkoth):
    await ann.edit("Motives", motives="Pride 1")
    await bob.slash("hp", change="-3")
    assert "Undid: Edited motives" in (await ann.slash("char undo")).public


async def test_undos_are_redone_in_turn_and_can_be_undone_again(ann, vex):
    await ann.edit("Motives", motives="Pride 1")
    await ann.edit("Motives", motives="Pride 2")
    first = await ann.slash("char undo")
    second = (await ann.press(await ann.slash("char undo"), "Undo")).then
    assert "has changed since" in (await ann.press(first, "Redo")).refusal
    await ann.press(second, "Redo")
    assert "Pride +1" in await ann.sheet()
    redone = await ann.press(first, "Redo")
    assert "Pride +2" in await ann.sheet()
    await ann.press(redone, "Undo")
    assert "Pride +1" in await ann.sheet()


async def test_the_mark_and_the_chronicle_follow_a_reveal_that_is_undone_and_redone(gm, ann, vex):
    await gm.press(await ann.slash("theme reveal", theme="Sly Rogue", story="At last."), "Approve")
    undone = await gm.slash("char undo", character="Vex")
    assert "✨" not in await ann.sheet()
    assert "At last." not in await ann.slash("chronicle")
    request = await ann.press(undone, "Redo")
    assert "A redo for Vex" in request
    assert "✨" not in await ann.sheet()
    await gm.press(request, "Approve")
    assert "✨" in await ann.sheet()
    assert "At last." in await ann.slash("chronicle")


async def test_a_theme_revealed_twice_keeps_its_mark_when_the_second_is_undone(gm, ann, vex):
    for _ in range(2):
        await gm.press(await ann.slash("theme reveal", theme="Old spy"), "Approve")
    await gm.slash("char undo", character="Vex")
    assert "✨" in await ann.sheet()


async def test_a_player_cannot_redo_what_the_gm_undid(gm, ann, vex):
    await ann.edit("About", description="Proud.")
    await gm.press(await gm.slash("char undo", character="Vex"), "Undo")
    assert (
        "someone else's change" in (await ann.press(await ann.slash("char history"), "Redo")).then
    )
    assert "Proud" not in await ann.sheet()


@pytest.mark.parametrize("is_sealed", [False, True])
async def test_not_even_a_gms_undo_takes_the_slot_that_a_reveal_holds(table, gm, ann, is_sealed):
    await ann.slash("char create", **VEX | {"themes": "Sly Rogue; Old spy; Bad cook"})
    await gm.level_up()
    await table.wait(2 * HOUR)
    asked_to_undo = (await ann.press(await ann.slash("char undo"), "Undo")).then
    asked = await ann.slash("theme reveal", theme="Lost heir", secret=is_sealed)
    if is_sealed:
        await gm.press(await gm.press(asked.alert, "Open"), "Approve")
    history = await gm.slash("char history", character="Vex")
    assert "waiting reveal holds" in (await gm.press(history, "Undo")).refusal
    assert "waiting reveal holds" in (await gm.press(asked_to_undo, "Approve")).refusal
    assert "Great Hero" in await ann.sheet()


async def test_no_redo_brings_back_a_milestone_that_was_taken_back(gm, bob, tulkoth):
    granted = await gm.level_up()
    undone = await gm.slash("char undo", character="Tulkoth")
    await gm.press(granted, "Undo")
    for person in (gm, bob):
        assert "taken that milestone back" in (await person.press(undone, "Redo")).refusal
    assert "Level 1" in await bob.sheet()
