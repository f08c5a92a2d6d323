"""Rolls."""

from bot.routes.characters import sheet
from bot.routes.route import action, view


@action("roll_picked", redraw=sheet)
def roll_picked(character_id: int) -> None: ...


@action("roll_meant")
def roll_meant(
    character_id: int, what: str, against: str, fit: str, private: bool, label: str, save_as: str
) -> None:
    """One reading of a roll that was asked about. A character of 0 is none."""


@view("saved_rolls")
def saved_rolls(character_id: int, start: int = 0) -> None: ...


@view("confirm_roll_deletion")
def confirm_roll_deletion(character_id: int, key: int) -> None: ...


@action("delete_roll", redraw=saved_rolls)
def delete_roll(character_id: int, key: int) -> None: ...
