"""Every ruleset, and the one way that a stored sheet is read."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Annotated, Any

from pydantic import BeforeValidator, SerializeAsAny

from rules.core.builder import UNINSPIRED, Builder, Muse
from rules.core.display import Display
from rules.core.library import EMPTY_LIBRARY, Library
from rules.core.ruleset import Ruleset
from rules.core.sheet import Sheet
from rules.samsara.rulesets import CLASSICAL, THEME_POINTS, THEMES
from rules.sma.ruleset import SMA

# In the order that players are offered them.
RULESETS: dict[str, Ruleset] = {
    "themes": THEMES,
    "theme-points": THEME_POINTS,
    "classical": CLASSICAL,
    "sma": SMA,
}


def ruleset_of(sheet: Sheet) -> Ruleset:
    return RULESETS[sheet.rules]


def display(sheet: Sheet) -> Display[Sheet]:
    return ruleset_of(sheet).display(sheet)


def builder(
    sheet: Sheet,
    library: Library = EMPTY_LIBRARY,
    overrides: Mapping[str, Any] = MappingProxyType({}),
    muse: Muse = UNINSPIRED,
) -> Builder[Sheet]:
    return ruleset_of(sheet).builder(sheet, library, overrides, muse)


def load(data: object) -> object:
    """Characters, history, drafts, requests and files all read sheets here."""
    if not isinstance(data, dict):
        return data
    if (ruleset := RULESETS.get(str(data.get("rules")))) is None:
        raise ValueError(f"“rules” must be one of {', '.join(RULESETS)}")
    return ruleset.sheet.model_validate(data)


AnySheet = Annotated[SerializeAsAny[Sheet], BeforeValidator(load)]
