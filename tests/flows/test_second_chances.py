"""A failure that a reveal takes back."""

import pytest

from bot.db.tables import metadata
from tests.flows.lost import lose_the_answer
from tests.flows.table import TULKOTH, VEX, WIZARD


@pytest.fixture
async def failed(table, ann, vex):
    table.dice.will_show(2)
    return await ann.slash(
        "roll", what="Sly Rogue + 1", against="9", fit="partly", label="The door"
    )


async def reveal(table, card, theme=WIZARD):
    asked = await table.ann.answer(card, "Reveal a Theme", theme=theme)
    return await table.gm.press(asked, "Approve")


async def test_the_roll_is_made_again_once_with_the_new_theme(table, gm, ann, bob, failed):
    assert "another player's" in (await bob.press(failed, "Reveal a Theme")).refusal
    asked = await ann.answer(failed, "Reveal a Theme", theme=WIZARD)
    assert "A second chance hangs on this\nThe door · Spectacular failure · against 9" in asked
    assert WIZARD in await ann.press(failed, "Reveal a Theme")
    revealed = await gm.press(asked, "Approve")
    await table.restart()
    # 4 + 9 + 1 − 9
    table.dice.will_show(4, 12)
    again = await ann.press(revealed.alert, "Roll it")
    assert "Spectacular failure is taken back" in again
    assert "5 · Simple failure" in again
    assert again.buttons == ann.sees(failed).buttons == ann.sees(revealed).buttons == {}
    assert "had its second chance" in (await ann.press(failed, "Reveal a Theme")).refusal
    repeated = await ann.press(revealed, "Roll it")
    assert repeated.private
    assert "Vex · 5 · Simple failure" in repeated


async def test_a_roll_whose_answer_was_lost_is_posted_by_the_next_press(table, ann, failed):
    revealed = await reveal(table, failed)
    table.dice.will_show(12, 1)
    await lose_the_answer(table, ann.press(revealed, "Roll it"))
    assert "Vex · 13 · Spectacular success" in (await ann.press(revealed, "Roll it")).public


async def test_an_approval_whose_answer_was_lost_still_reaches_the_player(table, gm, ann, vex):
    asked = await ann.slash("theme reveal", theme=WIZARD)
    await lose_the_answer(table, gm.press(asked, "Approve"))
    await table.wait(5)
    again = await gm.press(asked, "Approve")
    assert "is revealed as" in again
    assert again.pings == {ann.id}


async def test_only_an_opposed_failure_offers_it_and_stores_nothing(table, ann, bob, vex, tulkoth):
    async def rows():
        async with table.database.read() as tx:
            return [await tx.rows(each.select()) for each in metadata.sorted_tables]

    before = await rows()
    table.dice.will_show(1, 12, 1, 1, 1)
    offered = await ann.slash("roll", what="Sly", against="9", label="é:" * 50)
    assert list(offered.buttons) == ["Reveal a Theme", "Ideas"]
    assert not (await ann.slash("roll", what="Sly", against="9")).buttons
    assert not (await ann.slash("roll", what="Sly")).buttons
    assert not (await ann.slash("roll", what="d6", against="9")).buttons
    assert not (await bob.slash("roll", what="STR", against="9")).buttons
    assert await rows() == before


async def test_the_gm_can_turn_it_off(table, gm, ann, failed):
    await gm.set("Themes", "Second chance")
    assert "roll stands" in (await ann.press(failed, "Reveal a Theme")).refusal
    assert not (await ann.slash("roll", what="Sly", against="30")).buttons
    contest = await ann.slash("contest start", what="Sly", against="30")
    assert "Opposition wins" in await ann.press(contest, "Roll")


async def test_the_sheet_offers_ideas_too(ann, vex):
    assert "Approve" in (await ann.answer(await ann.press(vex, "Ideas"), "Take 5")).buttons


async def test_the_rest_of_the_roll_stays_and_the_npcs_number_hidden(table, gm, ann):
    await gm.set("Saturday Morning Adventure", "Theme slots", "1")
    await ann.slash("char create", **TULKOTH)
    await gm.slash("char create", rules="sma", name="Ogre", attributes="STR 7", npc=True)
    table.dice.will_show(1, 2, 1)
    failed = await ann.slash("roll", what="STR + Brawn + d4 adv", against="Ogre")
    assert "17" not in str(failed.buttons) + failed.text
    revealed = await reveal(table, failed, "Giant slayer")
    # The better of 3 and 10, + 1 + 4 + 2, against a Guard of 17.
    table.dice.will_show(3, 10, 2)
    assert "17 · Success" in await ann.press(revealed, "Roll it")


async def test_ideas_lead_to_a_reveal_with_no_typing(table, gm, ann, failed):
    ideas = await ann.press(failed, "Ideas")
    shuffled = await ann.press(ideas, "Shuffle")
    assert ideas.private
    assert shuffled.text != ideas.text
    asked = await ann.answer(shuffled, "Take 1")
    assert shuffled.text.splitlines()[1].removeprefix("1 · ") in asked
    assert "is taken back" in await ann.press(await gm.press(asked, "Approve"), "Roll it")


async def test_a_sealed_theme_is_unveiled_for_it(table, gm, ann):
    await ann.slash("char create", **VEX | {"themes": "Sly Rogue; Cook; ?"})
    asked = await ann.slash("theme reveal", theme="Spy", secret=True)
    countered = await gm.answer(await gm.press(asked.alert, "Open"), "Counter", wording="Assassin")
    await ann.press(await ann.press(countered.alert, "Open"), "Accept")
    failed = await ann.slash("roll", what="Cook", against="30")
    secret = await ann.press(failed, "Reveal a Theme")
    assert (secret.public, list(secret.buttons)) == ("", ["Unveil"])
    unveiled = await ann.press(secret, "Unveil")
    assert "Spy" not in unveiled.public
    assert "is taken back" in await ann.press(unveiled.then, "Roll it")


@pytest.fixture
async def beaten(table, ann, vex):
    """+3 against +7. Her 1 makes −3: three checks, and then even a 12 makes 5."""
    card = await ann.slash("contest start", what="Sly", against="7", fit="barely", stakes="The key")
    table.dice.will_show(1)
    return await ann.press(card, "Roll")


async def test_a_defeat_waits_for_a_reveal_that_takes_back_its_roll(table, gm, ann, beaten):
    assert list(beaten.buttons) == ["Reveal a Theme", "Ideas", "Accept defeat"]
    asked = await ann.answer(beaten, "Reveal a Theme", theme=WIZARD)
    assert "A defeat hangs on this · The key" in asked
    revealed = await gm.press(asked, "Approve")
    # Her 8 makes 10: two checks. Its 9, less 2 and 2, makes 5: a third.
    table.dice.will_show(8, 9)
    card = await ann.press(revealed, "Roll it")
    assert "⬜ no checks\n\nOpposition +7\n🟥🟥🟥 3 checks" in card
    assert not ann.sees(beaten).buttons
    assert "settled" in (await ann.press(beaten, "Accept defeat")).refusal
    assert (await ann.press(revealed, "Roll it")).text == card.text


async def test_a_defeat_can_be_accepted(ann, bob, beaten):
    assert "Vex's player" in (await bob.press(beaten, "Accept defeat")).refusal
    assert "severe" not in await ann.sheet()
    assert "Opposition wins" in await ann.press(beaten, "Accept defeat")
    assert "1 severe check" in await ann.sheet()
    assert "Vex lost a contest: The key" in await bob.slash("chronicle")


async def test_a_roll_it_that_was_saved_up_undoes_no_defeat(table, gm, ann, vex):
    revealed = await gm.press(await ann.slash("theme reveal", theme=WIZARD), "Approve")
    await table.wait(5)
    await ann.press(await ann.slash("contest start", what="Sly", against="30"), "Roll")
    assert "waits for Vex" in (await ann.press(revealed, "Roll it")).refusal


@pytest.fixture
async def failed_call(table, gm, ann, vex):
    """A Hero's even match is 9, so hard is 12."""
    call = await gm.slash("call", what="The door", against="hard")
    table.dice.will_show(2)
    return await ann.answer(call, "Roll")


async def typed(table):
    return await table.gm.press(await table.ann.slash("theme reveal", theme=WIZARD), "Approve")


async def offered(table):
    offer = await table.gm.slash("theme offer", character="Vex", theme=WIZARD)
    return await table.ann.press(offer, "Accept")


async def unveiled(table):
    await table.ann.slash("theme reveal", theme=WIZARD, secret=True)
    await table.gm.press(await table.gm.slash("pending"), "Approve")
    return (await table.ann.press(await table.ann.slash("pending"), "Unveil")).then


@pytest.mark.parametrize("way", [typed, offered, unveiled])
async def test_a_failed_call_is_taken_back_however_the_theme_comes_out(
    table, ann, failed_call, way
):
    revealed = await way(table)
    table.dice.will_show(12)
    # 12 + 9 − 12
    again = await ann.press(revealed, "Roll it")
    assert "is taken back" in again
    assert "9 · Simple success" in again
    assert "A reveal took back" in ann.sees(failed_call)


async def test_a_typed_reveal_leaves_a_failure_of_another_scene_alone(table, ann, failed_call):
    aside = ann.at(table.guild.create_text_channel("aside"))
    asked = await aside.slash("theme reveal", theme="Lost heir")
    revealed = await table.gm.at(aside.channel).press(asked, "Approve")
    assert "Unopposed" in await aside.press(revealed, "Roll it")
    await table.wait(16 * 60)
    assert "Unopposed" in await ann.press(await typed(table), "Roll it")


async def test_a_milestone_in_between_makes_the_opposition_no_harder(table, gm, ann, failed_call):
    asked = await ann.answer(failed_call, "Reveal a Theme", theme=WIZARD)
    await gm.level_up()
    assert "hard (+12)" in await ann.press(await gm.press(asked, "Approve"), "Roll it")


async def test_a_roll_for_a_ruling_does_not_hide_a_failed_call(table, gm, ann, failed_call):
    ruling = await ann.slash("theme apply", theme="Sly Rogue", to="locks")
    await ann.press(await gm.press(ruling, "Approve"), "Roll it")
    assert "is taken back" in await ann.press(await typed(table), "Roll it")


async def test_a_secret_counts_from_its_unveiling(table, gm, ann, failed_call):
    await ann.slash("theme reveal", theme=WIZARD, secret=True)
    await gm.press(await gm.slash("pending"), "Approve")
    await table.wait(16 * 60)
    revealed = (await ann.press(await ann.slash("pending"), "Unveil")).then
    assert "Unopposed" in await ann.press(revealed, "Roll it")
