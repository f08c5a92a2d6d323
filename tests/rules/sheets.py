"""Sheets built as a player builds them: by answering the builder's questions."""

import pytest

from rules.core.library import EMPTY_LIBRARY
from rules.core.refusal import Refusal
from rules.core.sheet import Situation
from rules.core.values import Value
from rules.mechanics.theme_display import theme_block
from rules.parsing import notation
from rules.registry import RULESETS, AnySheet, builder

NO_LIBRARY = EMPTY_LIBRARY
TIERS = ("Bold Adventurer", "Competent Adventurer", "Hero", "Great Hero", "Super-Hero")
TULKOTH = "AGI 1, END 1, SIZ 2, STR 3, CHA -1, INT -1, PER 1, WIL -2"
TULKOTHS_SKILLS = "Blunt Weapons 2, Unarmed 1, Brawn 1, Profession (fisher) 1, Culture (tribal) 1"


class Stored(Value):
    sheet: AnySheet


class Loaded:
    """Dice that fall as told."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def randint(self, low, high):
        face = self.faces.pop(0)
        assert low <= face <= high
        return face


def question(sheet, key, library=NO_LIBRARY):
    return next(asked for asked in builder(sheet, library).questions() if asked.key == key)


def edit(sheet, library=NO_LIBRARY, **answers):
    for key, text in answers.items():
        sheet = question(sheet, key, library).answer(text)
    return sheet


def build(rules, overrides=None, *, npc=False, rolled=(), library=NO_LIBRARY, **answers):
    ruleset = RULESETS[rules]
    settings = ruleset.creation_settings(overrides or {})
    sheet = ruleset.new_sheet(settings, npc=npc, rolled=rolled).replace(name="Vex")
    return edit(sheet, library, **answers)


def tulkoth(overrides=None, **answers):
    return build("sma", overrides, **{"name": "Tulkoth", "attributes": TULKOTH, **answers})


def vex(overrides=None, **answers):
    return build("themes", overrides, **{"themes": "Sly Rogue; ?; ?", **answers})


def budget(sheet, label):
    return next(found for found in sheet.budgets() if found.label == label)


def ratings(sheet):
    return {name: sheet.rating(name) for name in sheet.themes}


def theme_rows(sheet):
    return [(row.label, row.value) for row in theme_block(sheet).rows]


def dial(sheet, name):
    return next(found for found in builder(sheet).dials() if found.name == name)


def check(sheet, text, **situation):
    return sheet.check(notation.read(text, sheet.traits()), Situation(**situation))


def refused(saying):
    return pytest.raises(Refusal, match=saying)


def only_problem(sheet):
    (problem,) = sheet.problems()
    return problem
