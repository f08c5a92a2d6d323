"""Revealing a Theme, and rolling it."""

from bot.routes.requests import request
from bot.routes.route import action


@action("reveal_form")
def reveal_form(character_id: int) -> None: ...


@action("reveal")
def reveal(character_id: int) -> None: ...


@action("roll_it", redraw=request)
def roll_it(request_id: int) -> None: ...
