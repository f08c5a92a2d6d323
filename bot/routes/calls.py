"""The GM's call for a roll."""

from bot.routes.route import action, view


@view("call")
def call(call_id: int) -> None: ...


@action("call_form", redraw=call)
def roll_form(call_id: int) -> None: ...


@action("call_roll", redraw=call)
def roll(call_id: int, character_id: int) -> None: ...
