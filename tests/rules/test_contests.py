from fractions import Fraction

import pytest

from rules.core.play_state import PlayState
from rules.core.rolls import Fit
from rules.core.sheet import Situation
from rules.mechanics.contests import Approach, FullContest, Side
from rules.parsing import notation
from tests.rules.sheets import Loaded, build, check, refused, vex

FRESH = (PlayState(), PlayState())
RULES = vex().contest_rules
HERO = build(
    "classical", attributes="STR 3, DEX 3, STA 2, QWK 1", abilities="Axe 3", motives="Cowardice 2"
)


def modifier(sheet, text, **situation):
    return check(sheet, text, **situation).modifier


def contest(own, other, effect=1, checks=(0, 0)):
    sides = [
        Side(approach=Approach(label="", modifier=rating), checks=held)
        for rating, held in zip((own, other), checks, strict=True)
    ]
    return FullContest(sides=sides, effect=effect)


def held(state):
    return [side.checks for side in state.sides]


@pytest.mark.parametrize(
    ("totals", "outcome"),
    [
        ((-9, 0), "Spectacular failure"),
        ((1, 2, 3), "Full failure"),
        ((4, 5, 6), "Simple failure"),
        ((7, 8, 9), "Simple success"),
        ((10, 11, 12), "Full success"),
        ((13, 30), "Spectacular success"),
    ],
)
def test_a_total_is_read_by_its_descriptor(totals, outcome):
    checks = [check(HERO, str(total - 1), against=0) for total in totals]
    assert {each.roll(Loaded(1)).outcome for each in checks} == {outcome}


def test_the_total_is_the_die_plus_own_modifier_less_the_opponents():
    assert check(HERO, "STR + DEX + Axe", against=2).roll(Loaded(4)).total == 11


def test_an_even_match_succeeds_half_the_time():
    assert check(HERO, "STR + DEX + Axe", against=9).odds() == Fraction(1, 2)
    assert HERO.opposition()["An even match"] == 9


def test_a_motive_adds_when_acting_with_it_and_subtracts_against_it():
    assert (modifier(HERO, "STR + Cowardice"), modifier(HERO, "STR - Cowardice")) == (5, 1)


@pytest.mark.parametrize(("fit", "value"), [(None, 9), ("fully", 9), ("partly", 6), ("barely", 3)])
def test_a_theme_counts_once_for_each_part_that_it_fits(fit, value):
    assert modifier(vex(), "Sly Rogue", fit=fit and Fit(fit)) == value


def test_the_gm_sets_the_default_fit_and_a_roll_may_differ():
    assert modifier(vex(), "Sly Rogue", overrides={"fit": "barely"}) == 3
    assert modifier(vex(), "Sly Rogue", overrides={"fit": "barely"}, fit=Fit.PARTLY) == 6


def test_acting_against_a_theme_subtracts_it_once():
    assert modifier(vex().reveal("Coward"), "Sly Rogue - Coward") == 6


def test_a_ruling_rolls_as_its_theme():
    assert modifier(vex().covering("Sly Rogue", "locks"), "locks") == 9


@pytest.mark.parametrize(
    ("sheet", "text", "saying"),
    [
        (vex().reveal("Spy"), "Sly Rogue + Spy", "at most 1"),
        (HERO, "STR + DEX + STA", "at most 2"),
        (HERO, "Axe + Axe", "only once"),
        (HERO, "STR - Axe", "subtracted"),
    ],
)
def test_a_roll_cannot_add_more_than_the_game_allows(sheet, text, saying):
    with refused(saying):
        check(sheet, text)


def test_a_custom_attribute_may_be_used_twice():
    sheet = build("classical", {"attributes": "Body"}, attributes="Body 3")
    assert modifier(sheet, "Body + Body") == 6


def test_a_character_defends_with_reactive_attributes_or_a_theme():
    assert HERO.defences({}) == {"Physical": 3, "Mental": 0, "Social": 0}
    assert vex().defences({}) == {"Sly Rogue": 9}


@pytest.mark.parametrize(("die", "checks"), [(7, [0, 5]), (1, [2, 0])])
def test_the_two_published_rolls_give_their_checks(die, checks):
    assert held(contest(5, 1, effect=3).roll(RULES, FRESH, Loaded(die))) == checks


@pytest.mark.parametrize(
    ("total", "effect", "checks"),
    [(7, 1, 1), (9, 1, 1), (10, 1, 2), (30, 1, 3), (6, 1, 1), (3, 1, 2), (-30, 2, 6), (8, 2, 2)],
)
def test_checks_are_rounded_up_from_a_base_of_at_most_three(total, effect, checks):
    assert RULES.checks_given(total, effect) == checks


def test_checks_hinder_their_holders_rolls_and_leave_their_defence():
    state = contest(5, 1, checks=(2, 0))
    assert [state.check(RULES, side, PlayState()).modifier for side in (0, 1)] == [2, -4]


def test_sides_alternate():
    state = contest(0, 0).roll(RULES, FRESH, Loaded(7)).roll(RULES, FRESH, Loaded(12))
    assert (held(state), state.turn) == ([2, 1], 0)


@pytest.mark.parametrize(("checks", "loser"), [(4, None), (5, 1)])
def test_a_side_loses_once_even_a_twelve_cannot_reach_seven(checks, loser):
    assert contest(0, 0, checks=(0, checks)).roll(RULES, FRESH, Loaded(7)).loser == loser


def test_a_hopeless_side_loses_only_after_taking_a_check():
    state = contest(6, 0, checks=(1, 0)).roll(RULES, FRESH, Loaded(1))
    assert (held(state), state.loser) == ([2, 0], None)
    assert state.roll(RULES, FRESH, Loaded(12)).loser == 1


def test_a_side_may_concede_or_change_its_approach():
    state = contest(0, 0, checks=(2, 0)).approaching(0, Approach(label="Spy", modifier=9))
    assert state.check(RULES, 0, PlayState()).modifier == 7
    assert state.concede(0).loser == 0


@pytest.mark.parametrize(
    ("checks", "severe"), [(2, {}), (3, {"Physical": 1}), (8, {"Physical": 2})]
)
def test_each_full_three_checks_leave_a_severe_one_in_the_sphere(checks, severe):
    approach = HERO.approach(notation.read("STR + Axe", HERO.traits()), Situation())
    side = Side(approach=approach, checks=checks)
    assert RULES.play_state_after(side, PlayState()).severe_checks == severe


def test_a_severe_check_hinders_only_its_sphere():
    hurt = PlayState().with_severe_checks("Physical", 2)
    assert modifier(HERO, "STR + DEX", play_state=hurt) == 4
    assert modifier(HERO, "INT + PER", play_state=hurt) == 0


@pytest.mark.parametrize("sphere", ["All", "Social"])
@pytest.mark.parametrize("sheet", [vex(), build("classical", {"attributes": "Body"})])
def test_with_no_spheres_a_severe_check_hinders_every_roll(sheet, sphere):
    assert modifier(sheet, "0", play_state=PlayState().with_severe_checks(sphere, 1)) == -1


def test_severe_checks_outlast_a_rest_until_the_gm_clears_them():
    hurt = PlayState().with_severe_checks("All", 1).rested()
    assert hurt.severe_checks == {"All": 1}
    assert hurt.with_severe_checks("All", 0) == PlayState()


def test_the_rules_word_an_exchange_and_the_end():
    state = contest(0, 0, checks=(0, 5)).roll(RULES, FRESH, Loaded(10))
    assert (RULES.outcome(state.latest[0]), RULES.hurt(state.latest[0])) == ("Full success", 1)
    assert RULES.why_lost(state) == "cannot reach 7 any more"
    assert RULES.why_lost(contest(0, 0).concede(0)) == "concedes"


def test_an_approach_brings_no_dice_of_its_own():
    with refused("its own d12"):
        HERO.approach(notation.read("STR + d6", HERO.traits()), Situation())


def test_a_sphere_that_the_game_lacks_is_a_problem():
    assert HERO.play_problems(PlayState(severe_checks={"Social": 1, "All": 2})) == []
    (problem,) = HERO.play_problems(PlayState(severe_checks={"Astral": 1}))
    assert "“Astral” is no sphere here. Use Physical, Mental, Social or All." in problem
    assert build("sma").play_problems(PlayState(severe_checks={"Social": 1})) != []
