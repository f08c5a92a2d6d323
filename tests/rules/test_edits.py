"""Which changes need the GM, and how an edit meets what happened meanwhile."""

import pytest

from rules.core.feats import Feat
from rules.core.merge import Conflict, merge
from rules.core.settings import Step
from rules.registry import builder
from tests.rules.sheets import NO_LIBRARY, TULKOTH, build, dial, edit, ratings, tulkoth, vex

LIBRARY = NO_LIBRARY.adding("feats", {"Tough": Feat(cost=2, bonuses={"HP": 4})})
HERO = build("classical", attributes="STR 2, DEX -1", abilities="Axe 2", motives="Greed 2")
SPY = build("theme-points", themes="Spy 2, ? 2")
FIGHTER = tulkoth(skills="Brawn 2", feats="Loud 1", abilities="Bash 2", equipment="Net")
VETERAN = FIGHTER.advance(Step(levels=4))


def asks(before, after):
    """Whether the GM is needed: once in play, and even while correcting a new character."""
    always = bool(after.always_asks(before, LIBRARY))
    return always or bool(after.beyond_spending(before)), always


@pytest.mark.parametrize(
    ("sheet", "answers"),
    [
        (vex(), {"description": "Tall", "name": "Vexa"}),
        (HERO, {"attributes": "STR 3, WIT 1", "abilities": "Axe 3, Lore 1"}),
        (SPY, {"themes": "Spy 3, ? 3, ? 1"}),
        (FIGHTER, {"skills": "Brawn 3, Lore 1", "species": "Draconian", "equipment": "Rope"}),
        (FIGHTER, {"feats": "Loud 1, Tough, Quiet 1", "abilities": "Bash 2, Roar 1"}),
        (VETERAN, {"abilities": "Roar 1", "attributes": TULKOTH.replace("STR 3", "STR 4")}),
    ],
)
def test_describing_spending_and_swapping_after_a_level_apply_at_once(sheet, answers):
    assert asks(sheet, edit(sheet, LIBRARY, **answers)) == (False, False)


def test_spending_a_small_step_applies_at_once():
    sheet = vex().advance(Step(small=True))
    assert asks(sheet, builder(sheet).set_dial(dial(sheet, "Sly Rogue"), 4)) == (False, False)


@pytest.mark.parametrize(
    ("sheet", "answers"),
    [
        (HERO, {"attributes": "STR 1, DEX -1"}),
        (HERO, {"abilities": ""}),
        (HERO, {"abilities": "Axe 2, Swimming -1"}),
        (HERO, {"motives": "Greed 2, Pride 1"}),
        (vex(), {"themes": "Old soldier; ?; ?"}),
        (vex(), {"themes": "?; ?; ?"}),
        (SPY, {"themes": "Spy 1, ? 2"}),
        (FIGHTER, {"skills": "Brawn 1"}),
        (FIGHTER, {"feats": ""}),
        (FIGHTER, {"abilities": "Roar 1"}),
        (FIGHTER, {"abilities": "Bash 1"}),
        (edit(VETERAN, abilities="Roar 1"), {"abilities": "Kick 1"}),
    ],
)
def test_taking_something_back_needs_the_gm_once_in_play(sheet, answers):
    assert asks(sheet, edit(sheet, LIBRARY, **answers)) == (True, False)


@pytest.mark.parametrize(
    ("sheet", "answers"),
    [
        (vex(), {"themes": "Sly Rogue; Spy; ?"}),
        (vex(), {"themes": "Sly Rogue; Sly Rogue; ?"}),
        (SPY, {"themes": "Spy 2, Cook 2"}),
        (SPY, {"themes": "Spy 2, ? 2, Cook 1"}),
        (SPY, {"themes": "Spy 3, ? 1"}),
    ],
)
def test_no_edit_fills_an_undetermined_theme_without_the_gm(sheet, answers):
    assert asks(sheet, edit(sheet, **answers)) == (True, True)


@pytest.mark.parametrize(
    ("sheet", "answers"),
    [
        (HERO, {"motives": "Greed 4"}),
        (FIGHTER, {"feats": "Loud 1, Tough 2: HP +5"}),
        (FIGHTER, {"feats": "Loud 1, Tough 1: HP +4"}),
        (FIGHTER, {"feats": "Loud 1, Lucky 0"}),
        (FIGHTER, {"equipment": "Chain mail: Armour +2"}),
    ],
)
def test_own_bonuses_free_feats_and_strong_motives_ask_even_at_creation_but_once(sheet, answers):
    changed = edit(sheet, LIBRARY, **answers)
    assert asks(sheet, changed) == (True, True)
    assert changed.always_asks(None, LIBRARY) != []
    assert asks(changed, edit(changed, description="Tall")) == (False, False)


@pytest.mark.parametrize("sheet", [vex(motives="Greed 3"), tulkoth(library=LIBRARY, feats="Tough")])
def test_an_ordinary_new_character_asks_nothing(sheet):
    assert sheet.always_asks(None, LIBRARY) == []


def test_undo_is_no_way_round_the_gm():
    assert asks(vex().reveal("Spy"), vex())[0]
    assert asks(vex(), vex().reveal("Spy"))[1]
    assert asks(vex(), vex().covering("Sly Rogue", "locks"))[1]
    assert asks(VETERAN, FIGHTER)[1]
    assert asks(FIGHTER, VETERAN)[1]


def test_a_builder_saved_after_a_reveal_keeps_the_theme():
    merged = merge(vex(), vex(description="Tall"), vex().reveal("Spy"))
    assert merged == vex(description="Tall").reveal("Spy")


def test_an_edit_keeps_a_milestone_given_meanwhile():
    merged = merge(vex(), vex(themes="Sly Rogue; Spy; ?"), vex().advance(Step()))
    assert (ratings(merged), len(merged.undetermined)) == ({"Sly Rogue": 4, "Spy": 4}, 2)


def test_edits_to_different_entries_of_one_list_both_stand():
    merged = merge(HERO, edit(HERO, abilities="Lore 1"), edit(HERO, abilities="Axe 2, Riding 1"))
    assert merged.abilities == {"Lore": 1, "Riding": 1}


def test_two_new_themes_take_two_slots_and_the_same_edit_twice_takes_one():
    spy, cook = vex().reveal("Spy"), vex().reveal("Cook")
    assert merge(vex(), spy, cook) == cook.reveal("Spy")
    assert merge(vex(), spy, spy) == spy


@pytest.mark.parametrize("mine", ["Axe 3", ""])
def test_a_true_conflict_is_named(mine):
    with pytest.raises(Conflict, match="Axe"):
        merge(HERO, edit(HERO, abilities=mine), edit(HERO, abilities="Axe 4"))


def test_two_themes_cannot_share_the_last_slot():
    base = vex().reveal("Spy")
    with pytest.raises(Conflict, match="undetermined"):
        merge(base, base.reveal("Cook"), base.reveal("Poet"))
