"""What a typed roll means, and what is asked when it could mean two things."""

from fractions import Fraction

import pytest

from rules.core.rolls import Fit
from rules.core.sheet import Situation
from rules.mechanics.rolling import prepare
from rules.parsing import notation
from rules.parsing.amounts import Adjustment
from rules.parsing.doubts import Ambiguous
from tests.rules.sheets import TULKOTHS_SKILLS, Loaded, refused, tulkoth, vex

TULKOTH = tulkoth(skills=TULKOTHS_SKILLS)
TRAITS = TULKOTH.traits()
VEX = vex()


def made(sheet, text, saved=None, **situation):
    expression = notation.read_roll(text, sheet.traits() if sheet else (), saved)
    return prepare(expression, sheet, Situation(**situation))


def dice_of(check):
    return [str(dice) for dice in check.formula.dice]


def readings(read, *arguments):
    with pytest.raises(Ambiguous) as asked:
        read(*arguments)
    return [reading.text for reading in asked.value.readings]


@pytest.mark.parametrize("against", [None, 12])
@pytest.mark.parametrize(
    ("text", "is_plain", "dice"),
    [
        ("STR + d4", False, ["d20", "d4"]),
        ("STR + d20", False, ["d20"]),
        ("d20 + d20", False, ["d20", "d20"]),
        ("STR + 2d20", False, ["d20", "2d20"]),
        ("STR - d20", False, ["d20", "d20"]),
        ("STR + d4 + 2d20kh1", False, ["2d20kh1", "d4"]),
        ("STR + d4 adv", False, ["2d20kh1", "d4"]),
        ("dis", False, ["2d20kl1"]),
        ("2 + d20", False, ["d20"]),
        ("+2", False, ["d20"]),
        ("2d6 + STR", True, ["2d6"]),
        ("d4 + d20", True, ["d4", "d20"]),
        ("2 * (d8 + STR)", True, ["d8"]),
        ("d20 * 10", True, ["d20"]),
        ("d8 + 1 with disadvantage", True, ["2d8kl1"]),
    ],
)
def test_how_a_roll_starts_decides_its_kind_whatever_it_is_against(text, is_plain, dice, against):
    check = made(TULKOTH, text, against=against)
    assert (check.is_plain, dice_of(check)) == (is_plain, dice)


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("STR + 1d6", ["3d6", "d6"]),
        ("3d6 + STR", ["3d6"]),
        ("STR + 4d6dl1", ["4d6dl1"]),
        ("STR adv", ["4d6kh3"]),
        ("d6 + STR", ["d6"]),
    ],
)
def test_a_campaigns_own_dice_are_all_of_them(text, dice):
    assert dice_of(made(TULKOTH, text, overrides={"dice": "3d6"})) == dice


@pytest.mark.parametrize("text", ["d12+9", "d12 + Sly Rogue", "Sly Rogue", "(Sly Rogue + 9) / 2"])
def test_a_samsara_check_of_nine_against_nine_is_even(text):
    assert made(VEX, text, against=9).odds() == Fraction(1, 2)


def test_against_nothing_there_is_no_outcome():
    roll = made(VEX, "Sly Rogue").roll(Loaded(4))
    assert (roll.total, roll.succeeded, roll.outcome, roll.check.odds()) == (13, None, "", None)


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("d20 + Brawn * 2 + Unarmed", "at most 1 of"),
        ("STR + d20 / 2", "not multiplied"),
        ("2d6 adv", "3d6kh2 for one more die, or 2#2d6"),
        ("2d20kh1 dis", "already leaves dice out"),
        ("STR adv dis", "both advantage and disadvantage"),
        ("21#d6", "from 1 to 20 times"),
        ("20#6d6", "at most 100 dice, not 120"),
    ],
)
def test_a_roll_outside_the_rules_is_refused(text, saying):
    with refused(saying):
        made(TULKOTH, text)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("1d20+2 to hit", "to hit"),
        ("d20 # STR + 5 adv", "STR + 5 adv"),
        ("d20 ! Over the wall!", "Over the wall!"),
        ("d20! over the wall", "over the wall"),
        ("STR [the gate]", "the gate"),
        ("d20 climbing vs 12", "climbing"),
    ],
)
def test_words_after_a_roll_are_its_label(text, label):
    assert notation.read_roll(text, TRAITS).label == label


def test_a_note_in_brackets_names_the_dice_or_number_before_it():
    formula = notation.read("d8 [steel] + d6 [fire] + 2 [rage]")
    assert [part.label for part in formula.parts] == ["steel", "fire", "rage"]


@pytest.mark.parametrize("text", ["3#STR vs 15", "3 # STR vs. DC 15", "3#STR against +15 # go"])
def test_repeats_and_a_target_can_be_typed(text):
    expression = notation.read_roll(text, TRAITS)
    assert (expression.repeats, expression.against) == (3, 15)


@pytest.mark.parametrize(
    ("text", "meanings"),
    [
        ("+d20", ["2d20kh1", "d20"]),
        ("-d20+3", ["2d20kl1+3", "-1d20+3"]),
        ("20", ["d20", "+20"]),
        ("1d6 + 1d8 k1", ["1d6 + 1d8k1"]),
        ("3d8r2", ["3d8ro<3", "3d8rr<3"]),
        ("STR brawn", ["STR + Brawn", "STR # brawn"]),
        ("d20 blunt", ["d20 + Blunt Weapons", "d20 # blunt"]),
        ("STR brwn + 1", ["STR + Brawn + 1", "STR # brwn + 1"]),
        ("d20 strength test vs 9", ["d20 + Strength vs 9", "d20 vs 9 # strength test"]),
        ("STR CON", ["STR # CON"]),
        ("d8 steel + d6 fire", ["d8 [steel] + d6 [fire]", "d8 # steel + d6 fire"]),
        ("d20 press advantage", ["d20 advantage # press", "d20 # press advantage"]),
    ],
)
def test_what_could_be_read_two_ways_is_asked_about(text, meanings):
    assert readings(notation.read_roll, text, TRAITS) == meanings
    assert all(notation.read_roll(meaning, TRAITS) for meaning in meanings)


@pytest.mark.parametrize(
    ("text", "nearest"),
    [
        ("5 3d8", "5#3d8"),
        ("2d10e10 + 1", "2d10! + 1"),
        ("2d10 !", "2d10!"),
        ("7d10 t6", "7d10"),
        ("5d8mi3", "5d8rr<3"),
        ("d20+1 > 11", "d20+1 vs 12"),
        ("5d6 drop the lowest", "5d6dl1"),
        ("d8 x3", "d8*3"),
        ("d8 * 2.5", "d8 *5/2"),
        ("(d8, d10)kh1", "d8 + d10"),
        ("d20 vs 10 + 5", "d20"),
    ],
)
def test_other_notation_is_refused_as_dice_with_the_nearest_that_works(text, nearest):
    with refused("is not dice") as refusal:
        notation.read_roll(text, TRAITS)
    assert str(refusal.value).endswith(f"The nearest is {nearest}")


def test_a_saved_roll_keeps_its_fit_and_label_in_its_text():
    text = notation.text_to_save("Sly Rogue + 1 sneaking", VEX.traits(), {}, Fit.PARTLY)
    assert text == "Sly Rogue + 1 partly # sneaking"
    assert made(VEX, "Sneak + 1", {"Sneak": text}).modifier == 8
    assert made(VEX, "Sneak", {"Sneak": text}, fit=Fit.BARELY).modifier == 4


@pytest.mark.parametrize("name", ["1d6+1", "20", "strength", "STR + 2", "adv", "3#d6", "Smash-1"])
def test_a_saved_rolls_name_cannot_be_a_roll(name):
    with refused("already means something"):
        notation.name_to_save(name, TRAITS, {"Smash": "STR"})


@pytest.mark.parametrize("name", ["Smash", "Longsword +1", "STR save", "Two-hander (big)", "Bra"])
def test_any_other_name_rolls_what_was_saved(name):
    saved = {notation.name_to_save(name, TRAITS, {"Smash": "STR"}): "3d4"}
    assert dice_of(made(TULKOTH, f"({name}) * 2", saved)) == ["3d4"]


def test_an_old_name_that_is_a_roll_no_longer_takes_its_place():
    assert dice_of(made(TULKOTH, "1d6+1", {"1d6+1": "3d4"})) == ["d6"]


@pytest.mark.parametrize(
    ("text", "dice"), [("+d20", ["d20"]), ("4", ["d20"]), ("d6 + 2 d8 k 1", ["d6", "2d8kh1"])]
)
def test_a_roll_that_was_saved_is_not_asked_about(text, dice):
    assert dice_of(made(TULKOTH, "Old", {"Old": text})) == dice


@pytest.mark.parametrize(
    ("text", "meanings"),
    [
        ("-5-3", ["-(5-3)", "-(5+3)"]),
        ("-5+3", ["-(5+3)", "-(5-3)"]),
        ("-2d6-d4", ["-(2d6-d4)", "-(2d6+d4)"]),
        ("-(5)-(3)", ["-((5)-(3))", "-((5)+(3))"]),
        ("-5-(2+1)", ["-(5-(2+1))", "-(5+(2+1))"]),
    ],
)
def test_a_loss_that_may_be_two_is_asked_about(text, meanings):
    assert readings(Adjustment.read, text, Loaded()) == meanings


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("-(5+3)", 12),
        ("-d8+STR", 13),
        ("-Club", 12),
        ("-Club/2", 16),
        ("+5-3", 22),
        ("-7 [fire]", 13),
    ],
)
def test_an_amount_takes_brackets_traits_and_saved_rolls(text, left):
    adjustment = Adjustment.read(text, Loaded(4), TRAITS, {"Club": "1 + d8 + STR"})
    assert adjustment.applied_to(20) == left
