"""The sheet of a character who has Themes."""

from bot.core import roster
from bot.core.roster import Who
from bot.core.seat import Seat, reads
from bot.db.records import Character
from rules.mechanics.themes import Themed


def themed(character: Character) -> Themed:
    return roster.capable(character, Themed, "Themes")  # type: ignore[type-abstract]


@reads
async def sheet_of(seat: Seat, who: Who) -> Themed:
    return themed(await roster.playing(seat, who))
