from fractions import Fraction
from itertools import product

import pytest

from rules.core.rolls import Check
from rules.parsing import notation
from tests.rules.sheets import Loaded, build, refused

TRAITS = build(
    "classical",
    attributes="STR 3, DEX 2",
    abilities="Battle Axe 1, Ex 4, Gladiator 5, Ex-Gladiator 6, Zoë’s Lore 2",
    motives="Cowardice 2",
).traits()
SAVED = {"Chop": "STR + Battle Axe"}


def read(text):
    return notation.read(text, TRAITS, SAVED)


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6+1", (3, 4), 8),
        ("D20", (20,), 20),
        ("d%", (100,), 100),
        ("2d20kh1", (4, 17), 17),
        ("2d20kl1", (4, 17), 4),
        ("4d6k3", (1, 6, 2, 5), 13),
        ("1d8 − 1d4 - 2", (8, 3), 3),
    ],
)
def test_plain_dice_are_rolled_as_written(text, faces, total):
    assert Check(read(text)).roll(Loaded(*faces)).total == total


@pytest.mark.parametrize(
    ("text", "modifier"),
    [
        ("STR + DEX + Battle Axe", 6),
        ("strength+battleaxe-1", 3),
        ("Stre + bat", 4),
        ("zoe's lore", 2),
        ("- Cowardice", -2),
        ("STR + -1", 2),
        ("chop + 1", 5),
    ],
)
def test_traits_and_saved_rolls_are_found_however_they_are_typed(text, modifier):
    assert read(text).modifier == modifier


def test_the_longest_name_wins_over_an_operator():
    terms = read("Ex-Gladiator-1").terms
    assert [(term.label, term.value) for term in terms] == [("Ex-Gladiator", 6), ("", -1)]


@pytest.mark.parametrize("text", ["100d1000", "50d6+50d6", "1+" * 99 + "11"])
def test_rolls_at_the_limits_are_allowed(text):
    assert Check(read(text)).roll(Loaded(*[1] * 100)).total >= 100


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("101d6", "100 dice"),
        ("50d6+51d6", "100 dice"),
        ("0d6", "from 1"),
        ("d1001", "1,000 sides"),
        ("d0", "from 1"),
        ("1+" * 100 + "1", "200 characters"),
        ("2d6kh3", "keep"),
        ("", "missing a term"),
        ("STR +", "missing a term"),
        ("1d20 5", "between its numbers"),
        ("Batle Axe", "Did you mean Battle Axe"),
        ("St", "Which one"),
        ("- Chop", "not subtracted"),
    ],
)
def test_a_bad_roll_is_refused_with_its_cause(text, saying):
    with refused(saying):
        read(text)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("", "Chop"),
        ("bat", "Battle Axe"),
        ("axe", "Battle Axe"),
        ("STR + bat", "STR + Battle Axe"),
        ("STR -cow", "STR - Cowardice"),
        ("STR", "STR + DEX"),
        ("Ex", "Ex-Gladiator"),
        ("STR + Ex-Gl", "STR + Ex-Gladiator"),
        ("2d6+1", "2d6+1"),
    ],
)
def test_a_roll_is_completed_term_by_term(typed, offered):
    assert offered in notation.completions(typed, TRAITS, SAVED)


@pytest.mark.parametrize(
    ("text", "sides", "total"),
    [
        ("d12+2", [12], lambda a: a + 2),
        ("3d6", [6, 6, 6], lambda *faces: sum(faces)),
        ("2d20kh1", [20, 20], max),
        ("3d4kl1", [4, 4, 4], min),
        ("4d6kh3", [6] * 4, lambda *faces: sum(faces) - min(faces)),
        ("d8-2d4kh1-1", [8, 4, 4], lambda a, b, c: a - max(b, c) - 1),
    ],
)
def test_the_odds_match_a_count_of_every_outcome(text, sides, total):
    totals = [total(*faces) for faces in product(*(range(1, n + 1) for n in sides))]
    for target in range(min(totals) - 1, max(totals) + 2):
        hits = sum(result >= target for result in totals)
        assert Check(read(text), target).odds() == Fraction(hits, len(totals))


@pytest.mark.parametrize("text", ["100d1000", "100d1000kh50"])
def test_odds_that_would_be_slow_are_left_out(text):
    assert Check(read(text), 10).odds() is None
