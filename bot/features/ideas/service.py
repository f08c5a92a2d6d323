"""Ideas that suit the campaign."""

from bot.core import roster
from bot.core.seat import Seat
from rules.core.sheet import Sheet
from rules.mechanics import ideas
from rules.mechanics.themes import Themed


def genre_for(seat: Seat, sheet: Sheet) -> ideas.Genre:
    return ideas.genre_of(seat.campaign.overrides_for(sheet.rules))


async def held_themes(seat: Seat, sheet: Sheet) -> list[str]:
    """The sheet's and the party's. Skipping a secret one, or an NPC's, would give it away."""
    sheets = [sheet, *(character.sheet for character in await roster.party(seat))]
    return [theme for each in sheets if isinstance(each, Themed) for theme in each.themes]


async def deal(seat: Seat, sheet: Sheet) -> list[str]:
    return ideas.hand(genre_for(seat, sheet), seat.caller.chance, await held_themes(seat, sheet))
