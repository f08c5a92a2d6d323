"""Full contests and severe checks."""

from bot.routes.route import action, view


@view("contest")
def contest(contest_id: int) -> None: ...


@action("contest_roll", redraw=contest)
def roll(contest_id: int, rolls_seen: int) -> None: ...


@action("approach_form", redraw=contest)
def approach_form(contest_id: int) -> None: ...


@action("approach", redraw=contest)
def approach(contest_id: int, side: int) -> None: ...


@action("concede", redraw=contest)
def concede(contest_id: int) -> None:
    """Only asks. `give_in` does it."""


@action("give_in", redraw=contest)
def give_in(contest_id: int, side: int) -> None: ...


@action("accept_defeat", redraw=contest)
def accept_defeat(contest_id: int, rolls_seen: int) -> None: ...


@action("join_form", redraw=contest)
def join_form(contest_id: int) -> None: ...


@action("join", redraw=contest)
def join(contest_id: int, character_id: int) -> None: ...


@action("call_off", redraw=contest)
def call_off(contest_id: int) -> None: ...


@action("clear_checks")
def clear_checks(character_id: int, checks_seen: int = 0) -> None: ...
