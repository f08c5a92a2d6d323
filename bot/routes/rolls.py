"""Rolls."""

from bot.routes.characters import sheet
from bot.routes.route import action


@action("roll_picked", redraw=sheet)
def roll_picked(character_id: int) -> None: ...
