"""What feats, abilities and equipment do, as it is typed and as it is judged."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core.conditions import Condition
from rules.core.effects import Effect
from rules.core.feats import Feat
from rules.core.play_state import PlayState
from rules.core.refusal import Refusal
from rules.core.settings import Step
from rules.parsing import entries, pastes
from rules.parsing.effects import TypedEffect, read_condition, write_condition, write_effect
from rules.sma import ladders
from tests.rules.sheets import NO_LIBRARY, check, edit, only_problem, question, refused, tulkoth
from tests.rules.strategies import named

AIMS = ("Armour", "Guard", "Toughness", "Resolve")
DARK = "see in the dark"


@pytest.mark.parametrize(
    "text",
    [
        f"Darkvision 1: {DARK}\nGrim 1",
        f"Darkvision 1: {DARK}; Grim 1",
        f'Darkvision 1: "{DARK}", Grim 1',
        f"- **Darkvision (1 point):** {DARK}\n- Grim 1",
        f"Darkvision 1 — {DARK}\nGrim 1",
        f"Name,Cost,Description\nDarkvision,1,{DARK}\nGrim,1,",
        f"Darkvision\t1\t\t{DARK}\nGrim\t1",
    ],
)
def test_words_after_the_cost_are_a_description(text):
    pasted = pastes.read("feats", text, NO_LIBRARY)
    assert pasted.entries == {"Darkvision": Feat(cost=1), "Grim": Feat(cost=1)}
    assert pasted.descriptions == {"Darkvision": DARK}


@pytest.mark.parametrize(
    ("tail", "bonuses", "words"),
    [
        ("Blades +1", {"Blades": 1}, None),
        ("+1 to Blunt Weapons", {"Blunt Weapons": 1}, None),
        ("HP +4, Stealth -1", {"HP": 4, "Stealth": -1}, None),
        ("Blades +1 and Guard +1. Drilled, daily", {"Blades": 1, "Guard": 1}, "Drilled, daily"),
        ("HP +4 - hard to kill", {"HP": 4}, "hard to kill"),
        ('"+2 when bloodied"', {}, "+2 when bloodied"),
        ("3d6+2 fire, once a day", {}, "3d6+2 fire, once a day"),
    ],
)
def test_a_bonus_may_go_to_a_skill_and_have_words_after_it(tail, bonuses, words):
    listed = entries.read("feats", f"Focus 2: {tail}", {})
    assert listed.entries == {"Focus": Feat(cost=2, bonuses=bonuses)}
    assert listed.descriptions.get("Focus") == words


@pytest.mark.parametrize(
    ("kind", "text", "saying"),
    [
        ("feats", "Tough 2: Gaurd +1", "mistyped"),
        ("feats", "Tough 2: Max HP +4", "mistyped"),
        ("feats", "Tough 2: AC +1", "mistyped"),
        ("feats", "Tough 2: Blades 1", "Is it a description"),
        ("feats", "Tough 2: 4 Gaurd", "Is it a description"),
        ("feats", "Rage 2: +2 damage when bloodied", "mistyped"),
        ("feats", "Rage 2: HP +4 when angry", "Is it a description"),
        ("feats", f"Darkvision 1: {DARK}, Grim 1", "Does the description end"),
        ("equipment", "Lamp: sheds light, Rope", "Does the description end"),
        ("equipment", "Cloak: Guard +1, Sword +1", "another bonus, or the next thing"),
    ],
)
def test_what_looks_like_a_mistyped_bonus_or_another_entry_is_asked_about(kind, text, saying):
    with refused(saying):
        entries.read(kind, text, {})


@given(named(st.sampled_from([-2, 1])).filter(lambda bonuses: len(bonuses) < 9))
def test_a_bonus_to_any_skill_reads_back_as_written(bonuses):
    bonuses |= {"Guard": 1}
    sheet = tulkoth().replace(feats={"A": Feat(cost=1, bonuses=bonuses)}, equipment={"B": bonuses})
    for key in ("feats", "equipment"):
        assert question(sheet, key).answer(question(sheet, key).text) == sheet


@given(st.lists(st.sampled_from([*':,;"+-()12 \n', "Tough", "HP", "Blades", " and ", "see"])))
def test_any_list_is_read_or_refused(parts):
    for kind in ("feats", "abilities", "equipment"):
        try:
            sheet = tulkoth(**{kind: "".join(parts)})
        except Refusal:
            continue
        assert {name for _, name, _ in sheet.effects.each()} <= set(getattr(sheet, kind))


def test_a_skills_bonus_counts_past_the_cap_and_costs_no_points():
    sheet = tulkoth(skills="Blades 3", feats="Focus 2: blades +1 and Riding +2")
    assert sheet.problems() == []
    assert check(sheet, "STR + Blades").modifier == 7
    assert check(sheet, "Riding").modifier == 2
    assert sheet.always_asks(None, NO_LIBRARY) != []
    assert "not to an attribute" in only_problem(tulkoth(feats="Mighty 2: Strength +1"))


def test_an_attack_outlasts_edits_of_its_list_but_not_its_entry():
    sheet = tulkoth(abilities="Roar 1").with_effect("abilities", "Roar", Effect(amount="1d6"))
    sheet = edit(sheet, abilities="Bite 1, roar 1: loud")
    assert sheet.effect_of("abilities", "roar") == Effect(amount="1d6", description="loud")
    assert edit(sheet, abilities="") == tulkoth()


@given(
    named(st.sampled_from([{}, {"HP": 1}, {"Blades": -1}])),
    st.lists(st.sampled_from([*'",;:*|(“”+2\\', " - ", "HP", "~~a~~"]), min_size=1).map("".join),
)
def test_any_description_reads_back_as_written(equipment, words):
    feats = {name: Feat(cost=1, bonuses=bonuses) for name, bonuses in equipment.items()}
    sheet = tulkoth().replace(equipment=equipment, feats=feats, abilities=dict.fromkeys(feats, 2))
    for kind in ("feats", "abilities", "equipment"):
        for name in [*equipment][::2]:
            sheet = sheet.with_effect(kind, name, Effect(description=" ".join(words.split())))
        assert question(sheet, kind).answer(question(sheet, kind).text) == sheet


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("Asleep", {}),
        ("Asleep -2 for 3 rounds", {"modifier": -2, "rounds": 3}),
        ("Asleep (−2)", {"modifier": -2}),
        ("Asleep +1 to armor (1 round)", {"modifier": 1, "defence": "Armour", "rounds": 1}),
        ("Asleep: Guard -4", {"modifier": -4, "defence": "Guard"}),
    ],
)
def test_a_condition_is_read_with_its_modifier_and_rounds(text, fields):
    condition = read_condition(text, AIMS)
    assert condition == Condition(name="Asleep", **fields)
    assert read_condition(write_condition(condition), AIMS) == condition


@pytest.mark.parametrize("text", ["Off Guard -2", "Weak -2 STR", "Hexed -1 -2", "-2"])
def test_a_modifier_that_could_go_two_ways_is_asked_about(text):
    with refused("What does the number"):
        read_condition(text, AIMS)


def test_a_condition_on_guard_moves_armour_too():
    sheet = tulkoth(equipment="Mail: Armour +2")
    state = PlayState().with_condition(Condition(name="Prone", modifier=-3, defence="Guard"))
    assert [sheet.defence(aim, state)[1] for aim in AIMS] == [13, 11, 13, 7]


@pytest.mark.parametrize(
    ("typed", "saying"),
    [
        ({"to_hit": "d20 + STR"}, "own dice"),
        ({"to_hit": "Strenght"}, "Did you mean Strength"),
        ({"to_hit": "STR + AGI + END"}, "at most 2"),
        ({"to_hit": "WIL", "helps": True}, "need no roll"),
        ({"amount": "-1d8"}, "no minus"),
        ({"amount": "1d8 + Luck"}, "no trait"),
    ],
)
def test_an_effect_that_cannot_be_rolled_is_refused(typed, saying):
    with refused(saying):
        tulkoth().read_effect(TypedEffect(**typed))


@pytest.mark.parametrize("name", ladders.examples())
def test_every_example_says_what_it_does_and_survives_its_form(name):
    sheet = tulkoth({"level": 10}, ladder=name, equipment="Sword, Bow, Mace")
    for action in sheet.actions():
        assert action.effect.description or action.kind == "equipment"
        assert action.effect.has_target == (action.kind != "feats")
        assert sheet.read_effect(write_effect(action.effect)) == action.effect


def test_an_example_works_only_at_its_price_and_from_its_level():
    sheet = tulkoth(abilities="Spark 0, Falling Star 10, Mend 2")
    assert [each.name for each in sheet.attacks(PlayState())] == ["Mend", "Unarmed"]


def test_an_approved_effect_cannot_be_swapped_to_a_lower_price():
    sheet = tulkoth(abilities="Blast 9").with_effect("abilities", "Blast", Effect(amount="9d6"))
    sheet = sheet.advance(Step())
    assert edit(sheet, abilities="Blast 9: loud").always_asks(sheet, NO_LIBRARY) == []
    assert "9d6" in edit(sheet, abilities="Blast 0").always_asks(sheet, NO_LIBRARY)[0]


def test_a_ladder_brings_the_librarys_effects_with_no_gm():
    library = NO_LIBRARY.adding("abilities", {"Roar": 2})
    library = pastes.read("ladders", "Brute\n2: Roar", library).added_to(library, "ladders")
    library = library.with_effects("abilities", {"Roar": Effect(amount="1d6")})
    sheet = tulkoth(library=library, ladder="Brute").advance(Step())
    assert sheet.effect_of("abilities", "Roar").amount == "1d6"
    assert sheet.always_asks(None, library) == []
