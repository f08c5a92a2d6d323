"""Printing. `start` counts what earlier files have held. A character of 0 means the campaign."""

from bot.routes.route import action


@action("print_book")
def print_book(character_id: int, start: int) -> None: ...


@action("print_party")
def print_party(start: int) -> None: ...
