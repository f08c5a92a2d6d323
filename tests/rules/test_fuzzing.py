"""Whatever is typed gives a result that can be stored and shown, or a refusal. Nothing else."""

from random import Random

import pytest
from hypothesis import example, given
from hypothesis import settings as effort
from hypothesis import strategies as st

from rules.core.checks import Check
from rules.core.feats import Feat
from rules.core.refusal import Refusal
from rules.core.settings import Step
from rules.core.sheet import Situation
from rules.mechanics.rolling import prepare
from rules.parsing import notation, pastes
from rules.parsing.amounts import Adjustment
from rules.registry import RULESETS, builder, display
from tests.rules.sheets import NO_LIBRARY, Loaded, Stored, build, check
from tests.rules.strategies import suggested, typing

pytestmark = pytest.mark.usefixtures("capped")

LIBRARY = NO_LIBRARY.adding("feats", {"Tough": Feat(cost=2)}).adding("abilities", {"Spy": 1})
SHEETS = [builder(build(rules), LIBRARY).suggest() for rules in RULESETS] + [build("sma", npc=True)]
QUESTIONS = [asked for sheet in SHEETS for asked in builder(sheet, LIBRARY).questions()]
SETTINGS = [
    settings
    for ruleset in RULESETS.values()
    for settings in (ruleset.creation_settings({}), ruleset.play_settings())
]
json_values = st.recursive(
    st.none() | st.booleans() | st.integers(-5, 5) | st.integers() | st.floats() | typing,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(typing, inner, max_size=2),
    max_leaves=4,
)


def attempt(action, *arguments):
    """The result, or None after a refusal that fits in a message."""
    try:
        return action(*arguments)
    except Refusal as refusal:
        message = str(refusal)
    assert 0 < len(message.encode().decode()) <= 2000
    return None


def survives_storage(value):
    return value.parse(value.as_json()) == value


def can_be_shown(sheet):
    remarks = sheet.problems() + builder(sheet).hints() + sheet.always_asks(None, LIBRARY)
    return survives_storage(sheet) and display(sheet).facts() and all(remarks)


def answer_everything(text):
    sheets = [attempt(asked.answer, text) for asked in QUESTIONS]
    return all(can_be_shown(sheet) for sheet in sheets if sheet)


def paste_everywhere(text):
    shelves = ("feats", "abilities", "ladders")
    pasted = {shelf: attempt(pastes.read, shelf, text, LIBRARY) for shelf in shelves}
    return all(survives_storage(LIBRARY.adding(s, new.entries)) for s, new in pasted.items() if new)


def set_everything(text):
    changed = [attempt(s.change, key, text) for s in SETTINGS for key in type(s).model_fields]
    return all(survives_storage(settings) for settings in changed if settings)


@given(typing)
def test_any_answer_to_any_question_is_read_or_refused(text):
    assert answer_everything(text)


@given(
    st.sampled_from(["", "Name\tCost\tBonus\n", "Ladder,Level\n", "Brute\n1:", "A\t1\t"]), typing
)
def test_anything_pasted_is_read_or_refused(start, text):
    assert paste_everywhere(start + text)


@given(typing)
def test_any_setting_is_read_or_refused(text):
    assert set_everything(text)


@given(typing, st.sampled_from(SHEETS))
@example("\ud800", SHEETS[0])
def test_any_roll_is_read_or_refused(text, sheet):
    assert all(notation.completions(text, sheet.traits(), {"Spy": "d6"}))
    if made := attempt(check, sheet, text):
        assert isinstance(made.roll(Random(0)).total, int)


DICE_TALK = [
    *"+-*/()[]#! ",
    *("d6", "2d20", "d12", "4dF", "3", "0", "kh1", "dl1", "ro<3", "r1", "STR", "Spy", "fire"),
    *(" adv", " vs 9", " partly", " + ", " + ", "2#"),
]
dice_talk = st.lists(st.sampled_from(DICE_TALK), max_size=8).map("".join)


@effort(max_examples=400)
@given(dice_talk | typing, st.sampled_from(SHEETS))
def test_any_dice_are_refused_or_fall_within_their_span_and_can_be_saved(text, sheet):
    traits = sheet.traits()
    if not (expression := attempt(notation.read_roll, text, traits)):
        return
    assert notation.read_saved(notation.text_to_save(text, traits, {}), traits) == expression
    if made := attempt(prepare, expression, sheet, Situation(against=0)):
        low, high = made.formula.span
        assert low <= made.roll(Random(0)).total <= high
        assert made.odds() is None or 0 <= made.odds() <= 1


@given(
    st.lists(
        st.tuples(st.sampled_from("+-"), st.sampled_from(["d6", "3", "2d4"])),
        min_size=1,
        max_size=9,
    )
)
def test_the_grammar_reads_a_flat_sum_as_its_shortcut_does(terms):
    text = "d8" + "".join(sign + term for sign, term in terms)
    assert notation.read(f"({text})") == notation.read(text)


@pytest.mark.parametrize("text", ["(" * 99 + "d6" + ")" * 99, "-" * 198 + "d6", "d6" + "*1" * 19])
def test_the_deepest_rolls_can_be_made(text):
    made = Check(notation.read(text), 4)
    assert (made.roll(Loaded(5)).total, made.odds()) == (5, 0.5)
    assert "d6" in str(made.formula)


@given(st.sampled_from(["", "+", "-", "="]), typing | dice_talk)
def test_any_amount_is_read_or_refused(sign, text):
    adjustment = attempt(Adjustment.read, sign + text, Random(0))
    assert adjustment is None or adjustment.amount >= 0


@pytest.mark.parametrize("run", [" ", "1", "(", '"', ", ", "a:", "\t1", "\u0301\u0316"])
def test_very_long_input_is_read_or_refused(run):
    text = run * 6000 + "!"
    assert answer_everything(text)
    assert paste_everywhere(f"A\t{text}")
    assert paste_everywhere(f"A\t1\t{text}")


@given(suggested(), st.data())
def test_a_damaged_sheet_is_refused_or_can_be_shown_judged_and_advanced(sheet, data):
    node = stored = {"sheet": sheet.as_json()}
    key = "sheet"
    while isinstance(node[key], dict) and node[key] and data.draw(st.integers(0, 9)) < 9:
        node, key = node[key], data.draw(st.sampled_from(list(node[key])))
    node[key] = data.draw(json_values)
    if loaded := attempt(Stored.parse, stored):
        sheet = loaded.sheet
        assert can_be_shown(sheet)
        assert builder(sheet, LIBRARY).questions()
        if attempt(sheet.legal) and (advanced := attempt(sheet.advance, Step())):
            assert advanced.problems() == []
