"""/roll, the sheet's Roll picker and Roll it."""

import random

import pytest

from bot.client import Untold
from tests.flows.table import TULKOTH, WIZARD

ODA = {
    "rules": "classical",
    "name": "Oda",
    "attributes": "STR 2, DEX 1, STA 3, QWK 1, INT 2",
    "abilities": "Battle Axe 2, Ex-Soldier 1",
    "motives": "Cowardice 2",
}


@pytest.fixture
async def oda(gm):
    return await gm.slash("char create", **ODA)


async def test_a_classical_roll_shows_each_term_the_die_the_outcome_and_the_odds(table, gm, oda):
    table.dice.will_show(7)
    roll = await gm.slash("roll", what="STR + dexterity + battle axe", against="1")
    assert roll.text.splitlines() == [
        "Oda rolls against +1",
        "11 · Full success",
        "🎲 7 on d12",
        "+2 STR",
        "+1 DEX",
        "+2 Battle Axe",
        "−1 Opposition",
        "Needed 7 · 83% chance (5 in 6)",
    ]


@pytest.mark.parametrize(
    ("what", "total"),
    [("- Cowardice", 4), ("Ex-Soldier", 7), ("STR+STR-1", 9), ("Ex-Soldier + Cowardice", 9)],
)
async def test_terms_add_up(table, gm, oda, what, total):
    table.dice.will_show(6)
    assert f"\n{total} · " in await gm.slash("roll", what=what)


@pytest.mark.parametrize(("fit", "total"), [("fully", 10), ("partly", 7), ("barely", 4)])
async def test_a_theme_counts_by_its_fit(table, ann, vex, fit, total):
    table.dice.will_show(1)
    assert f"\n{total} · " in await ann.slash("roll", what="sly rogue", fit=fit)


async def test_an_sma_check_meets_or_beats_a_defence(table, ann, bob, tulkoth):
    await ann.slash("char create", **TULKOTH | {"name": "Big Tul"})
    table.dice.will_show(11, 10, 4)
    hit = await bob.slash("roll", what="Brawn + STR - 1", against="Big Tul")
    assert "against Big Tul's Guard (14)\n14 · Success" in hit
    assert "50% chance" in hit
    assert "13 · Failure" in await bob.slash("roll", what="STR", against="big tul: armour")
    assert "7 · Success" in await bob.slash("roll", what="STR", against="Big Tul’s resolve")


async def test_a_samsara_character_defends_with_a_sphere(table, ann, vex, oda, tulkoth):
    table.dice.will_show(1)
    assert "6 · Simple failure" in await ann.slash("roll", what="Sly Rogue", against="Oda Physical")
    assert "plays Saturday" in (await ann.slash("roll", what="Sly", against="Tulkoth")).refusal


async def test_plain_dice_need_no_character(table, ann):
    table.dice.will_show(3, 4, 5, 17)
    assert "\n8\n" in await ann.slash("roll", what="2d6+1")
    roll = await ann.slash("roll", what="2d20kh1", against="11", private=True)
    assert "17 · Success" in roll
    assert "75% chance" in roll
    assert roll.private


async def test_odds_that_would_be_slow_are_left_out(ann):
    roll = await ann.slash("roll", what="100d1000", against="500")
    assert "Needed 500" in roll
    assert "chance" not in roll


@pytest.mark.parametrize(
    ("what", "cause"),
    [("101d6", "100 dice"), ("d1001", "1,000 sides"), ("1+" * 100 + "1", "200 characters")],
)
async def test_past_a_limit_there_is_a_refusal(ann, what, cause):
    assert cause in (await ann.slash("roll", what=what)).refusal


async def test_a_roll_is_saved_and_rolled_by_name(table, bob, tulkoth):
    assert "saved as Smash" in await bob.slash("roll", what="STR + Blunt Weapons", save_as="Smash")
    assert "already means" in (await bob.slash("roll", what="STR", save_as="strength")).refusal
    assert "saved roll" in (await bob.slash("roll", what="Smash + 1", save_as="Again")).refusal
    await table.restart()
    table.dice.will_show(10, 10)
    assert "\n16\n" in await bob.slash("roll", what="smash + 1")
    assert "\n15\n" in (await bob.pick(await bob.sheet(), "Smash")).then


async def test_terms_are_suggested_one_by_one(ann, bob, tulkoth):
    assert list(await bob.suggestions("roll", "what", "STR + bl")) == ["STR + Blunt Weapons"]
    assert await ann.suggestions("roll", "what", "", character="Tulkoth") == {}
    assert "Tulkoth's Resolve" in await ann.suggestions("roll", "against", "Tulkoth")


async def test_fitting_opposition_is_suggested_and_its_label_works_too(table, gm, ann, vex):
    offered = await gm.suggestions("roll", "against")
    assert offered["+9 (an even match)"] == "+9"
    assert "50% chance" in await ann.slash("roll", what="Sly Rogue", against="+9 (an even match)")


async def test_the_picker_rolls_with_no_typing_and_only_for_its_player(table, ann, bob, tulkoth):
    table.dice.will_show(10)
    assert "\n15\n" in (await bob.pick(tulkoth, "STR", "Blunt")).public
    assert "another player's" in (await ann.pick(tulkoth, "STR")).refusal
    await bob.edit("Skills", skills="Brawn 1")
    stale = await bob.pick(tulkoth, "Blunt")
    assert "no longer" in stale.refusal
    assert "Blunt" not in stale


async def test_roll_it_rolls_the_new_theme_once(table, gm, ann, bob, vex):
    revealed = await gm.press(await ann.slash("theme reveal", theme=WIZARD), "Approve")
    assert "another player's" in (await bob.press(revealed, "Roll it")).refusal
    table.dice.will_show(4)
    assert "13 · Spectacular success" in await ann.press(revealed.then, "Roll it")
    assert "has been rolled" in (await ann.press(revealed, "Roll it")).refusal


async def test_real_dice_come_from_the_system(table):
    assert type(Untold(table.database).chance) is random.SystemRandom


@pytest.mark.parametrize(
    ("what", "against", "faces", "total"),
    [
        ("STR + 1d4", "DC 12", (10, 2), 15),
        ("STR + 2d20kh1", "12", (4, 11), 14),
        ("2d6 + STR", None, (1, 2), 6),
    ],
    ids=["a bonus die", "in place of the d20", "damage"],
)
async def test_dice_beside_traits(table, bob, tulkoth, what, against, faces, total):
    table.dice.will_show(*faces)
    roll = await bob.slash("roll", what=what, **({"against": against} if against else {}))
    assert roll.text.splitlines()[1].split()[0] == str(total)


async def test_an_unopposed_roll_says_what_it_would_have_beaten(table, ann, vex):
    table.dice.will_show(4)
    assert "A success against +6 or less" in await ann.slash("roll", what="Sly Rogue")


async def test_a_slip_is_named_as_what_it_is(bob, tulkoth):
    assert "Join traits with +" in (await bob.slash("roll", what="str brawn")).refusal
    assert "only once" in (await bob.slash("roll", what="Brawn + Brawn")).refusal
    assert "numbers and dice" in (await bob.slash("hp", change="-7 fire")).refusal
