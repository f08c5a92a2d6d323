"""A list reads the same whichever chat, document or spreadsheet it was copied from."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core.feats import Feat
from rules.core.view import Block, Row
from rules.mechanics.themes import Theme
from rules.parsing import pastes
from rules.parsing.feats import read_abilities, read_equipment, read_feats
from rules.parsing.lists import read_names, read_ratings
from rules.registry import builder
from tests.rules.sheets import NO_LIBRARY, build, ratings, refused, tulkoth, vex

TOUGH = Feat(cost=2, bonuses={"HP": 4})
LIBRARY = NO_LIBRARY.adding("feats", {"Night Eyes": Feat(cost=1)})
LIBRARY = LIBRARY.adding("abilities", {"Cleave": 2})
BOOK = "“Ex-Gladiator 3”, “Cunning Merchant 2”, and “Rising Politician 1”"


def paste(shelf, text):
    return pastes.read(shelf, text, LIBRARY)


def two_abilities(style):
    return "\n".join(style.format(*entry) for entry in (("Roar", 2), ("Heal", 3)))


STYLES = [
    *("**{}** {}", "*{}* `{}`", "__{}:__ {}", "> {} {}", "[{}](https://example.com/a_b) {}"),
    *("● {} {}", "◦\t{} {}", "\uf0b7\t{} {}", "🔹 {} {}", "-{} {}", "- [x] {} {}", "a) {} {}"),
    *("1.\t{} {}", "7\t{}\t{}", "{} | {}", "| {} | {} |", "{},{}", "{};{}", '"{}",{}'),
    *("{} → {}", "{}\n{}", "“{}” {}", "{} {}.", "{} [{}]", "```{} {}```"),
]
COSTS = [
    *("- **{}** ({} MP)", "{} MP: {}", "{} - {} MP", "{} – {}", "{} · {} MP", "{}, {} MP"),
    *("{} (cost: {})", "{}: {} mana", "{1} MP {0}", "{} costs {}", "**{}**\nCost: {}"),
]


@pytest.mark.parametrize("style", STYLES)
def test_markup_bullets_and_separators_are_no_part_of_a_name(style):
    assert read_ratings(two_abilities(style)) == {"Roar": 2, "Heal": 3}


@pytest.mark.parametrize("style", STYLES + COSTS)
def test_the_builder_and_the_library_read_a_cost_alike(style):
    assert read_abilities(two_abilities(style), {}) == {"Roar": 2, "Heal": 3}
    assert paste("abilities", two_abilities(style))[:2] == ({"Roar": 2, "Heal": 3}, [])


@pytest.mark.parametrize(
    "name", ["Drain Mana", "Pressure Points", "Bonus spells", "🔥 Fire", "Cost"]
)
def test_a_name_may_hold_a_picture_or_the_words_of_costs_and_headings(name):
    assert paste("abilities", f"{name} 2\nHeal 3")[:2] == ({name: 2, "Heal": 3}, [])


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("Tier 1\nRoar 2\nTier 2\nHeal 3", ["Tier 1", "Tier 2"]),
        ("My spells\nRoar 2\nHeal 3\nTotal: 5 MP", ["My spells", "Total: 5 MP"]),
        ("Winter campaign\n\nRoar,2\nHeal,3", ["Winter campaign"]),
        ("## Act 2\nRoar 2\n**Holy**\nHeal 3", ["Act 2", "Holy"]),
        ("Beasts\n• Roar 2\nHoly:\n• Heal 3", ["Beasts", "Holy"]),
        ("| Spell | Cost (MP) |\n|:--|--:|\n| **Roar** | 2 |\n| Heal | 3 |", []),
        ("Spell name\tMana cost\nTier 1\t\nRoar\t2\nHeal\t3", ["Tier 1"]),
        ("Spell,MP,Power\nRoar,2,1d6\nHeal,3,1d8", ["Power"]),
        ("\tRoar\t2\n\tHeal\t3", []),
        ("Abilities: Roar 2, and Heal 3", []),
    ],
)
def test_titles_and_headings_are_left_out_and_told(text, left_out):
    assert paste("abilities", text)[:2] == ({"Roar": 2, "Heal": 3}, left_out)


@pytest.mark.parametrize(
    "text",
    [
        *("Tough 2, HP +4", "Tough 2 HP +4", "Tough 2 (HP +4)", "Tough (2 points, +4 HP)"),
        *("Tough | 2 | HP +4", "Tough,2,HP +4", "Tough;2;HP +4", "Tough · 2 points, HP +4"),
        *("**Tough** (2 pts) — +4 to HP.", "Tough - 2 - HP: +4"),
    ],
)
def test_a_signed_bonus_needs_no_colon(text):
    assert read_feats(text, {}) == paste("feats", text).entries == {"Tough": TOUGH}


def test_equipment_keeps_its_bonuses_apart_from_its_names():
    assert read_equipment("Chain mail (Armour +2), Shield +1 Guard, Sword +1\n- 50 ft rope") == {
        "Chain mail": {"Armour": 2},
        "Shield": {"Guard": 1},
        "Sword +1": {},
        "50 ft rope": {},
    }


@pytest.mark.parametrize("bonuses", ["MP 4, Guard +1", "4 MP and Guard 1", "MP + 4, + 1 Guard"])
def test_after_a_colon_mp_is_a_bonus_and_no_cost(bonuses):
    expected = {"MP": 4, "Guard": 1}
    assert read_feats(f"Well 2: {bonuses}", {}) == {"Well": Feat(cost=2, bonuses=expected)}
    assert read_equipment(f"Ring: {bonuses}; Wand: 3 MP") == {"Ring": expected, "Wand": {"MP": 3}}


def test_a_feat_may_be_named_after_a_statistic():
    assert list(read_feats("Grim 1, Toughness 2, Extra HP 3", {})) == [
        "Grim",
        "Toughness",
        "Extra HP",
    ]


@pytest.mark.parametrize(
    ("shelf", "text", "saying"),
    [
        ("feats", "Tough HP +4", "“Tough” has no cost"),
        ("feats", "Tough HP: 4", "What has the bonus"),
        ("feats", "Stout 2, HP 4", "What has the bonus"),
        ("feats", "Grim 1\nToughness +2", "What has the bonus"),
        ("feats", "Stout 2, +4 max HP", "What has the bonus"),
        ("feats", "Act 2:\nGrim 1", "heading"),
        ("feats", "Name\tCost\tEffect\nTough\t2\tHP +4", "Head its column Bonus"),
        ("feats", "Trick,Cost,Bonus\nTough,2,HP +4", "column called Name"),
        ("abilities", "Roar\nHeal 3", "“Roar” has no MP cost"),
        ("abilities", "~~Roar 2~~\nHeal 3", "struck out"),
        ("abilities", "**Roar 2\nHeal 3**", "stray"),
        ("abilities", "Roar MP 2", 'Write Roar 2 or "Roar MP" 2'),
        ("feats", "Hidden Costs 2", "part of the name"),
        ("abilities", "Roar 1,5", "no name"),
        ("abilities", "Roar 2-4 MP", "more than"),
        ("abilities", "Heal (3 MP): 10", "more than a name and a cost"),
    ],
)
def test_a_paste_that_reads_two_ways_is_asked_about(shelf, text, saying):
    with refused(saying):
        paste(shelf, text)


@pytest.mark.parametrize(
    ("box", "text", "saying"),
    [
        ("equipment", "Leather Armour +2", "Where does the name end"),
        ("equipment", "Sword, Armour +2", "What has the bonus"),
        ("equipment", "Chain mail (Armour 2)", "What has the bonus"),
        ("equipment", "## Weapons\nSword", "heading"),
        ("feats", "Tier 1\nGrim 1", "heading"),
        ("skills", "- 1 Brawn", "plus or minus"),
        ("skills", "Brawn 1. Culture 1.", "more than one number"),
        ("skills", "“Plan 9”", 'as in "Plan 9" 2'),
        ("attributes", "Strength (AGI): 3", "two attributes"),
    ],
)
def test_an_answer_that_reads_two_ways_is_asked_about(box, text, saying):
    with refused(saying):
        tulkoth(**{box: text})


@pytest.mark.parametrize(
    "text",
    [
        "Brute: 1: Cleave; 2: Night Eyes",
        "Brute Level 1: Cleave, Level 2: Night Eyes",
        "**Brute**\n- **Level 1:** Cleave\n- **Level 2:** Night Eyes",
        "# Our ladders\n## Brute\n### Level 1\n- Cleave\n### Level 2\n- Night Eyes",
        "Brute\n1.\tCleave\n2.\tNight Eyes",
        "Brute,1,Cleave\nBrute,2,Night Eyes",
        "| Ladder | Level | Gains |\n|--|--|--|\n| Brute | 1 | Cleave |\n| | 2 | Night Eyes |",
    ],
)
def test_a_ladder_keeps_its_levels_in_any_style(text):
    rows = [Row("Brute", "to level 2", ("1: Cleave", "2: Night Eyes"))]
    assert paste("ladders", text).blocks("ladders") == [Block("Ladders", rows)]


def test_a_paste_can_be_shown_with_its_numbers():
    shown = paste("feats", "Stout 2, HP +4").blocks("feats")
    assert shown == [Block("Feats", [Row("Stout", "2 points, HP +4")])]


@pytest.mark.parametrize(
    "text",
    [
        "Brawn 1, and Culture 1",
        "Brawn 1 and Culture 1.",
        "-# SKILLS\nBrawn **+1** · Culture **+1**",
        "| Skill | Rating |\n|---|---|\n| Brawn | 1 |\n| Culture | 1 |",
        "“Brawn 1” and “Culture 1”",
    ],
)
def test_skills_are_read_from_a_sentence_a_sheet_or_a_table(text):
    assert read_ratings(text) == {"Brawn": 1, "Culture": 1}


@pytest.mark.parametrize(
    "text",
    [
        "AGI +1 END −1 SIZ  0\nSTR +3",
        "`AGI +1` `END −1` `SIZ  0` `STR +3`",
        "+1 AGI -1 END +3 STR",
        "AGI: 1 / END: -1 / STR: 3",
        "Agility (AGI): 1\nEndurance (END): -1\nStrength (STR): 3",
    ],
)
def test_attributes_are_read_as_the_sheet_and_the_book_print_them(text):
    assert tulkoth(attributes=text).attributes == {"AGI": 1, "END": -1, "STR": 3}


@pytest.mark.parametrize(
    "text", [BOOK, f"{BOOK}.", BOOK.replace("“", "").replace("”", ""), BOOK.replace(", ", "\n", 1)]
)
def test_the_books_bought_themes_are_read_as_printed(text):
    expected = {"Ex-Gladiator": 3, "Cunning Merchant": 2, "Rising Politician": 1}
    assert ratings(build("theme-points", themes=text)) == expected


@pytest.mark.parametrize("text", ["Old Spy,3", "Old Spy | 3"])
def test_a_mark_before_a_themes_rating_is_no_part_of_it(text):
    assert ratings(build("theme-points", themes=text)) == {"Old Spy": 3}


def test_the_books_bought_themes_are_no_names_for_fixed_slots():
    with refused("its rating"):
        vex(themes=BOOK)


@pytest.mark.parametrize(
    "text",
    ["“Sly Rogue”, “Agent 3”; ?", "- **Sly Rogue**\n- “Agent 3”", "Sly Rogue **+3**;“Agent 3”"],
)
def test_fixed_themes_take_curly_quotes_and_markup(text):
    assert list(vex(themes=text).themes) == ["Sly Rogue", "Agent 3"]


def test_a_list_of_names_keeps_its_order_numbers_and_repeats():
    names = read_names("Orc, Bat, Bat, Goblin 2, and “Rat, the Bold”")
    assert names == ["Orc", "Bat", "Bat", "Goblin 2", "Rat, the Bold"]


MARKS = [*'*_`~|\\#“”"·→-,:. ', "**", " and ", "and ", "[a](b)", " - ", " 2", "HP", "Mana", "Spy"]
marked = st.lists(st.sampled_from(MARKS), min_size=1, max_size=5).map("".join).map(str.split)


def reads_back(name):
    lists = {"skills": {name: 1, "Z": 1}, "abilities": {name: 1}, "feats": {name: TOUGH}}
    sheets = [
        build("sma").replace(**lists, equipment={name: {}, "Z": {}}),
        build("themes", npc=True).replace(themes={name: Theme(raised=1), "Z": Theme()}),
        build("themes").replace(themes={name: Theme(), "Z": Theme()}, undetermined=(0,)),
        build("theme-points").replace(themes={name: Theme(raised=2)}),
    ]
    boxes = [(sheet, asked) for sheet in sheets for asked in builder(sheet).questions()]
    return all(asked.answer(asked.text) == sheet for sheet, asked in boxes)


@pytest.mark.parametrize(
    "name",
    [
        "**Flight**",
        "The *real* king",
        "_Spy_",
        "“Red”",
        "A | B",
        "Equipment",
        "Tier",
        "HP",
        "Cost",
        "Restore MP",
        "What it costs",
        "Spy |",
    ],
)
def test_a_stored_name_that_looks_like_markup_survives_its_form(name):
    assert reads_back(name)


@given(marked.filter(bool).map(" ".join))
def test_any_name_made_of_marks_survives_its_form(name):
    assert reads_back(name)


def test_a_list_without_markup_never_loads_the_markdown_library():
    script = (
        "import sys; from rules.parsing import lists, pastes; "
        "lists.read_ratings('Brawn 1, \"*Star*\" 2'); sys.exit('markdown_it' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_a_bar_before_a_fixed_themes_rating_is_no_part_of_it():
    assert list(vex(themes="Old Spy | 3; ?; ?").themes) == ["Old Spy"]
