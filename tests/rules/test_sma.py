import pytest

from rules.core.settings import Step
from rules.registry import builder, display, ruleset_of
from tests.rules.sheets import (
    TULKOTH,
    TULKOTHS_SKILLS,
    Loaded,
    budget,
    build,
    check,
    edit,
    only_problem,
    question,
    refused,
    theme_rows,
    tulkoth,
)

EIGHT = ("AGI", "END", "SIZ", "STR", "CHA", "INT", "PER", "WIL")
ROLL = (3, 1, 0, 0, 0, -1, -1, -2)


def sma(values, rolled=(), **overrides):
    text = ", ".join(f"{name} {value}" for name, value in zip(EIGHT, values, strict=False))
    return build("sma", overrides, rolled=rolled, attributes=text)


def numbers(sheet):
    shown = next(block for block in display(sheet).blocks() if block.title == "Statistics")
    totals = {found.label: found.total for found in sheet.budgets()}
    return {row.label: int(row.value.replace("−", "-")) for row in shown.rows} | totals


def test_tulkoth_has_every_number_of_the_books_example():
    sheet = tulkoth(skills=TULKOTHS_SKILLS)
    assert (sheet.problems(), budget(sheet, "Skill points").left) == ([], 0)
    assert numbers(sheet) == {
        "Max HP": 22,
        "Bloodied below": 5,
        "Max MP": 14,
        "Initiative": 0,
        "Guard": 14,
        "Armour": 14,
        "Toughness": 13,
        "Resolve": 7,
        "Skill cap": 3,
        "Skill points": 6,
        "Feat points": 6,
        "Ability slots": 2,
    }


@pytest.mark.parametrize(
    ("level", "grown"), [(2, [33, 8, 21, 9, 9, 3]), (5, [66, 16, 42, 18, 18, 6])]
)
def test_tulkoth_grows_by_the_formulas_whether_he_climbs_or_starts_there(level, grown):
    labels = ("Max HP", "Bloodied below", "Max MP", "Skill points", "Feat points", "Ability slots")
    for sheet in (tulkoth().advance(Step(levels=level - 1)), tulkoth({"level": level})):
        assert [numbers(sheet)[label] for label in labels] == grown


@pytest.mark.parametrize(("level", "points"), [(4, 0), (5, 1), (9, 1), (10, 2)])
def test_every_fifth_level_gives_an_attribute_point(level, points):
    unspent = {found.label: found.left for found in tulkoth({"level": level}).unspent()}
    assert unspent.get("Attribute points", 0) == points


def test_a_raised_attribute_counts_for_past_levels():
    sheet = tulkoth({"level": 5}, attributes=TULKOTH.replace("END 1", "END 2"))
    assert (sheet.max_hp(), sheet.max_mp(), sheet.problems()) == (72, 48, [])


def test_only_a_fifth_levels_point_reaches_plus_four():
    assert "STR is +4" in only_problem(sma([0, 0, 0, 4], level=4))
    assert sma([1, 0, 0, 4], level=5).problems() == []
    assert "fifth level" in only_problem(sma([0, 0, 0, 4], level=5))
    assert "fifth level" in only_problem(sma([4, 4, -3], level=5))
    assert "AGI is +5" in only_problem(sma([5, 1], level=10))


@pytest.mark.parametrize("values", [[3], [3, 2]])
def test_attributes_sum_to_exactly_four(values):
    assert f"sum to {sum(values)}" in only_problem(sma(values))


def test_no_attribute_starts_below_minus_three():
    assert "AGI is −4" in only_problem(sma([-4, 3, 3, 2]))


def test_the_gm_may_allow_only_two_attributes_at_plus_three():
    assert sma([3, 3, 3, -3, -2]).problems() == []
    assert sma([3, 3, 2, -3, -1], two_at_three=True).problems() == []
    assert "At most two" in only_problem(sma([3, 3, 3, -3, -2], two_at_three=True))


def test_the_gm_may_cap_the_positive_attributes_at_eight():
    assert tulkoth({"positives_to_eight": True}).problems() == []
    assert "sum to 9" in only_problem(sma([3, 3, 3, -3, -2], positives_to_eight=True))


def test_both_restrictions_bind_creation_and_not_later_points():
    both = {"level": 5, "two_at_three": True, "positives_to_eight": True}
    assert sma([3, 3, 3, -3, -1], **both).problems() == []
    assert len(sma([3, 3, 3, -3, -2], **both).problems()) == 2


def test_rolled_attributes_are_3d3_less_six_eight_times():
    dice = Loaded(1, 1, 1, 3, 3, 3, 1, 2, 1, *[2] * 15)
    roll = builder(build("sma", {"rolled_attributes": True})).creation_roll(dice)
    assert (sorted(roll), dice.faces) == ([-3, -2, 0, 0, 0, 0, 0, 3], [])
    assert builder(build("sma")).creation_roll(Loaded()) == ()


def test_a_roll_is_assigned_freely_with_four_more_points():
    assert sma([-2, -1, -1, 0, 0, 2, 3, 3], ROLL).problems() == []
    assert "5 spent of 4" in only_problem(sma([-2, -1, -1, 0, 1, 2, 3, 3], ROLL))
    assert "Give each" in only_problem(sma([-3, -1, -1, 0, 1, 2, 3, 3], ROLL))
    assert "WIL is +4" in only_problem(sma([-2, -1, -1, 0, 0, 1, 3, 4], ROLL))


def test_a_rolled_set_sums_to_whatever_results():
    assert sma([-3] * 7 + [1], (-3,) * 8).problems() == []


def test_the_checklist_gains_apply_after_the_first_level():
    assert numbers(tulkoth({"checklist_gains": True})) == numbers(tulkoth())
    sheet = tulkoth({"checklist_gains": True, "level": 3})
    assert (sheet.max_hp(), sheet.max_mp(), sheet.skill_points()) == (44, 14 + 10, 6 + 10)


def test_a_checklist_gain_is_at_least_one():
    assert sma([3, -3, 3, 3, 1, 0, 0, -3], checklist_gains=True, level=3).max_mp() == 4 + 2


def test_a_skills_total_is_capped_at_three_or_three_plus_int():
    assert "cap of +3" in only_problem(tulkoth(skills="Brawn 4"))
    assert build("sma", attributes="INT 2, STR 2", skills="Lore 5").problems() == []


@pytest.mark.parametrize(
    ("answers", "saying"),
    [
        ({"skills": "A 3, B 3, C 1"}, "Skill points: 7 spent of 6"),
        ({"skills": "A -1"}, "from +1"),
        ({"feats": "A 3, B 4"}, "Feat points: 7 spent of 6"),
        ({"abilities": "A 1, B 1, C 1"}, "Ability slots: 3 spent of 2"),
    ],
)
def test_each_budget_is_enforced(answers, saying):
    assert saying in only_problem(tulkoth(**answers))


def test_feats_and_equipment_add_flat_bonuses():
    sheet = tulkoth(
        feats="Tough 2: HP +4, MP +2; Wary 2: Guard +1, Initiative +2, Resolve -1",
        equipment="Chain mail: Armour +2; Charm: Toughness +1",
    )
    assert (sheet.max_hp(), sheet.max_mp(), sheet.initiative_rank()) == (26, 16, 2)
    assert sheet.defences({}) == {"Guard": 15, "Armour": 17, "Toughness": 14, "Resolve": 6}


def test_species_background_and_appearance_have_no_effect():
    sheet = tulkoth(species="Draconian", background="Nomad", appearance="Pink scales")
    assert (sheet.species, numbers(sheet)) == ("Draconian", numbers(tulkoth()))


def test_a_check_is_a_d20_with_two_attributes_and_a_skill_that_meets_or_beats():
    attack = check(tulkoth(skills="Brawn 1"), "STR + SIZ + Brawn", against=14)
    assert [attack.roll(Loaded(die)).succeeded for die in (7, 8, 20)] == [False, True, True]


def test_the_gm_chooses_the_dice():
    assert check(tulkoth(), "STR", overrides={"dice": "2d10+1"}).roll(Loaded(10, 4)).total == 18


@pytest.mark.parametrize("text", ["STR + SIZ + AGI", "Brawn + Unarmed"])
def test_a_third_attribute_or_a_second_skill_is_refused(text):
    with refused("at most"):
        check(tulkoth(skills=TULKOTHS_SKILLS), text)


def test_there_are_no_themes_unless_the_gm_gives_slots():
    assert "themes" not in [asked.key for asked in builder(tulkoth()).questions()]
    with refused("no undetermined Theme"):
        tulkoth().reveal("Dragon blood")
    assert theme_rows(tulkoth().advance(Step(levels=0, slots=1))) == [("Undetermined", "+1")]


def test_a_revealed_theme_adds_its_rating_once_whatever_the_level():
    sheet = tulkoth({"theme_slots": 1, "theme_rating": 2}).filled().reveal("Dragon blood")
    assert check(sheet.advance(Step()), "STR + Dragon blood").formula.modifier == 5


def test_only_an_npc_is_asked_for_its_level_in_a_section_of_its_own():
    asked = builder(build("sma", npc=True)).questions()
    assert [one.key for one in asked if one.section == "Level"] == ["level"]
    assert "level" not in [one.key for one in builder(tulkoth()).questions()]


def test_an_npcs_level_goes_up_and_down_and_outlasts_new_settings():
    ogre = build("sma", npc=True, attributes="END 5, SIZ 7", level="9")
    assert (ogre.max_hp(), ogre.problems()) == (200, [])
    assert edit(ogre, level="Level 2").max_hp() == 60
    assert ogre.refit(ruleset_of(ogre).creation_settings({})).level == 9


@pytest.mark.parametrize("text", ["0", "101", "-1", "high", "2.5"])
def test_an_npcs_level_runs_from_1_to_100(text):
    with refused("from 1 to 100"):
        question(build("sma", npc=True), "level").answer(text)


def test_another_games_attribute_is_refused_with_the_valid_ones():
    with refused("Use AGI, END, SIZ, STR, CHA, INT, PER or WIL"):
        tulkoth(attributes="CON 2")
