from hypothesis import given
from hypothesis import strategies as st

from rules.core.feats import Feat
from rules.core.merge import merge
from rules.mechanics.themes import Theme
from rules.registry import builder
from tests.rules.sheets import NO_LIBRARY, Stored, budget, build, edit
from tests.rules.strategies import named, steps, suggested

EIGHT = ("AGI", "END", "SIZ", "STR", "CHA", "INT", "PER", "WIL")
small = st.integers(1, 6)
bonuses = st.dictionaries(
    st.sampled_from(["HP", "MP", "Initiative", "Armour"]), st.sampled_from([-999, -1, 2])
)
feats = named(st.builds(Feat, cost=st.integers(0, 3), bonuses=bonuses))


def changed_by_saving(sheet, library=NO_LIBRARY):
    return [
        asked.text
        for asked in builder(sheet, library).questions()
        if asked.answer(asked.text) != sheet
    ]


@given(st.lists(st.integers(-7, 7), max_size=8), st.booleans(), st.none() | st.integers(0, 20))
def test_classical_points_match_counting_them_out(values, straight, cap):
    def price(n):
        return n if straight else sum(range(n + 1))

    paid = sum(price(n) for n in values if n > 0)
    back = sum(price(-n) for n in values if n < 0)
    net = paid - (back if cap is None else min(back, cap))
    text = ", ".join(f"{name} {n}" for name, n in zip("ABCDEFGH", values, strict=False))
    sheet = build("classical", {"straight_numbers": straight, "refund_cap": cap}, abilities=text)
    assert budget(sheet, "Points").spent == net
    assert (not sheet.problems()) == (net <= 72 and all(abs(n) <= 6 for n in values))


@given(st.lists(st.integers(-3, 3), min_size=7, max_size=7), st.booleans(), st.booleans())
def test_an_attribute_set_is_legal_exactly_when_the_book_says(values, two, eight):
    values = [*values, 4 - sum(values)]
    legal = (
        abs(values[-1]) <= 3
        and not (two and values.count(3) > 2)
        and not (eight and sum(n for n in values if n > 0) > 8)
    )
    sheet = build("sma", {"two_at_three": two, "positives_to_eight": eight})
    assert (not sheet.replace(attributes=dict(zip(EIGHT, values, strict=True))).problems()) == legal


@given(suggested())
def test_suggest_is_legal_and_needs_no_gm_under_any_settings(sheet):
    assert sheet.problems() + sheet.starting_problems() + sheet.always_asks(None, NO_LIBRARY) == []


@given(suggested(), st.lists(steps, max_size=3))
def test_advancing_keeps_a_sheet_legal_and_takes_nothing_away(sheet, milestones):
    for step in milestones:
        advanced = sheet.advance(step)
        now = {trait.name: trait.value for trait in advanced.traits()}
        assert advanced.problems() == []
        assert all(now[trait.name] >= trait.value for trait in sheet.traits())
        sheet = advanced


@given(suggested(), steps)
def test_an_edit_and_a_milestone_give_the_same_in_either_order(sheet, step):
    edited = edit(sheet, description="Tall")
    assert merge(sheet, edited, sheet.advance(step)) == edited.advance(step)


@given(suggested(), steps)
def test_a_sheet_survives_storage_and_the_saving_of_any_prefilled_form(sheet, step):
    sheet = sheet.advance(step)
    assert Stored.parse(Stored(sheet=sheet).as_json()).sheet == sheet
    assert changed_by_saving(sheet) == []


@given(named(st.integers(-6, 6)), named(small), named(small))
def test_any_classical_names_read_back_as_written(abilities, motives, attributes):
    sheet = build("classical", {"attributes": list(attributes)})
    sheet = sheet.replace(abilities=abilities, motives=motives, attributes=attributes)
    assert changed_by_saving(sheet) == []


@given(named(st.builds(Theme, taken=st.integers(1, 2), raised=st.integers(0, 2))), st.booleans())
def test_any_fixed_themes_read_back_as_written(themes, npc):
    sheet = build("themes", npc=npc).replace(themes=themes, undetermined=(0, 0))
    assert changed_by_saving(sheet) == []


@given(named(st.builds(Theme, raised=small)), st.lists(small, max_size=2))
def test_any_bought_themes_read_back_as_written(themes, hidden):
    assert (
        changed_by_saving(build("theme-points").replace(themes=themes, undetermined=hidden)) == []
    )


@given(feats, feats, named(small), named(bonuses))
def test_any_sma_lists_read_back_as_written(own, shelf, numbers, equipment):
    sheet = build("sma").replace(feats=own, skills=numbers, abilities=numbers, equipment=equipment)
    assert changed_by_saving(sheet, NO_LIBRARY.adding("feats", shelf)) == []
