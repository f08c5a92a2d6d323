"""Stored values: who is refused, in what words, and how old ones are upgraded."""

from typing import Annotated, Literal, get_args

import pytest
from pydantic import Field, TypeAdapter, ValidationError
from pydantic_core import ErrorType

from rules.core.faults import reason
from rules.core.library import Library
from rules.core.play_state import PlayState
from rules.core.values import Value, Versioned
from tests.rules.sheets import Stored, refused, tulkoth


def coins_were_gold(old):
    old["coins"] = old.pop("gold")
    return old


def coins_are_now_silver(old):
    return old | {"coins": 10 * old["coins"]}


class Purse(Versioned):
    upgrades = (coins_were_gold, coins_are_now_silver)

    kind: Literal["purse"] = "purse"
    coins: int = 0


class Sack(Versioned):
    kind: Literal["sack"] = "sack"


class Pack(Value):
    held: Annotated[Purse | Sack, Field(discriminator="kind")]


@pytest.mark.parametrize(
    "stored",
    [
        {"gold": 3},
        {"version": 1, "gold": 3},
        {"version": 2, "coins": 3},
        {"version": 3, "coins": 30},
    ],
)
def test_every_earlier_version_is_upgraded_and_a_missing_one_is_the_first(stored):
    untouched = dict(stored)
    assert Purse.parse(stored).as_json() == {"version": 3, "kind": "purse", "coins": 30}
    assert stored == untouched


def test_what_code_makes_is_current_and_is_never_upgraded():
    purse = Purse(coins=3)
    assert (purse.version, purse.coins, Purse.blank().version) == (3, 3, 3)
    assert Purse.parse(purse.replace(coins=4).as_json()).coins == 4


def test_an_upgrade_runs_inside_a_union_and_from_json_text():
    pack = TypeAdapter(Pack).validate_json('{"held": {"kind": "purse", "gold": 2}}')
    assert pack == Pack(held=Purse(coins=20))


@pytest.mark.parametrize("kind", [Purse, PlayState, Library])
def test_a_newer_version_is_refused_before_its_unknown_fields(kind):
    with refused("version: A newer release wrote this.*update the bot"):
        kind.parse({"gems": 1, "version": 4})


@pytest.mark.parametrize(
    "stored", [{}, {"version": 2, "coins": None}, {"version": "2"}, {"version": 0}]
)
def test_a_damaged_old_version_is_refused(stored):
    with refused("version"):
        Purse.parse(stored)


def test_a_sheet_starts_with_its_rules_and_version():
    assert list(tulkoth().as_json().items())[:2] == [("rules", "sma"), ("version", 1)]


def test_a_wrong_shape_made_by_code_is_a_bug_and_no_refusal():
    with pytest.raises(ValidationError):
        tulkoth().replace(skills={"Brawn": 1000})


@pytest.mark.parametrize(
    ("changes", "saying"),
    [
        ({"skills": {"Brawn": "lots"}}, "skills.Brawn: It must be a whole number."),
        ({"skills": {"Brawn": 1.5}}, "skills.Brawn: It must be a whole number."),
        ({"skills": {"Brawn": 1000}}, "skills.Brawn: The most it can be is 999."),
        ({"skills": {str(n): 1 for n in range(101)}}, "skills: It holds at most 100 entries."),
        ({"skills": []}, "skills: It must be a set of named values"),
        ({"npc": "perhaps"}, "npc: It must be true or false."),
        ({"name": 7}, "name: It must be text."),
        ({"name": "x" * 61}, "name: It can have at most 60 characters."),
        ({"equipment": {"Hat": {"Luck": 1000}}}, "equipment.Hat.Luck: .*999"),
        ({"feats": {"Tough": {}}}, "feats.Tough.cost: It is missing."),
    ],
)
def test_outside_data_is_refused_by_field_and_limit(changes, saying):
    with refused(saying):
        Stored.parse({"sheet": tulkoth().as_json() | changes})


def test_no_type_of_error_shows_the_librarys_message():
    limits = "ge le gt lt max_length min_length expected discriminator expected_tags error"
    context = dict.fromkeys(limits.split(), 1)
    for kind in get_args(ErrorType):
        assert "Input" not in reason({"type": kind, "msg": "Input should be", "ctx": context})
