"""A sheet checks only the fields that change, which must come to the same as checking them all."""

import pytest
from pydantic import ValidationError

from rules.registry import RULESETS
from tests.rules.sheets import tulkoth


@pytest.mark.parametrize("changes", [{"skills": {"Brawn": 1000}}, {"name": "a\nb"}, {"nmae": "A"}])
def test_a_wrong_shape_is_never_made(changes):
    with pytest.raises(ValidationError):
        tulkoth().replace(**changes)


def test_a_new_order_is_a_change():
    sheet = tulkoth(skills="Brawn 1, Unarmed 1").replace(skills={"Unarmed": 1, "Brawn": 1})
    assert list(sheet.skills) == ["Unarmed", "Brawn"]


@pytest.mark.parametrize("rules", RULESETS)
def test_no_sheet_checks_its_shape_across_fields(rules):
    validators = RULESETS[rules].sheet.__pydantic_decorators__.model_validators
    assert set(validators) <= {"_upgrade"}
