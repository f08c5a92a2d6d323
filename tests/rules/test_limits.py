"""Play that runs into the limit of a stored shape works, or is refused in our words."""

from contextlib import suppress
from random import Random

import pytest

from rules.core.library import EMPTY_LIBRARY
from rules.core.merge import Conflict, merge
from rules.core.play_state import PlayState
from rules.core.refusal import Refusal
from rules.core.settings import Step
from rules.mechanics.themes import Themed
from rules.registry import RULESETS, builder, display
from tests.rules.sheets import Stored, build, edit, refused, vex


def hundred(line):
    return "\n".join(line.format(chr(0x4E00 + n)) for n in range(100))


@pytest.mark.parametrize(
    ("rules", "overrides", "step", "saying"),
    [
        ("themes", {"rating": 40}, Step(), "Theme rating to 41, and the most is 40"),
        ("themes", {"slots": 40}, Step(), "Number of Themes to 41, and the most is 40"),
        ("themes", {"extra_slots": 60}, Step(0, slots=1), "Extra slots to 61"),
        ("themes", {"raises": 999}, Step(small=True), "Raises to 1,000"),
        ("classical", {"extra_points": 99_999}, Step(0, points=1), "Extra points to 100,000"),
        ("sma", {"extra_slots": 50}, Step(0, slots=20), "Extra slots to 70"),
    ],
)
def test_a_step_past_a_settings_limit_is_refused(rules, overrides, step, saying):
    with refused(saying):
        build(rules, overrides).advance(step)


@pytest.mark.parametrize(
    ("rules", "line", "name"),
    [("themes", "{}", "Spy"), ("themes", "Spy", "Spy"), ("theme-points", "{} 1", "Spy")],
)
def test_a_101st_theme_is_refused(rules, line, name):
    with refused("at most 100 Themes"):
        build(rules, npc=True, themes=hundred(line)).reveal(name, 1)


def test_a_101st_ruling_is_refused():
    sheet = vex()
    for what in hundred("{}").splitlines():
        sheet = sheet.covering("Sly Rogue", what)
    with refused("at most 100 rulings"):
        sheet.covering("Sly Rogue", "locks")


def test_a_101st_library_entry_is_refused_but_a_namesake_is_replaced():
    library = EMPTY_LIBRARY.adding("abilities", {f"Spell {n}": 1 for n in range(100)})
    assert library.adding("abilities", {"spell 0": 2}).abilities["spell 0"] == 2
    with refused("holds 100 abilities, and that would make 101"):
        library.adding("abilities", {"Hop": 1})


@pytest.mark.parametrize("rules", ["themes", "theme-points"])
@pytest.mark.parametrize("rating", [-5000, 5000])
def test_an_npcs_theme_has_a_rating_that_can_be_stored(rules, rating):
    with refused(r"from \+1 to \+999"):
        build(rules, npc=True).reveal("Spy", rating)


def test_severe_checks_stop_at_999():
    with refused("0 to 999"):
        PlayState().with_severe_checks("All", 1000)


def test_suggest_keeps_a_huge_npcs_skills_within_999():
    sheet = build("sma", npc=True, attributes="INT 999", level="100")
    assert set(builder(sheet).suggest().skills.values()) == {999}


def test_suggest_adds_nothing_to_100_themes():
    sheet = build("theme-points", {"pool": 500}, themes=hundred("{} 1"))
    assert builder(sheet).suggest().themes == sheet.themes


def test_two_edits_that_overfill_a_list_together_conflict():
    base = build("classical", npc=True)
    with pytest.raises(Conflict, match="abilities"):
        merge(base, edit(base, abilities=hundred("{} 1")), edit(base, abilities="Axe 1"))


def test_the_largest_npc_can_lose_all_its_hp():
    sheet = build("sma", npc=True, attributes="END 999, SIZ 999", level="100")
    sheet = edit(sheet, feats=hundred("{} 1: HP +999"), equipment=hundred("{}: HP +999"))
    down = PlayState().at(sheet.pool("HP", PlayState()), 0)
    assert sheet.pool("HP", down).health == "unconscious"


NUMBERS = ("", "0", "1", "12", "20", "40", "60", "100", "999", "9999", "99999", "on", "Super-Hero")
ANSWERS = (
    *("", "?", "100", "Spy +999", "Spy 999", "Spy -999", "? 999", "INT 999, END 999", "INT -999"),
    *map(hundred, ("{}", "{} 1", "{} 999", "Spy", "?", "? 1", "{} 1: HP +999")),
)


def after_any_move(sheet, earlier, random):
    building = builder(sheet)
    pick = random.choice
    key = pick(list(type(sheet.settings).model_fields))
    step = Step(pick((0, 1, 99)), pick((0, 999)), pick((0, 1, 20)), pick((False, True)))
    moves = [
        *[lambda: pick(building.questions()).answer(pick(ANSWERS))] * 3,
        lambda: pick((sheet.under, sheet.refit))(sheet.settings.change(key, pick(NUMBERS))),
        lambda: sheet.advance(step),
        lambda: merge(pick(earlier), pick(earlier), sheet),
        building.suggest,
        sheet.filled,
    ]
    if dials := building.dials():
        moves.append(lambda: building.set_dial(pick(dials), pick((-1000, 1, 6, 1000))))
    if isinstance(sheet, Themed):
        moves.append(lambda: sheet.reveal(pick(("Spy", "Cook")), pick((None, 1, 99, 1000))))
        moves.append(lambda: sheet.covering("Spy", pick(("locks", "lies"))))
    return pick(moves)()


@pytest.mark.parametrize("npc", [False, True])
@pytest.mark.parametrize("rules", RULESETS)
def test_no_sequence_of_answers_settings_and_steps_makes_a_wrong_shape(rules, npc):
    for seed in range(8):
        random = Random(seed)
        sheets = [build(rules, npc=npc)]
        for _ in range(40):
            with suppress(Refusal):
                sheets.append(after_any_move(sheets[-1], sheets, random))
        assert len(sheets) > 10
        assert display(sheets[-1]).facts()
        assert Stored.parse(Stored(sheet=sheets[-1]).as_json()).sheet == sheets[-1]
