"""/contest and /checks"""

import pytest

from tests.flows.table import VEX, WIZARD

ODA = {
    "rules": "classical",
    "name": "Oda",
    "attributes": "STR 2, DEX 1, INT 2",
    "abilities": "Axe 2",
}


@pytest.fixture
async def oda(bob):
    return await bob.slash("char create", **ODA)


@pytest.mark.parametrize(
    ("die", "result"),
    [(7, "die 7, total 11 · 5 checks to Opposition"), (1, "die 1, total 5 · 2 checks to Oda")],
)
async def test_both_published_rolls(table, bob, oda, die, result):
    card = await bob.slash("contest start", what="STR + DEX + Axe", against="+1", effect=3)
    table.dice.will_show(die)
    assert result in await bob.press(card, "Roll")


async def test_a_losing_player_reveals_a_theme_and_turns_the_contest(table, gm, ann, vex):
    card = await ann.slash("contest start", what="Sly Rogue", against="7", fit="partly")
    # +6 against +7. Vex's 3 makes 2: two checks. The rating's 7 makes 8: one more.
    table.dice.will_show(3, 7)
    card = await ann.press(card, "Roll")
    assert "🟥🟥🟥 3 checks" in card
    assert "17% chance" in card

    revealed = await gm.press(await ann.slash("theme reveal", theme=WIZARD), "Approve")
    await table.restart()
    # +9 less 3 checks. Her 12 makes 11: two checks. Its 9 makes 5: a third, and 12 reaches 7.
    table.dice.will_show(12, 9)
    card = await ann.press(revealed, "Roll it")
    assert f"Vex +9\n{WIZARD}" in card
    assert "Opposition +7\n🟥🟥🟥 3 checks" in card

    # Her 8 makes 7: a fourth check, and 12 + 7 − 9 − 4 is only 6.
    table.dice.will_show(8)
    card = await ann.press(card, "Roll")
    assert "Vex wins" in card
    assert "Vex keeps 1 severe check" in card
    assert card.buttons == {}
    assert "1 severe check on every roll" in await ann.sheet()
    table.dice.will_show(1)
    assert "\n9\n" in await ann.slash("roll", what=WIZARD)


async def test_a_double_click_rolls_once(table, ann, bob, vex):
    card = await ann.slash("contest start", what="Sly Rogue", against="9")
    assert "Vex's turn" in (await bob.press(card, "Roll")).refusal
    table.dice.will_show(7, 6)
    first, second = await ann.press(card, "Roll"), await ann.press(card, "Roll")
    assert "has been made" in second.refusal
    assert second.text == first.text


async def test_two_characters_alternate_once_the_challenge_is_accepted(table, ann, bob, vex, oda):
    card = await ann.slash("contest start", what="Sly Rogue", against="oda", fit="partly")
    assert card.pings == {bob.id}
    assert "Oda's player" in (await ann.press(card, "Accept")).refusal
    card = await bob.answer(card, "Accept", what="STR + DEX + Axe")
    assert card.then.pings == {ann.id}
    table.dice.will_show(12)
    card = await ann.press(card, "Roll")
    assert card.then.pings == {bob.id}
    assert "Oda's turn" in (await ann.press(card, "Roll")).refusal

    card = await ann.answer(card, "Change approach", what="Sly Rogue", fit=["barely"])
    assert "Vex +3" in card
    assert "Vex wins" in (await bob.press(await bob.press(card, "Concede"), "Oda concedes")).public
    assert "1 severe check on Physical rolls" in await bob.sheet()
    table.dice.will_show(5, 5)
    assert "\n6\n" in await bob.slash("roll", what="STR")
    assert "\n7\n" in await bob.slash("roll", what="INT")


async def test_a_challenge_can_be_declined(table, ann, bob, vex, oda):
    card = await ann.slash("contest start", what="Sly Rogue", against="Oda")
    assert "Only the two sides" in (await table.join("Cy").press(card, "Decline")).refusal
    assert "Called off" in await bob.press(card, "Decline")
    assert "Roll" in (await ann.slash("contest start", what="Sly Rogue", against="2")).buttons


async def test_a_lost_card_comes_back_with_the_next_start(ann, vex):
    await ann.slash("contest start", what="Sly Rogue", against="9")
    again = await ann.slash("contest start", what="Sly Rogue", against="2")
    assert "still on" in again.refusal
    assert "Opposition +9" in again


async def test_contests_are_samsaras(ann, bob, tulkoth):
    await ann.slash("char create", **VEX)
    assert "no contests" in (await bob.slash("contest start", what="STR", against="2")).refusal
    assert "no contests" in (await ann.slash("contest start", what="Sly", against="Tul")).refusal
    assert "own d12" in (await ann.slash("contest start", what="2d6", against="2")).refusal


async def test_a_gm_sets_and_clears_severe_checks(gm, bob, oda):
    assert "Only a GM" in (await bob.slash("checks", count=0)).refusal
    await gm.slash("checks", character="Oda", count=2, sphere="Mental")
    await gm.slash("checks", character="Oda", count=1)
    shown = await gm.slash("checks", character="Oda")
    assert "2 severe checks on Mental rolls" in shown
    assert "Only a GM" in (await bob.press(shown, "Clear")).refusal
    assert "No severe checks" in await gm.press(shown, "Clear")


async def test_retiring_is_no_way_out_of_a_contest(gm, ann, vex):
    card = await ann.slash("contest start", what="Sly Rogue", against="9")
    assert "in a contest" in (await ann.slash("char retire")).refusal
    assert "in a contest" in (await ann.press(await ann.slash("char delete"), "Delete")).refusal
    await gm.slash("char retire", character="Vex")
    assert "Called off" in await ann.press(card, "Roll")


async def test_an_approach_form_starts_from_a_whole_approach(ann, bob, vex, oda):
    card = await ann.slash("contest start", what="Sly Rogue - 1", against="Oda", fit="partly")
    card = await bob.answer(card, "Accept")
    assert "Oda +6\nSTR + INT + Axe" in card
    assert "Vex +5" in await ann.answer(card, "Change approach")


async def test_a_large_bonus_against_a_character_needs_the_gm(gm, ann, bob, vex, oda):
    assert "Only a GM" in (await ann.slash("contest start", what="Sly+4", against="Oda")).refusal
    card = await ann.slash("contest start", what="Sly + 3", against="Oda")
    assert "Only a GM" in (await bob.answer(card, "Accept", what="STR + 20")).refusal
    assert "Oda +22" in await gm.answer(card, "Accept", what="STR + 20")


async def test_a_contest_goes_with_a_character_who_is_given_away(gm, ann, bob, vex):
    card = await ann.slash("contest start", what="Sly Rogue", against="9")
    await gm.slash("char give", to=bob, character="Vex")
    conceded = await bob.press(await bob.press(card, "Concede"), "Vex concedes")
    assert "Vex concedes" in conceded.public


async def test_an_accepted_defeat_no_longer_hangs_on_an_approved_reveal(table, gm, ann, vex):
    card = await ann.slash("contest start", what="Sly", against="7", fit="barely")
    table.dice.will_show(1)
    beaten = await ann.press(card, "Roll")
    asked = await ann.answer(beaten, "Reveal a Theme", theme=WIZARD)
    assert "A defeat hangs on this" in asked
    await ann.press(beaten, "Accept defeat")
    revealed = await gm.press(asked, "Approve")
    assert "A defeat hangs on this" not in revealed
    assert "The defeat stands" in revealed


async def test_clear_spares_severe_checks_that_its_card_does_not_show(gm, oda):
    old = await gm.slash("checks", character="Oda", count=1)
    await gm.slash("checks", character="Oda", count=4)
    assert "changed since" in (await gm.press(old, "Clear")).refusal
    assert "4 severe checks" in await gm.slash("checks", character="Oda")
