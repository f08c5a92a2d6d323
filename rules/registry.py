"""Every ruleset, and the one way that a stored sheet is read."""

from typing import Annotated

from pydantic import BeforeValidator, SerializeAsAny

from rules.core.sheet import Sheet
from rules.samsara.classical import ClassicalSheet
from rules.samsara.romantic import ThemePointsSheet, ThemesSheet
from rules.sma.sheet import SmaSheet

# In the order that players are offered them.
RULESETS: dict[str, type[Sheet]] = {
    "themes": ThemesSheet,
    "theme-points": ThemePointsSheet,
    "classical": ClassicalSheet,
    "sma": SmaSheet,
}


def load(data: object) -> object:
    """Characters, history, drafts, requests and files all read sheets here, so this is where a
    later `version` upgrades an earlier one."""
    if not isinstance(data, dict):
        return data
    if (ruleset := RULESETS.get(str(data.get("rules")))) is None:
        raise ValueError(f"“rules” should be one of {', '.join(RULESETS)}")
    return ruleset.model_validate(data)


AnySheet = Annotated[SerializeAsAny[Sheet], BeforeValidator(load)]
