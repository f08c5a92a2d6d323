import pytest

from rules.core.play_state import PlayState
from rules.parsing.amounts import Adjustment, MissingSign
from tests.rules.sheets import Loaded, refused, tulkoth


def at(current, maximum, name="HP", play_state=None):
    play_state = play_state or PlayState()
    return play_state.at(play_state.pool(name, maximum), current)


def test_tulkoth_at_5_of_22_levels_up_to_16_of_33_and_heals_no_further_than_33():
    hurt = at(5, 22)
    assert hurt.pool("HP", 33) == ("HP", 16, 33, 0)
    assert at(16 + 999, 33, play_state=hurt).pool("HP", 33).current == 33


def test_zero_hp_stays_zero_when_the_maximum_rises():
    down = at(-4, 22)
    assert down.pool("HP", 33).current == 0
    assert at(2, 33, play_state=down).pool("HP", 33).current == 2


def test_empty_mana_rises_with_its_maximum():
    assert at(0, 14, "MP").pool("MP", 21).current == 7


@pytest.mark.parametrize("name", ["HP", "MP"])
def test_a_maximum_that_falls_and_rises_again_heals_nothing(name):
    hurt = at(3, 33, name)
    lowered = hurt.pool(name, 22)
    assert lowered.current <= 3
    assert hurt.at(lowered, lowered.current).pool(name, 33).current == 3


@pytest.mark.parametrize(
    ("hp", "health"), [(22, None), (5, None), (4, "bloodied"), (1, "bloodied"), (0, "unconscious")]
)
def test_bloodied_is_strictly_below_a_quarter_rounded_down(hp, health):
    assert tulkoth().pool("HP", at(hp, 22)).health == health


def test_a_rest_restores_both_pools():
    rested = at(0, 14, "MP", at(0, 22)).rested()
    assert (rested.pool("HP", 22).current, rested.pool("MP", 14).current) == (22, 14)


@pytest.mark.parametrize(
    ("text", "result"),
    [("-7", 13), ("−7", 13), ("  - 7 ", 13), ("+2d4", 25), ("=10", 10), ("-2d4+1", 14)],
)
def test_an_amount_is_lost_gained_or_set(text, result):
    assert Adjustment.read(text, Loaded(2, 3)).applied_to(20) == result


def test_damage_that_rolls_below_zero_does_not_heal():
    assert Adjustment.read("-1d4-3", Loaded(1)).applied_to(20) == 20


def test_a_bare_number_asks_which_is_meant():
    with pytest.raises(MissingSign, match=r"-7, \+7 or =7"):
        Adjustment.read("7", Loaded())


@pytest.mark.parametrize("text", ["", "-", "lots"])
def test_anything_else_is_shown_an_example(text):
    with refused("Try -7"):
        Adjustment.read(text, Loaded())


def test_a_fighter_has_both_pools_and_empty_mana_knocks_nobody_out():
    hp, mp = tulkoth().pools(at(0, 14, "MP"))
    assert (hp[:3], mp[:3], mp.health) == (("HP", 22, 22), ("MP", 0, 14), None)


def test_a_foe_has_10_hp_and_guard_10_unless_given_others():
    usual = tulkoth().foe("Rat", None, None)
    assert (usual.max_hp, usual.guard) == (10, 10)
    ogre = tulkoth().foe("Ogre", 40, 0)
    assert ogre.guard == 0
    hurt = [ogre.replace(play_state=ogre.play_state.at(ogre.hp, hp)) for hp in (10, 9)]
    assert [each.hp.health for each in hurt] == [None, "bloodied"]
