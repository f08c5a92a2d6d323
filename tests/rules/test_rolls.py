import subprocess
import sys
from fractions import Fraction
from itertools import product

import pytest

from rules.core.checks import Check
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
        ("4d6dl1", (1, 6, 2, 5), 13),
        ("4d6dh1", (1, 6, 2, 5), 8),
        ("3d6!", (6, 6, 1, 2, 3), 18),
        ("2d6!dl1", (6, 3, 1), 9),
        ("2d6!kh2", (6, 3, 1), 9),
        ("2d8ro<3", (2, 1, 3), 4),
        ("2d8ro<=3", (8, 3, 5), 13),
        ("d8rr1", (1, 2), 2),
        ("4dF+1", (-1, 0, 1, 1), 2),
        ("2 + d6 * 3", (4,), 14),
        ("(2 + d6) × 3", (4,), 18),
        ("d8/2", (7,), 3),
        ("(d4 - 4) / 2", (1,), -2),
        ("10 - (d4 - 1)", (3,), 8),
        ("10 - d8 / 2", (7,), 7),
        ("d12 / 2 / 2", (11,), 2),
        ("d6 * -2", (5,), -10),
        ("2 * (d8 + Ex-Gladiator) - (Battle Axe)", (1,), 13),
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
        ("1d20 5", "between them"),
        ("Batle Axe", "Did you mean Battle Axe"),
        ("St", "Which one"),
        ("2d6dl2", "keep"),
        ("d1!", "every face"),
        ("d6rr<7", "every face"),
        ("d6/0", "divide by zero"),
        ("d6/(d4-2)", "divide by zero"),
        ("d1000*1001", "1,000,000"),
        ("d6" + "*1" * 20, "At most 20 terms"),
        ("(d6+1", "missing a bracket"),
        ("d6+*2", "is not dice"),
        ("STR + CON", "The attributes are STR, DEX, "),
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
        ("2*(d8 + bat", "2*(d8 + Battle Axe"),
        ("3#bat", "3#Battle Axe"),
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
        ("3d4dh1", [4] * 3, lambda *faces: sum(faces) - max(faces)),
        ("3dF", [3] * 3, lambda *faces: sum(faces) - 6),
        ("d6ro<3", [6, 6], lambda a, b: b if a < 3 else a),
        ("d6rr<3", [4], lambda a: a + 2),
        ("2d4ro1kl1", [4] * 4, lambda a, b, c, d: min(b if a == 1 else a, d if c == 1 else c)),
        ("(d6-STR)/2*d4 + 1", [6, 4], lambda a, b: (a - 3) // 2 * b + 1),
        ("d4 - d12/d3", [4, 12, 3], lambda a, b, c: a - b // c),
    ],
)
def test_the_odds_match_a_count_of_every_outcome(text, sides, total):
    totals = [total(*faces) for faces in product(*(range(1, n + 1) for n in sides))]
    for target in range(min(totals) - 1, max(totals) + 2):
        hits = sum(result >= target for result in totals)
        assert Check(read(text), target).odds() == Fraction(hits, len(totals))


@pytest.mark.parametrize("text", ["100d1000", "100d1000kh50", "4d6!kh3", "d1000*d1000"])
def test_odds_that_would_be_slow_are_left_out(text):
    assert Check(read(text), 10).odds() is None


@pytest.mark.parametrize(
    ("target", "odds"), [(6, Fraction(1, 6)), (7, Fraction(1, 6)), (9, Fraction(4, 36))]
)
def test_the_odds_of_an_exploding_die_are_exact(target, odds):
    assert Check(read("d6!"), target).odds() == odds


def test_a_die_explodes_at_most_twenty_times():
    assert Check(read("d6!")).roll(Loaded(*[6] * 30)).total == 21 * 6
    assert Check(read("d6!"), 21 * 6).odds() == Fraction(1, 6**21)
    assert Check(read("d6!"), 21 * 6 + 1).odds() == 0


def test_dropped_and_rerolled_dice_are_remembered():
    (throw,) = Check(read("3d6ro1dl1")).roll(Loaded(1, 5, 2, 6)).throws
    assert throw.faces == ((1, False), (5, True), (2, False), (6, True))


@pytest.mark.parametrize("typed", ["d20 + 1", "Ex", "d6 # the axe", "d20 + STR to hit", "4d6dl1"])
def test_enter_sends_a_whole_roll_as_it_was_typed(typed):
    saved = {"1st strike": "d6", "Mark 1": "d4"}
    assert notation.completions(typed, TRAITS, saved)[0] == typed


def test_saved_rolls_cannot_multiply_the_number_of_terms():
    with refused("at most 100 terms"):
        notation.read("Many + Many", saved={"Many": "+".join("1" * 60)})


def test_a_flat_sum_does_not_load_the_parser():
    code = (
        "import sys; from rules.parsing import notation; notation.read_roll('2d6 + 1 - d4 to hit');"
        "sys.exit('lark' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
