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
        "Check · Needed 7 · 83% chance (5 in 6)",
    ]


@pytest.mark.parametrize(
    ("what", "total"),
    [("- Cowardice", 4), ("Ex-Soldier", 7), ("STR+STR-1", 9), ("Ex-Soldier + Cowardice", 9)],
)
async def test_terms_add_up(table, gm, oda, what, total):
    table.dice.will_show(6)
    assert f"\n{total}\n" in await gm.slash("roll", what=what)


@pytest.mark.parametrize(("fit", "total"), [("fully", 10), ("partly", 7), ("barely", 4)])
async def test_a_theme_counts_by_its_fit(table, ann, vex, fit, total):
    table.dice.will_show(1)
    assert f"\n{total}\n" in await ann.slash("roll", what="sly rogue", fit=fit)


async def test_an_sma_check_meets_or_beats_a_defence(table, ann, bob, tulkoth):
    await ann.slash("char create", **TULKOTH | {"name": "Big Tul"})
    table.dice.will_show(11, 10, 4)
    hit = await bob.slash("roll", what="Brawn + STR - 1", against="Big Tul")
    assert "against Big Tul's Armour (14)\n14 · Success" in hit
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
    assert "\n13\n" in await ann.press(revealed.then, "Roll it")
    assert "has been rolled\n🎲 Vex · 13" in await ann.press(revealed, "Roll it")


async def test_real_dice_come_from_the_system(table):
    assert type(Untold(table.database).chance) is random.SystemRandom


@pytest.mark.parametrize(
    ("what", "against", "faces", "total"),
    [
        ("STR + 1d4", "DC 12", (10, 2), 15),
        ("STR + 1d4", None, (10, 2), 15),
        ("2d6 + STR", "12", (1, 2), 6),
        ("STR + 2d20kh1", "12", (4, 11), 14),
        ("2d6 + STR", None, (1, 2), 6),
    ],
    ids=["a bonus die", "unopposed", "a sum with a target", "in place of the d20", "damage"],
)
async def test_dice_beside_traits(table, bob, tulkoth, what, against, faces, total):
    table.dice.will_show(*faces)
    roll = await bob.slash("roll", what=what, **({"against": against} if against else {}))
    assert roll.text.splitlines()[1].split()[0] == str(total)


async def test_an_unopposed_roll_says_what_it_would_have_beaten(table, ann, vex):
    table.dice.will_show(4)
    roll = await ann.slash("roll", what="Sly Rogue")
    assert "Unopposed. Beats +6 or less." in roll
    assert "success" not in roll.text.lower()
    assert "certain" not in roll


async def test_a_slip_is_named_as_what_it_is(bob, tulkoth):
    assert "Join traits with +" in await bob.slash("roll", what="str brawn")
    assert "attributes are AGI, END, SIZ" in (await bob.slash("roll", what="CON")).refusal
    assert "only once" in (await bob.slash("roll", what="Brawn + Brawn")).refusal
    assert "numbers and dice" in (await bob.slash("hp", change="-7 fire")).refusal


async def test_a_check_with_bonus_dice_shows_its_kind_and_every_term(table, bob, tulkoth):
    table.dice.will_show(4, 11, 2)
    roll = await bob.slash("roll", what="STR + d4 [bless] + Brawn * 2 adv vs 15 to lift the gate")
    assert roll.text.splitlines() == [
        "Tulkoth rolls against 15 · to lift the gate",
        "18 · Success",
        "🎲 11 on 2d20kh1 (4, 11)",
        "+3 STR",
        "🎲 2 on d4 bless",
        "+2 Brawn [+1] × 2",
        # A d4 of 1 to 4 fails with both d20s at or below 8 to 5: (64 + 49 + 36 + 25) in 1,600.
        "Check · Needed 15 · 89% chance",
    ]
    assert "(~~4~~, 11)" in roll.markdown


async def test_a_plain_sum_says_so_and_shows_the_dice_inside_it(table, bob, tulkoth):
    table.dice.will_show(2, 5)
    roll = await bob.slash("roll", what="(2d6 + STR) * 2", label="**Critical** @everyone")
    assert roll.text.splitlines() == [
        "Tulkoth rolls · **Critical** @everyone",
        "20",
        "🎲 20 on (2d6 + STR [+3]) × 2 (2, 5)",
        "Plain sum",
    ]


async def test_a_theme_beside_the_games_die_counts_three_times_and_says_why(table, ann, vex):
    table.dice.will_show(7)
    roll = await ann.slash("roll", what="d12 + Sly Rogue", against="9")
    assert "7 · Simple success" in roll
    assert "+9 Sly Rogue +3 × 3" in roll
    assert "50% chance" in roll
    assert "stands for two attributes and an ability" in roll


async def test_a_repeated_roll_shows_each_try(table, ann):
    table.dice.will_show(3, 18, 9)
    assert (await ann.slash("roll", what="3#d20+1 vs 10")).text.splitlines()[1:] == [
        "2 of 3 succeeded",
        "🎲 d20",
        "+1",
        "4 · Failure · 🎲 3",
        "19 · Success · 🎲 18",
        "10 · Success · 🎲 9",
        "Plain sum · Needed 10 · 60% chance (3 in 5)",
    ]


@pytest.mark.parametrize("what", ["100d2!", "20#5d1000ro<999", "+".join("d2!" for _ in range(50))])
async def test_the_largest_rolls_fit_on_a_card(ann, what):
    assert "Plain sum" in await ann.slash("roll", what=what, label="🐉" * 100)


async def test_two_targets_are_refused(ann):
    assert "Leave against out" in (await ann.slash("roll", what="d20 vs 5", against="6")).refusal


async def test_a_roll_with_two_readings_waits_for_one_tap(table, bob, tulkoth):
    asked = await bob.slash("roll", what="STR brawn", against="12", save_as="Heave")
    assert asked.private
    assert list(asked.buttons) == ["STR + Brawn", "STR # brawn"]
    await table.restart()
    table.dice.will_show(8)
    assert "12 · Success" in (await bob.press(asked, "STR + Brawn")).public
    assert "Heave · STR + Brawn" in await bob.slash("rolls")


async def test_the_answer_to_a_private_roll_stays_private(ann):
    asked = await ann.slash("roll", what="+d20", private=True)
    rolled = await ann.press(asked, "2d20kh1")
    assert "on 2d20kh1" in rolled
    assert not rolled.public


async def test_readings_too_long_for_a_button_are_written_out(bob, tulkoth):
    asked = await bob.slash("roll", what="20", label="far " * 24)
    assert "“d20” for a die or “+20”" in asked.refusal


async def test_a_saved_roll_is_the_same_roll_in_the_picker(table, ann, bob, vex, tulkoth):
    await bob.slash("roll", what="STR + 1d4", save_as="Blessed")
    await ann.slash("roll", what="Sly Rogue", fit="partly", label="hush", save_as="Sneak")
    table.dice.will_show(10, 2, 1)
    assert "\n16\n" in (await bob.pick(await bob.sheet(), "Blessed", "Brawn")).then
    assert "Vex rolls · hush\n7\n" in (await ann.pick(await ann.sheet(), "Sneak")).then
    assert "Sly Rogue +3 × 2" in await ann.slash("contest start", what="Sneak", against="6")


async def test_a_saved_roll_is_listed_and_deleted_after_asking(table, ann, bob, tulkoth):
    await bob.slash("roll", what="2d6 + STR", save_as="Club")
    await bob.slash("roll", what="STR + Brawn", save_as="Heave")
    assert "already means" in (await bob.slash("roll", what="d4", save_as="1d6+1")).refusal
    assert "another player's" in (await ann.slash("rolls", character="Tulkoth")).refusal
    listed = await bob.slash("rolls")
    assert "Club · 2d6 + STR\nHeave · STR + Brawn" in listed
    asked = await bob.pick(listed, "Club")
    assert "Club" in (await bob.sheet()).options
    assert (await bob.press(asked, "Delete")).options == ["Heave"]
    assert "Club" not in (await bob.sheet()).options
    await bob.slash("roll", what="3d6", save_as="Club")
    assert "changed or deleted" in (await bob.press(asked, "Delete")).refusal
    assert "Club · 3d6" in await bob.slash("rolls")


async def test_a_long_list_of_saved_rolls_has_pages(bob, tulkoth):
    for n in range(26):
        await bob.slash("roll", what="d6", save_as=f"Arrow {n}")
    assert (await bob.press(await bob.slash("rolls"), "More")).options == ["Arrow 25"]


@pytest.fixture
async def goblin(gm, tulkoth):
    await gm.slash("init add", name="Goblin", count=2, hp=20, guard=12)


@pytest.mark.parametrize(
    "what", ["d1+11", "2d6 + STR", "d20*0+12", "5#STR", "20d20kh1-8", "STR + d20rr<20"]
)
async def test_no_roll_can_be_aimed_to_find_a_foes_number(bob, goblin, what):
    probe = await bob.slash("roll", what=what, against="Goblin 1")
    assert "one check" in probe.refusal
    assert not probe.public


async def test_advantage_and_bonus_dice_are_fine_against_a_foe(table, bob, goblin):
    table.dice.will_show(2, 9, 1)
    roll = await bob.slash("roll", what="STR + d4 adv", against="Goblin 1's Guard")
    assert "13 · Success" in roll
    assert "12" not in roll
    assert "chance" not in roll


@pytest.mark.parametrize("defence", ["Resolve", "Banana"])
async def test_a_foe_has_no_defence_but_its_guard(bob, goblin, defence):
    roll = await bob.slash("roll", what="STR", against=f"Goblin 1's {defence}")
    assert f"with a Guard and no “{defence}”" in roll.refusal


async def test_severe_checks_are_shown_even_against_an_npc(table, gm, ann, vex):
    await gm.slash("char create", rules="themes", name="Duke", themes="Duelist +4", npc=True)
    await gm.slash("checks", character="Vex", count=2)
    table.dice.will_show(11)
    assert (await ann.slash("roll", what="d12 + 9", against="Duke")).text.splitlines() == [
        "Vex rolls against Duke",
        "Simple failure",
        "🎲 d12",
        "+9",
        "−2 Severe checks",
        "Check",
        "Is there more to them than anyone knew? A new Theme takes the roll back.",
    ]


@pytest.mark.parametrize("typed", ["2", "1", "+1", "-2", "DC 9"])
async def test_enter_sends_the_number_that_was_typed(ann, vex, typed):
    first, *_ = (await ann.suggestions("roll", "against", typed)).values()
    assert first == typed


async def test_a_long_roll_is_never_suggested_cut_short(ann):
    assert await ann.suggestions("roll", "what", "d6+" * 33 + "100") == {}


@pytest.mark.parametrize("what", ["Sly Rogue * 9", "Sly Rogue + d4", "Sly Rogue adv"])
async def test_a_contest_takes_only_traits_and_modifiers(ann, vex, what):
    assert (await ann.slash("contest start", what=what, against="9")).refusal


async def test_damage_takes_the_callers_traits_and_saved_rolls(table, bob, goblin):
    await bob.slash("roll", what="d8 + STR", save_as="Club")
    table.dice.will_show(4, 2)
    assert "takes 7 damage" in await bob.slash("hp", change="-Club", character="Goblin 1")
    assert "takes 5 damage" in await bob.slash("hp", change="-d8+STR")


async def test_two_minuses_take_nothing_until_it_is_clear_what_they_mean(bob, tulkoth):
    assert "“-(5+3)” if it does not" in (await bob.slash("hp", change="-5-3")).refusal
    assert "takes 8 damage" in await bob.slash("hp", change="-(5+3)")


async def test_a_name_after_vs_is_pointed_to_the_against_option(ann, vex):
    for what in ("Sly vs Duke", "Sly Rogue vs. Duke", "d20 + Sly against the Duke"):
        answer = await ann.slash("roll", what=what)
        assert answer.private
        assert "name them in the against option" in answer
    assert "against option" not in (await ann.slash("roll", what="Cook vs DC 15")).refusal
