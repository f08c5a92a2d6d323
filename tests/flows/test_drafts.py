"""No tap loses what was typed, and a repeated one shows what was done."""

import pytest

from bot.db import stores
from tests.flows.lost import lose_the_answer
from tests.flows.table import HOUR, VEX


async def test_a_drafts_name_resumes_it_and_never_publishes_it(ann):
    builder = await ann.slash("char create", rules="themes", name="Oda")
    await ann.answer(builder, "Themes", themes="Sly Rogue; ?; ?")
    await ann.slash("char create", rules="sma", name="Kay")
    for options in ({}, {"motives": "Pride 1"}):
        resumed = await ann.slash("char create", name="Oda", **options)
        assert resumed.private
        assert "Sly Rogue" in resumed
    assert "no character" in (await ann.sheet()).refusal


async def test_a_line_typed_again_without_its_mistake_is_saved_at_once(ann):
    await ann.slash("char create", **VEX | {"themes": "Sly Rogue 3; ?; ?"})
    assert not (await ann.slash("char create", **VEX)).private


async def test_drafts_are_listed_for_their_own_player(ann, bob):
    await ann.slash("char create", name="Odalys")
    await ann.slash("char create", rules="sma", name="Kay")
    builder = await ann.slash("char create")
    assert builder.options == ["Odalys"]
    assert "Which rules" in await ann.pick(builder, "Odalys")
    assert list(await ann.suggestions("char create", "name")) == ["Kay", "Odalys"]
    assert list(await ann.suggestions("char create", "name", "Oda")) == ["Oda", "Odalys"]
    assert await bob.suggestions("char create", "name") == {}


async def test_discard_can_be_taken_back(table, ann):
    builder = await ann.slash("char create", rules="themes", name="Vex", themes="Sly Rogue")
    await ann.press(builder, "Discard")
    await table.restart()
    for label in ("Discard", "Finish"):
        gone = await ann.press(builder, label)
        assert "Discarded" in gone
    assert "closed" in (await ann.press(builder, "Suggest")).refusal
    back = await ann.press(gone, "Bring it back")
    assert "Sly Rogue" in (await ann.press(back, "Finish")).then
    edit = await ann.answer(await ann.slash("char edit"), "About", description="Tall.")
    gone = await ann.press(edit, "Discard")
    assert "Tall." not in await ann.slash("char edit")
    assert "Tall." in await ann.press(gone, "Bring it back")


@pytest.mark.parametrize("refusal", ["Decline", "Withdraw"])
async def test_an_edit_that_is_turned_down_returns_and_its_free_parts_never_waited(
    table, gm, bob, tulkoth, refusal
):
    await table.wait(2 * HOUR)
    builder = await bob.answer(await bob.slash("char edit"), "About", description="Pink scales.")
    builder = await bob.answer(builder, "Feats", feats="Night Eyes 1")
    builder = await bob.answer(builder, "Skills", skills="Swimming 2")
    request = (await bob.press(builder, "Finish")).then
    assert "Saved already: description and feats" in request
    sheet = await bob.sheet()
    assert ["Pink scales." in sheet, "Night Eyes" in sheet, "Swimming" in sheet] == [1, 1, 0]
    await (gm if refusal == "Decline" else bob).press(request, refusal)
    builder = await bob.slash("char edit")
    assert (await bob.press(builder, "Skills")).values["skills"] == "Swimming 2"
    await gm.press((await bob.press(builder, "Finish")).then, "Approve")
    assert "Swimming +2" in await bob.sheet()


async def test_what_only_a_refund_pays_for_waits_with_the_refund(table, ann):
    await ann.slash(
        "char create", rules="classical", name="Kay", attributes="STR 6, DEX 6, STA 6, PER 3"
    )
    await table.wait(2 * HOUR)
    builder = await ann.answer(await ann.slash("char edit"), "Attributes", attributes="STR 6")
    await ann.press(await ann.answer(builder, "Abilities", abilities="Riding 6"), "Finish")
    assert "Riding" not in await ann.sheet()


async def test_a_raise_does_not_wait_for_a_motive(gm, ann, vex):
    await gm.press(await gm.press(await gm.slash("levelup"), "Small step"), "Confirm")
    builder = await ann.press(await ann.press(await ann.slash("char edit"), "Set by taps"), "+4")
    await ann.press(await ann.answer(builder, "Motives", motives="Pride 1"), "Finish")
    sheet = await ann.sheet()
    assert "Sly Rogue +4" in sheet
    assert "Pride" not in sheet


async def new_character(ann):
    return await ann.slash("char create", rules="themes", name="Vex"), "Finish", "Undetermined"


async def rules_button(ann):
    return await ann.slash("char create", name="Vex", themes="Sly Rogue; ?; ?"), "Themes", "Sly"


async def new_request(ann):
    builder = await ann.slash("char create", rules="themes", name="Vex", motives="Revenge 4")
    return builder, "Finish", "asks to join"


async def an_edit(ann):
    await ann.slash("char create", **VEX)
    builder = await ann.answer(await ann.slash("char edit"), "Motives", motives="Pride 1")
    return builder, "Finish", "Edited motives"


async def an_undo(ann):
    await ann.press(*(await an_edit(ann))[:2])
    return await ann.slash("char history"), "Undo", "Undid: Edited motives"


async def a_redo(ann):
    return await ann.press(*(await an_undo(ann))[:2]), "Redo", "Redid: Edited motives"


@pytest.mark.parametrize(
    "ready", [new_character, rules_button, new_request, an_edit, an_undo, a_redo]
)
@pytest.mark.parametrize("is_lost", [False, True])
async def test_a_repeated_press_shows_what_was_done_and_the_table_hears_once(
    table, ann, ready, is_lost
):
    card, label, news = await ready(ann)
    if is_lost:
        await lose_the_answer(table, ann.press(card, label))
    async with table.database.read() as tx:
        lines = len(await stores.history.where().all(tx))
    assert news in (await ann.press(card, label)).public
    again = await ann.press(card, label)
    assert news in again
    assert not again.public
    if is_lost:
        async with table.database.read() as tx:
            assert len(await stores.history.where().all(tx)) == lines


async def test_a_finished_draft_keeps_nothing_that_was_typed(table, vex):
    async with table.database.read() as tx:
        [draft] = await stores.drafts.where().all(tx)
    assert (draft.sheet, draft.base, draft.unused_answers) == (None, None, {})


async def test_a_taken_import_names_the_name_option(ann, bob, tulkoth):
    [exported] = (await bob.slash("char export")).files
    file = ("t.json", await exported.read())
    assert "name option" in (await ann.slash("char import", file=file)).refusal
