import pytest

from rules.registry import builder, display
from tests.rules.sheets import TIERS, budget, build, dial, only_problem, refused

BOOK_ATTRIBUTES = [
    "STR",
    "DEX",
    "STA",
    "QWK",
    "INT",
    "PER",
    "WIL",
    "ACU",
    "PRE",
    "MAN",
    "RES",
    "WIT",
]
# Tier, points, and the suggested spread: six attributes and so many abilities at one rating.
SPREADS = list(zip(TIERS, (10, 30, 72, 120, 210), (1, 2, 3, 4, 5), (4, 4, 6, 6, 8), strict=True))


def classical(overrides=None, **answers):
    return build("classical", overrides, **answers)


def bought(tier, attributes, abilities):
    return classical(
        {"tier": tier},
        attributes=", ".join(
            f"{name} {n}" for name, n in zip(BOOK_ATTRIBUTES, attributes, strict=False)
        ),
        abilities=", ".join(f"{name} {n}" for name, n in zip("ABCDEFGH", abilities, strict=False)),
    )


def spent(sheet):
    return budget(sheet, "Points").spent


def test_a_new_character_is_a_hero_with_twelve_attributes_at_zero():
    sheet = classical()
    assert display(sheet).rank() == "Hero"
    assert [(trait.name, trait.value) for trait in sheet.traits()] == [
        (n, 0) for n in BOOK_ATTRIBUTES
    ]


@pytest.mark.parametrize(("rating", "cost"), [(1, 1), (2, 3), (3, 6), (4, 10), (5, 15), (6, 21)])
def test_a_rating_costs_the_sum_up_to_it_and_its_negative_refunds_as_much(rating, cost):
    assert spent(classical(attributes=f"STR {rating}")) == cost
    assert spent(classical(abilities=f"Riding {rating}")) == cost
    assert spent(classical(attributes=f"STR -{rating}")) == -cost
    assert spent(classical(abilities=f"Riding -{rating}")) == -cost


def test_straight_numbers_cost_their_face_value_from_the_same_pool():
    sheet = classical({"straight_numbers": True}, attributes="STR 4, DEX -1")
    assert budget(sheet, "Points") == ("Points", 3, 72)


@pytest.mark.parametrize(("cap", "net"), [(None, 1), (9, 1), (4, 6), (0, 10)])
def test_a_cap_limits_the_total_of_all_refunds(cap, net):
    sheet = classical({"refund_cap": cap}, attributes="STR 4, DEX -3", abilities="Riding -2")
    assert spent(sheet) == net


@pytest.mark.parametrize(("tier", "points", "rating", "abilities"), SPREADS)
def test_each_suggested_spread_costs_exactly_its_pool(tier, points, rating, abilities):
    sheet = bought(tier, [rating] * 6, [rating] * abilities)
    assert budget(sheet, "Points") == ("Points", points, points)
    assert sheet.problems() == []


@pytest.mark.parametrize(("tier", "points", "rating", "abilities"), SPREADS)
def test_suggest_gives_the_books_spread(tier, points, rating, abilities):
    sheet = builder(classical({"tier": tier})).suggest()
    assert list(sheet.attributes.values()) == [rating] * 6
    assert list(sheet.abilities.values()) == [rating] * abilities


def test_suggest_does_not_repeat_a_name_that_is_on_the_sheet():
    sheet = classical({"attributes": "might, stealth"}, motives="SURVIVAL 2")
    assert builder(sheet).suggest().problems() == []


def test_the_other_hero_also_costs_72():
    assert spent(bought("Hero", [2] * 3 + [3] * 6 + [5], [3, 3])) == 72


def test_ten_points_buy_ten_ones_or_one_four():
    assert bought("Bold Adventurer", [1] * 10, []).unspent() == []
    assert bought("Bold Adventurer", [4], []).unspent() == []


def test_overspending_is_named_with_its_numbers():
    assert "11 spent of 10" in only_problem(bought("Bold Adventurer", [4, 1], []))


def test_points_may_be_left_for_later():
    sheet = classical(attributes="STR 3")
    assert sheet.problems() == []
    assert [found.left for found in sheet.unspent()] == [66]


def test_the_gm_may_set_any_pool():
    assert budget(classical({"pool": 50}), "Points").total == 50


@pytest.mark.parametrize("key", ["attributes", "abilities"])
@pytest.mark.parametrize("rating", [7, -7])
def test_a_bought_rating_stops_at_six_unless_the_gm_says_otherwise(key, rating):
    answer = {key: f"Strength {rating}"}
    assert "−6 to +6" in only_problem(classical(**answer))
    assert classical({"rating_limit": 7}, **answer).problems() == []


def test_an_npc_is_free_of_budgets():
    sheet = build("classical", npc=True, attributes="STR 20, DEX 9")
    assert (sheet.problems(), sheet.unspent()) == ([], [])


def test_the_gm_may_name_other_attributes():
    sheet = classical({"attributes": "Body, Mind, Sixth Sense"}, attributes="body 2, sixth 1")
    assert sheet.attributes == {"Body": 2, "Sixth Sense": 1}
    with refused("Body, Mind or Sixth Sense"):
        classical({"attributes": "Body, Mind, Sixth Sense"}, attributes="QWK 1")


def test_attributes_can_be_set_by_taps():
    sheet = classical()
    assert dial(sheet, "DEX") == ("DEX", 0, -6, 6, "Dexterity")
    assert builder(sheet).set_dial(dial(sheet, "DEX"), 2).attributes == {"DEX": 2}


def test_motives_are_free():
    assert spent(classical(motives="Loyalty 3, Greed 6")) == 0


@pytest.mark.parametrize(("count", "hints"), [(0, 1), (1, 0), (3, 0), (4, 1)])
def test_fewer_than_one_or_more_than_three_motives_only_draw_a_hint(count, hints):
    sheet = classical(motives=", ".join(f"{name} 1" for name in "ABCD"[:count]))
    assert (len(builder(sheet).hints()), sheet.problems()) == (hints, [])


@pytest.mark.parametrize("rating", [-1, 0, 7])
def test_a_motive_runs_from_one_to_the_rating_limit(rating):
    assert "+1 to +6" in only_problem(classical(motives=f"Greed {rating}"))


def test_a_name_cannot_be_both_an_ability_and_a_motive():
    assert "twice" in only_problem(classical(abilities="Greed 1", motives="greed 1"))


def test_one_line_is_enough_once_there_are_a_name_and_attributes():
    assert builder(classical(attributes="STR 1")).is_complete()
    assert not builder(classical()).is_complete()
    assert not builder(classical(name="", attributes="STR 1")).is_complete()
