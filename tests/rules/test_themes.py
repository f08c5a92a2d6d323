import pytest

from rules.mechanics.theme_display import theme_block
from rules.registry import builder
from tests.rules.sheets import (
    TIERS,
    budget,
    build,
    edit,
    only_problem,
    ratings,
    refused,
    theme_rows,
    vex,
)

BOOK_THEMES = [
    "Wolfish Barbarian",
    "Street fighter",
    "Hardened mercenary who has seen it all",
    "Decadent noble",
    "Student of Occult Philosophy",
    "Resentful Servant of the Dark Gods",
    "Dashing Captain of the Guard",
    "Last of the Old Ones",
    "Relentless hunter of evil",
    "Grew up a street urchin",
    "Clean-limbed fighting man of Virginia",
    "Spent time as a wizard’s apprentice",
    "Doomed prince of an ancient empire",
]


def bought(themes, overrides=None):
    return build("theme-points", overrides, themes=themes)


@pytest.mark.parametrize(("number", "tier"), list(enumerate(TIERS, start=1)))
def test_each_tier_has_as_many_themes_as_their_rating(number, tier):
    sheet = build("themes", {"tier": tier}).filled()
    assert theme_rows(sheet) == [("Undetermined", f"+{number}")] * number


@pytest.mark.parametrize(("tier", "points"), list(zip(TIERS, (1, 6, 18, 40, 75), strict=True)))
def test_each_tier_has_its_theme_points(tier, points):
    assert budget(bought("", {"tier": tier}), "Theme points").total == points


def test_the_gm_may_set_the_number_of_themes_and_their_rating():
    sheet = vex({"slots": 2, "rating": 5}, themes="Sly Rogue").filled()
    assert theme_rows(sheet) == [("Sly Rogue", "+5"), ("Undetermined", "+5")]


def test_more_themes_than_slots_are_named():
    assert "4 listed for 3 slots" in only_problem(vex(themes="A; B; C; ?"))


def test_a_heros_theme_taken_three_times_is_plus_five_and_draws_a_hint():
    sheet = vex(themes="Sly Rogue; sly rogue; SLY ROGUE")
    assert (ratings(sheet), sheet.problems()) == ({"Sly Rogue": 5}, [])
    assert "care" in builder(sheet).hints()[0]


def test_repeats_may_pass_the_rating_limit():
    sheet = vex({"tier": "Great Hero"}, themes="Super-badass;" * 4)
    assert (ratings(sheet), sheet.problems()) == ({"Super-badass": 7}, [])


def test_the_gm_may_forbid_repeats():
    assert "twice" in only_problem(vex({"repeats": False}, themes="Sly Rogue; Sly Rogue; ?"))
    with refused("twice"):
        vex({"repeats": False}).reveal("Sly Rogue")


@pytest.mark.parametrize("theme", BOOK_THEMES)
def test_the_books_themes_are_read_whole_and_draw_no_hint(theme):
    sheet = vex(themes=f"{theme}; ?; ?")
    assert (list(sheet.themes), builder(sheet).hints()) == ([theme], [])


@pytest.mark.parametrize("theme", ["Rogue", "Spy and cook", "Spy & cook", "very " * 11 + "old"])
def test_a_poor_theme_draws_a_hint_and_is_still_legal(theme):
    sheet = vex(themes=f"{theme}; ?; ?")
    assert (len(builder(sheet).hints()), sheet.problems()) == (1, [])


def test_one_line_is_enough_only_when_every_slot_is_named_or_a_question_mark():
    assert builder(vex()).is_complete()
    assert not builder(vex(themes="Sly Rogue")).is_complete()
    assert not builder(vex(themes="")).is_complete()


def test_the_gm_may_limit_how_many_themes_start_undetermined():
    assert vex({"most_undetermined": 2}).starting_problems() == []
    assert "At most 1 Theme" in vex({"most_undetermined": 1}).starting_problems()[0]


@pytest.mark.parametrize("rules", ["themes", "theme-points"])
@pytest.mark.parametrize(("most", "hidden"), [(None, 1), (0, 0)])
def test_suggest_leaves_one_theme_undetermined_if_it_may(rules, most, hidden):
    sheet = builder(build(rules, {"most_undetermined": most})).suggest()
    assert (list(ratings(sheet).values()), len(sheet.undetermined)) == ([3] * (3 - hidden), hidden)


def test_a_reveal_fills_one_slot_at_the_tiers_rating():
    assert theme_rows(vex().reveal("Drunken, washed-up wizard")) == [
        ("Sly Rogue", "+3"),
        ("Drunken, washed-up wizard", "+3"),
        ("Undetermined", "+3"),
    ]


def test_revealing_a_theme_already_held_takes_it_again():
    assert theme_rows(vex().reveal("sly rogue")) == [("Sly Rogue", "+4"), ("Undetermined", "+3")]


def test_a_reveal_needs_a_slot_a_real_name_and_the_slots_own_rating():
    with refused("no undetermined Theme"):
        vex().reveal("A").reveal("B").reveal("C")
    with refused("cannot be called"):
        vex().reveal("?")
    with refused(r"would be \+3"):
        vex().reveal("Old soldier", 5)


def test_a_ruling_is_listed_under_its_theme_once():
    sheet = vex().covering("sly", " card  tricks ")
    assert theme_block(sheet).rows[0].notes == ("covers card tricks",)
    with refused("already covers"):
        sheet.covering("Sly Rogue", "Card Tricks")


def test_rewording_a_theme_keeps_its_rulings():
    sheet = edit(vex().covering("Sly Rogue", "locks"), themes="Cunning Rogue; ?; ?")
    assert sheet.themes["Cunning Rogue"].covers == ("locks",)


def test_the_books_three_bought_themes_cost_ten():
    sheet = bought("Ex-Gladiator 3, Cunning Merchant 2, Rising Politician 1")
    assert ratings(sheet) == {"Ex-Gladiator": 3, "Cunning Merchant": 2, "Rising Politician": 1}
    assert budget(sheet, "Theme points") == ("Theme points", 10, 18)


def test_theme_points_follow_straight_numbers():
    assert budget(bought("Spy 4", {"straight_numbers": True}), "Theme points").spent == 4


def test_bought_themes_have_no_repeats_and_run_from_one_to_the_limit():
    with refused("twice"):
        bought("Spy 1, spy 2")
    with refused(r"\+1 or more"):
        bought("Spy 0")
    assert "+1 to +6" in only_problem(bought("Spy 7", {"tier": "Great Hero"}))
    assert "+1 to +6" in only_problem(bought("? 7", {"tier": "Great Hero"}))


def test_one_line_is_enough_only_when_every_theme_point_is_spent():
    assert builder(bought("Spy 3, ? 3, ? 3")).is_complete()
    assert not builder(bought("Spy 3, ? 3")).is_complete()


def test_an_undetermined_theme_is_bought_at_a_rating_and_revealed_at_it():
    sheet = bought("Spy 3, ? 2")
    revealed = sheet.reveal("Old soldier")
    assert (ratings(revealed), revealed.undetermined) == ({"Spy": 3, "Old soldier": 2}, ())
    assert budget(sheet, "Theme points").spent == budget(revealed, "Theme points").spent == 9


def test_a_reveal_asks_which_of_two_ratings_is_meant():
    sheet = bought("? 2, ? 3")
    with refused(r"\+2 and \+3"):
        sheet.reveal("Spy")
    assert sheet.reveal("Spy", 3).undetermined == (2,)


def test_a_reveal_may_buy_a_new_theme_from_unspent_points():
    sheet = bought("Spy 5")
    assert sheet.reveal("Old soldier", 2).unspent() == []
    with refused("costs 6.*3 points"):
        sheet.reveal("Old soldier", 3)
    with refused("already has Spy"):
        sheet.reveal("spy", 1)


@pytest.mark.parametrize("rating", [0, -2])
def test_a_reveal_cannot_earn_points_with_a_low_rating(rating):
    with refused(r"\+1"):
        bought("Spy 5").reveal("Coward", rating)


def test_an_npc_has_any_themes_at_any_rating():
    sheet = build("themes", npc=True, themes="Dragon +9; Miser; Old; Vain")
    assert (sheet.rating("Dragon"), sheet.rating("Miser"), sheet.problems()) == (9, 3, [])
