"""Saturday Morning Adventure's one way to make a character."""

from rules.core.ruleset import Ruleset
from rules.sma import vetting
from rules.sma.builder import SmaBuilder
from rules.sma.display import SmaDisplay
from rules.sma.sheet import SmaSheet
from rules.sma.sma_settings import PlaySettings
from rules.sma.topics import TOPICS

SMA = Ruleset(
    title="Saturday Morning Adventure",
    game="Saturday Morning Adventure",
    blurb="Levels, hit points, skills and feats.",
    sheet=SmaSheet,
    builder=SmaBuilder,
    display=SmaDisplay,
    colour=0xF08A3C,
    topics=TOPICS,
    play_settings=PlaySettings,
    library_problems=vetting.library_problems,
)
