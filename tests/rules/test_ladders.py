import pytest

from rules.core.feats import Feat
from rules.core.library import EMPTY_LIBRARY, Ladder, Rung
from rules.core.settings import Step
from rules.registry import RULESETS, display
from rules.sma import ladders
from tests.rules.sheets import NO_LIBRARY, edit, refused, tulkoth

EXAMPLES = ladders.examples()


def test_four_ladders_are_shipped_and_labelled_as_examples():
    assert [name.endswith("(example)") for name in EXAMPLES] == [True] * 4
    assert ladders.offered(NO_LIBRARY, {"example_ladders": False}) == {}


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_ladder_fills_its_budgets_legally_at_every_level_to_ten(name):
    sheet = tulkoth(ladder=name)
    for level in range(1, 11):
        assert sheet.problems() == []
        assert sum(feat.cost for feat in sheet.feats.values()) == 6 + 3 * (level - 1)
        assert len(sheet.abilities) == level + 1
        assert sheet.always_asks(None, NO_LIBRARY) == []
        assert display(sheet).blocks() == display(tulkoth({"level": level}, ladder=name)).blocks()
        assert sheet.advance_notes(Step()) == []
        sheet = sheet.advance(Step())


def test_what_no_longer_fits_is_skipped_and_reported():
    ladder = {
        "name": "Brute",
        "rungs": {
            2: {"feats": {"Huge": {"cost": 9}, "Loud": {"cost": 1}}, "abilities": {"Hit": 1}}
        },
    }
    library = NO_LIBRARY.adding("ladders", {"Brute": ladder})
    sheet = tulkoth(library=library, ladder="Brute", feats="Night Eyes 1")
    advanced = sheet.advance(Step())
    assert (list(advanced.feats), advanced.abilities) == (["Night Eyes", "Loud"], {"Hit": 1})
    assert "Huge" in sheet.advance_notes(Step())[0]


def test_a_dropped_feat_does_not_come_back_at_the_next_level():
    sheet = edit(tulkoth(ladder="Champion"), feats="").advance(Step())
    assert list(sheet.feats) == list(EXAMPLES["Champion (example)"].rungs[2].feats)


def test_leaving_a_ladder_keeps_its_gains_and_stops_new_ones():
    sheet = tulkoth(ladder="Mender")
    assert edit(sheet, ladder="").advance(Step()).feats == sheet.feats


def test_switching_ladders_swaps_what_they_give():
    assert edit(tulkoth(ladder="Mender"), ladder="trick") == tulkoth(ladder="Trickster")


def test_a_mistyped_ladder_draws_a_suggestion():
    with refused("Did you mean Champion"):
        tulkoth(ladder="Champoin")


def test_a_ladder_in_the_library_must_obey_the_normal_budgets():
    rung = Rung(feats={"Huge": Feat(cost=7)}, abilities={"Hop": 1, "Skip": 1, "Jump": 1})
    library = EMPTY_LIBRARY.adding("ladders", {"Brute": Ladder(name="Brute", rungs={1: rung})})
    assert RULESETS["sma"].library_problems(library) == [
        "Brute at level 1 spends 7 feat points of 6.",
        "Brute at level 1 has 3 abilities for 2 slots.",
    ]
    assert RULESETS["themes"].library_problems(library) == []
