import pytest

from rules.core.settings import Step
from rules.core.view import BlockKind, differences
from rules.registry import builder, display, ruleset_of
from tests.rules.sheets import (
    TIERS,
    budget,
    build,
    dial,
    edit,
    ratings,
    refused,
    theme_rows,
    tulkoth,
    vex,
)

MILESTONE, SMALL_STEP = Step(), Step(small=True)


def gain(rules, step, **overrides):
    sheet = build(rules, overrides)
    return sheet.advance(step).budgets()[0].total - sheet.budgets()[0].total


@pytest.mark.parametrize(
    ("tier", "points", "theme_points"),
    [(TIERS[0], 20, 5), (TIERS[1], 42, 12), (TIERS[2], 48, 22), (TIERS[3], 90, 35)],
)
def test_a_milestone_gives_the_difference_between_two_pools(tier, points, theme_points):
    assert gain("classical", MILESTONE, tier=tier) == points
    assert gain("theme-points", MILESTONE, tier=tier) == theme_points


@pytest.mark.parametrize(
    ("tier", "points", "theme_points"),
    [(TIERS[0], 5, 2), (TIERS[1], 11, 3), (TIERS[2], 12, 6), (TIERS[3], 23, 9)],
)
def test_a_small_step_gives_a_quarter_of_that_rounded_up(tier, points, theme_points):
    assert gain("classical", SMALL_STEP, tier=tier) == points
    assert gain("theme-points", SMALL_STEP, tier=tier) == theme_points
    assert display(build("classical", {"tier": tier}).advance(SMALL_STEP)).rank() == tier


def test_the_gm_may_give_a_number_of_points():
    assert gain("classical", Step(levels=0, points=7)) == 7


def test_vex_becomes_a_great_hero_with_one_more_undetermined_theme():
    sheet = vex().reveal("Old soldier").advance(MILESTONE)
    assert display(sheet).rank() == "Great Hero"
    assert ratings(sheet) == {"Sly Rogue": 4, "Old soldier": 4}
    assert theme_rows(sheet)[2:] == [("Undetermined", "+4")] * 2


def test_a_milestone_raises_custom_slots_and_ratings_too():
    sheet = vex({"slots": 1, "rating": 5}, themes="Sly Rogue").advance(MILESTONE)
    assert theme_rows(sheet) == [("Sly Rogue", "+6"), ("Undetermined", "+6")]


def test_the_gm_may_give_undetermined_slots_alone():
    sheet = vex().advance(Step(levels=0, slots=2))
    assert theme_rows(sheet) == [("Sly Rogue", "+3")] + [("Undetermined", "+3")] * 4


def test_a_small_step_raises_one_theme_of_the_players_choice():
    sheet = vex(themes="Spy; Cook; ?").advance(SMALL_STEP)
    raised = builder(sheet).set_dial(dial(sheet, "Cook"), 4)
    assert (ratings(raised), raised.problems()) == ({"Spy": 3, "Cook": 4}, [])
    assert builder(raised).set_dial(dial(raised, "Spy"), 4).problems() != []


def test_small_steps_stop_at_the_rating_limit():
    sheet = vex().advance(Step(levels=9, small=True))
    assert builder(sheet).set_dial(dial(sheet, "Sly Rogue"), 6).problems() == []
    with refused(r"\+3 to \+6"):
        builder(sheet).set_dial(dial(sheet, "Sly Rogue"), 7)


@pytest.mark.parametrize("overrides", [{"tier": "Super-Hero"}, {"pool": 50}])
def test_past_super_hero_or_with_a_custom_pool_only_small_steps_remain(overrides):
    sheet = build("classical", overrides)
    assert sheet.advance(MILESTONE) == sheet.advance(SMALL_STEP) != sheet
    assert "small steps" in sheet.advance_notes(MILESTONE)[0]


@pytest.mark.parametrize("sheet", [vex(), build("classical"), tulkoth(ladder="Champion")])
def test_several_levels_at_once_give_what_they_would_one_by_one(sheet):
    one_by_one = sheet.advance(MILESTONE).advance(MILESTONE).advance(MILESTONE)
    assert display(sheet.advance(Step(levels=3))).facts() == display(one_by_one).facts()


def test_levels_stop_at_100():
    sheet = tulkoth({"level": 99})
    assert sheet.advance(Step(levels=5)).level == 100
    assert "100" in sheet.advance_notes(Step(levels=5))[0]


def test_new_settings_leave_alone_what_milestones_gave():
    sheet = build("classical", attributes="STR 4").advance(MILESTONE)
    refitted = sheet.refit(ruleset_of(sheet).creation_settings({"straight_numbers": True}))
    assert budget(refitted, "Points") == ("Points", 4, 120)


def test_fewer_slots_take_undetermined_themes_and_never_named_ones():
    settings = ruleset_of(vex()).creation_settings({"slots": 1})
    assert theme_rows(vex().refit(settings)) == [("Sly Rogue", "+3")]
    unfit = vex().reveal("Spy").refit(settings)
    assert (len(unfit.themes), len(unfit.problems())) == (2, 1)


def test_a_before_and_after_shows_only_what_changes():
    changes = differences(display(tulkoth()).facts(), display(tulkoth().advance(MILESTONE)).facts())
    assert {change.label: (change.before, change.after) for change in changes} == {
        "": ("Level 1", "Level 2"),
        "Max HP": ("22", "33"),
        "Bloodied below": ("5", "8"),
        "Max MP": ("14", "21"),
        "Skill points left": ("6", "9"),
        "Feat points left": ("6", "9"),
        "Ability slots left": ("2", "3"),
    }


def test_a_difference_says_whether_it_is_prose_or_what_is_left_to_spend():
    after = edit(tulkoth(), species="Draconian", skills="Brawn 1")
    changes = differences(display(tulkoth()).facts(), display(after).facts())
    assert {change.label: change.kind for change in changes} == {
        "Brawn": BlockKind.GAME,
        "Skill points left": BlockKind.UNSPENT,
        "Species": BlockKind.PROSE,
    }
