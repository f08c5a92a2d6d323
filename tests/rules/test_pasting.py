import pytest

from rules.core.feats import Feat
from rules.parsing import pastes
from tests.rules.sheets import NO_LIBRARY, refused

FEATS = {"Tough": Feat(cost=2, bonuses={"HP": 4}), "Night Eyes": Feat(cost=1)}
LIBRARY = NO_LIBRARY.adding("feats", FEATS).adding("abilities", {"Cleave": 2})


def paste(shelf, text):
    return pastes.read(shelf, text, LIBRARY)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\n\n", "\n\t\t\n"])
@pytest.mark.parametrize(
    ("lines", "left_out"),
    [
        (["Tough 2: HP +4", "Night Eyes 1"], []),
        (["Our feats:", "Tough 2: HP +4", "Night Eyes 1"], ["Our feats"]),
        (["Tough\t2\tHP +4", "Night Eyes\t1\t"], []),
        (["Our feats\t\t", "Tough\t2.0\tHP +4", "Night Eyes\t1\t-"], ["Our feats"]),
        (["\ufeffName\tCost\tBonus", "Tough\t2\tHP +4", "Night Eyes\t1"], []),
        (["2027", "Bonus\tFeat\tFP", "HP +4\tTough\t2", "\tNight Eyes\t1"], ["2027"]),
        (["Feat,Cost,Bonus,Notes", 'Tough,2,HP +4,"big,', 'slow"', "Night Eyes,1"], ["Notes"]),
    ],
)
def test_feats_are_pasted_as_a_list_or_a_table_and_what_is_skipped_is_told(
    lines, left_out, newline
):
    assert paste("feats", newline + newline.join(lines) + newline)[:2] == (FEATS, left_out)


@pytest.mark.parametrize("text", ["Spark 1, Blink 4 MP", "Ability\tMP\nSpark\t1\nBlink\t4 MP"])
def test_abilities_are_pasted_with_their_mp(text):
    assert paste("abilities", text).entries == {"Spark": 1, "Blink": 4}


@pytest.mark.parametrize(
    ("cell", "name"), [("Hit, run; hide 2", "Hit, run; hide 2"), ('"Night\nEyes"', "Night Eyes")]
)
def test_a_cell_is_one_name_whatever_it_holds(cell, name):
    assert list(paste("feats", f"Name\tCost\n{cell}\t1").entries) == [name]


@pytest.mark.parametrize(
    "text",
    [
        "Brute\n1: tough, Cleave\n3: Night Eyes",
        "Brute:\r\n\r\nLevel 1: Tough; Cleave\r\nLevel 3: Night Eyes",
        "Brute\t1\tTough\tCleave\n\t3.0\tNight Eyes",
        "Ladder\tLevel\tAbilities\tFeats\nBrute\t1\tCleave\tTough\nbrute\t3\t\tNight Eyes",
    ],
)
def test_a_ladder_is_pasted_from_the_librarys_names(text):
    (ladder,) = paste("ladders", text).entries.values()
    assert ladder.name == "Brute"
    assert (ladder.up_to(2).feats, ladder.up_to(3).feats)[:2] == ({"Tough": FEATS["Tough"]}, FEATS)
    assert ladder.up_to(1).abilities == {"Cleave": 2}


@pytest.mark.parametrize(
    ("shelf", "text", "saying"),
    [
        ("feats", " \n", "no feats"),
        ("feats", "Name\tCost", "no feats"),
        ("feats", "Tough\t2\nCleave\tlots", "Cleave.*whole number"),
        ("feats", "Tough\t2\ntough\t3", "twice"),
        ("feats", "Tough\t2\tvery tough", "not a bonus"),
        ("abilities", "Spark\t1\tbright\tblue", "header"),
        ("ladders", "Brute", "no levels"),
        ("ladders", "1: Tough", "name"),
        ("ladders", "Brute\n1: Flight", "Flight.*library"),
        ("ladders", "Brute\n101: Tough", "1 to 100"),
    ],
)
def test_a_bad_row_is_named(shelf, text, saying):
    with refused(saying):
        paste(shelf, text)


def test_oversized_pastes_are_refused():
    with refused("too long"):
        paste("feats", "x" * 200_000)
    with refused("at most 100"):
        paste("ladders", "".join(f"Ladder {n}\t1\tTough\n" for n in range(101)))


def test_an_entry_replaces_its_namesake_and_can_be_removed():
    library = LIBRARY.adding("feats", {"TOUGH": Feat(cost=3)}).without("feats", "night")
    assert library.feats == {"TOUGH": Feat(cost=3)}


def test_a_total_row_and_a_code_blocks_edges_are_no_entries():
    pasted = pastes.read("abilities", "```tsv\nRoar\t2\nBite\t1\nTotal\t3\n```", NO_LIBRARY)
    assert pasted[:2] == ({"Roar": 2, "Bite": 1}, ["Total"])
