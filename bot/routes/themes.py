"""Revealing or applying a Theme, and rolling it. A call of 0 is none."""

from bot.routes.calls import call
from bot.routes.requests import request
from bot.routes.route import action, view


@action("reveal_form")
def reveal_form(character_id: int, with_ideas: bool = False) -> None: ...


@action("call_reveal", redraw=call)
def reveal_for_call(call_id: int, with_ideas: bool) -> None: ...


@action("retry")
def reveal_for_failure(
    character_id: int,
    with_ideas: bool,
    against: str,
    outcome: str,
    bonus: int,
    dice: str,
    edge: str,
    label: str,
) -> None:
    """A roll is not stored, so its button carries it. A secret number goes by reference."""


@view("theme_ideas")
def ideas(character_id: int, call_id: int = 0) -> None: ...


@action("idea")
def take_idea(character_id: int, call_id: int, idea: str) -> None: ...


@action("reveal")
def reveal(character_id: int, call_id: int = 0) -> None: ...


@action("unveil_for", redraw=request)
def unveil_for(request_id: int, call_id: int) -> None: ...


@action("ruling_form", redraw=call)
def ruling_form(call_id: int) -> None: ...


@action("ruling", redraw=call)
def ruling(call_id: int, character_id: int) -> None: ...


@action("roll_it", redraw=request)
def roll_it(request_id: int) -> None: ...
