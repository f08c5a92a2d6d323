import pytest

from rules.core.feats import Feat
from rules.parsing.feats import read_abilities, read_equipment, read_feats
from rules.parsing.lists import read_ratings
from tests.rules.sheets import NO_LIBRARY, build, edit, question, ratings, refused, tulkoth, vex

TOUGH = Feat(cost=2, bonuses={"HP": 4})


@pytest.mark.parametrize(
    "text",
    ["STR +3", "str=3", "Strength: 3", "3 STR", "+3 str", "STR3", "STR+3", "STR (3)", "• STR 3"],
)
def test_an_entry_is_a_name_and_a_number_in_any_usual_form(text):
    assert tulkoth(attributes=text).attributes == {"STR": 3}


@pytest.mark.parametrize(
    "text", ["WIL −2", "WILL -2", "wil–2", "Willpower: -2", "WIL=-2", "-2 WIL", "WIL\t-2"]
)
def test_any_minus_sign_and_any_spelling_of_willpower_will_do(text):
    assert tulkoth(attributes=text).attributes == {"WIL": -2}


@pytest.mark.parametrize("separator", ["\n", "\r\n", "\n\n", ";", ", ", ",\n", "，"])
def test_entries_are_split_by_new_lines_semicolons_or_commas(separator):
    assert read_ratings(f"Brawn 1{separator}Lore 2{separator}") == {"Brawn": 1, "Lore": 2}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Craft (wood, bone; horn) 2", {"Craft (wood, bone; horn)": 2}),
        ("Two-handed sword 2", {"Two-handed sword": 2}),
        ("Lore: dragons 2", {"Lore: dragons": 2}),
        ('"Area 51 lore" 2', {"Area 51 lore": 2}),
        ("剣術 2", {"剣術": 2}),
        ("Skills:\n1. Brawn 1\n- Lore 2", {"Brawn": 1, "Lore": 2}),
        (" \n", {}),
    ],
)
def test_names_keep_their_brackets_and_punctuation(text, expected):
    assert read_ratings(text) == expected


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("Swordplay - 3", "Swordplay - 3.*plus or minus"),
        ("Swordplay-3", "plus or minus"),
        ("Swordplay: - 3", "plus or minus"),
        ("Brawn 1 Unarmed 1", "Brawn 1 Unarmed 1.*more than one number"),
        ("Brawn=1 Unarmed=1", "more than one number"),
        ("Brawn: 1 Unarmed: 1", "more than one number"),
        ("Brawn (1) Unarmed (1)", "more than one number"),
        ("1 Brawn 1 Unarmed", "more than one number"),
        ("Zoë 1, zoe 2", "twice"),
        ("Brawn 1, Unarmed", "Unarmed.*no number"),
        ("Brawn:\nUnarmed 1", "Brawn.*no number"),
        ("Brawn 1,5", "no name"),
        ("Brawn 1.5", "whole number"),
        ("Craft (wood 2, Brawn 1", "bracket"),
        ("Brawn 1000", "999"),
    ],
)
def test_what_reads_two_ways_or_not_at_all_is_named(text, saying):
    with refused(saying):
        read_ratings(text)


@pytest.mark.parametrize(
    ("text", "saying"),
    [("STR 1, Strength 2", "twice"), ("S 1", "SIZ.*STR"), ("Strenght 1", "Did you mean STR")],
)
def test_a_doubtful_attribute_is_asked_about(text, saying):
    with refused(saying):
        tulkoth(attributes=text)


def test_a_list_holds_100_entries_of_100_characters():
    lines = [f'"{n:x>100}" 1' for n in range(101)]
    assert len(read_ratings("\n".join(lines[:100]))) == 100
    with refused("at most 100 entries"):
        read_ratings("\n".join(lines))
    with refused("limit is 100"):
        read_ratings("x" * 101 + " 1")


@pytest.mark.parametrize(("key", "limit"), [("name", 60), ("description", 1000)])
def test_names_and_descriptions_have_their_limits(key, limit):
    assert getattr(vex(**{key: "x" * limit}), key) == "x" * limit
    with refused(f"limit is {limit:,}"):
        vex(**{key: "x" * (limit + 1)})


@pytest.mark.parametrize(
    ("text", "named", "hidden"),
    [
        ("Sly Rogue; ?; ?", ["Sly Rogue"], 2),
        ("Sly Rogue, ?, ?", ["Sly Rogue"], 2),
        ("Sly Rogue,\nSpy,", ["Sly Rogue", "Spy"], 0),
        ("?, Sly Rogue, ???", ["Sly Rogue"], 2),
        ("Drunken, washed-up wizard\n?", ["Drunken, washed-up wizard"], 1),
        ("Agent 47; Catch-22 survivor; Who, me?", ["Agent 47", "Catch-22 survivor", "Who, me?"], 0),
        ("Sly Rogue +3; ? 3; ?3", ["Sly Rogue"], 2),
    ],
)
def test_a_comma_splits_themes_only_beside_a_question_mark(text, named, hidden):
    sheet = vex(themes=text)
    assert (list(sheet.themes), len(sheet.undetermined)) == (named, hidden)


@pytest.mark.parametrize("text", ["Sly Rogue +5", "? 5"])
def test_a_fixed_slot_refuses_another_rating(text):
    with refused(r"start at \+3"):
        vex(themes=text)


@pytest.mark.parametrize(
    ("text", "named", "hidden"),
    [
        ("Drunken, washed-up wizard 2, Spy 1", {"Drunken, washed-up wizard": 2, "Spy": 1}, ()),
        ("Agent 47 +3, ? 2, ?1", {"Agent 47": 3}, (2, 1)),
        ("Veteran of 100 battles 2", {"Veteran of 100 battles": 2}, ()),
        ('"Master of 5 rings" 2', {"Master of 5 rings": 2}, ()),
    ],
)
def test_with_theme_points_a_comma_also_splits_after_a_rating(text, named, hidden):
    sheet = build("theme-points", themes=text)
    assert (ratings(sheet), sheet.undetermined) == (named, hidden)


@pytest.mark.parametrize(
    ("text", "saying"),
    [("Spy 3, ?", "no rating"), ("Spy", "no rating"), ("Spy 3 Cook 2", "more than one number")],
)
def test_each_bought_theme_needs_one_rating(text, saying):
    with refused(saying):
        build("theme-points", themes=text)


@pytest.mark.parametrize(
    "text", ["Tough 2: HP +4", "Tough (2): +4 hp", "Tough 2 points: hit points 4", "Tough: 2: HP+4"]
)
def test_a_bonus_follows_a_colon(text):
    assert read_feats(text, {}) == {"Tough": TOUGH}


def test_a_comma_before_another_bonus_continues_the_entry():
    assert read_equipment("Chain mail: Armor +2, Initiative −1, 50 ft rope") == {
        "Chain mail": {"Armour": 2, "Initiative": -1},
        "50 ft rope": {},
    }


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("Tough 2: Luck +4", "not a bonus"),
        ("Tough 2: HP +4, HP +1", "twice"),
        ("Tough: HP +4", "no cost"),
        ("Tough -2", "less than 0"),
    ],
)
def test_a_doubtful_feat_is_asked_about(text, saying):
    with refused(saying):
        read_feats(text, {})


def test_the_library_supplies_what_is_left_out():
    assert read_feats("tough", {"Tough": TOUGH}) == {"Tough": TOUGH}
    assert read_abilities("spark, Blink 4 MP", {"Spark": 1}) == {"Spark": 1, "Blink": 4}


def test_saving_a_form_keeps_a_feat_that_the_library_has_since_redefined():
    library = NO_LIBRARY.adding("feats", {"Tough": TOUGH}).adding("abilities", {"SPARK": 1})
    sheet = tulkoth(feats="Tough 2", abilities="Spark 1")
    assert edit(sheet, library, feats="Tough 2", abilities="Spark 1") == sheet


def test_a_feat_and_its_cost_are_not_mistaken_for_its_numbered_sequel():
    library = NO_LIBRARY.adding("feats", {"Focus": Feat(cost=2), "Focus 2": Feat(cost=3)})
    feats = question(tulkoth(), "feats", library)
    picked = [feats.answer(text) for text in feats.picks().values()]
    assert [list(sheet.feats) for sheet in picked] == [["Focus"], ["Focus 2"]]
    assert edit(picked[0], library, feats=question(picked[0], "feats", library).text) == picked[0]
