"""Samsara's three ways to make a character."""

from functools import partial

from rules.core.ruleset import Ruleset
from rules.samsara.classical import ClassicalSheet
from rules.samsara.classical_builder import ClassicalBuilder
from rules.samsara.displays import ClassicalDisplay, RomanticDisplay
from rules.samsara.romantic import ThemePointsSheet, ThemesSheet
from rules.samsara.romantic_builders import ThemePointsBuilder, ThemesBuilder
from rules.samsara.samsara_settings import PlaySettings
from rules.samsara.topics import TOPICS

_samsara = partial(
    Ruleset, game="Samsara", colour=0x8E6BD8, topics=TOPICS, play_settings=PlaySettings
)

THEMES = _samsara(
    title="Themes",
    blurb="A few phrases such as “Sly Rogue”. Leave some blank, and reveal them in play.",
    sheet=ThemesSheet,
    builder=ThemesBuilder,
    display=RomanticDisplay,
)
THEME_POINTS = _samsara(
    title="Theme points",
    blurb="Themes again, but you buy each at the rating you like.",
    sheet=ThemePointsSheet,
    builder=ThemePointsBuilder,
    display=RomanticDisplay,
)
CLASSICAL = _samsara(
    title="Classical",
    blurb="Buy twelve attributes and any abilities from a pool of points.",
    sheet=ClassicalSheet,
    builder=ClassicalBuilder,
    display=ClassicalDisplay,
)
