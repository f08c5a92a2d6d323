"""Requests, and the GM's decisions."""

from bot.routes.route import action, view


@view("request")
def request(request_id: int) -> None: ...


@view("pending")
def pending(request_id: int = 0) -> None: ...


@action("approve", redraw=request)
def approve(request_id: int) -> None: ...


@action("approve_partly", redraw=request)
def approve_partly(request_id: int) -> None: ...


@action("decline", redraw=request)
def decline(request_id: int) -> None: ...


@action("accept", redraw=request)
def accept(request_id: int, is_offer: bool = False) -> None:
    """An offer may have been reworded and countered since its card was drawn."""


@action("withdraw", redraw=request)
def withdraw(request_id: int) -> None: ...


@action("counter_form", redraw=request)
def counter_form(request_id: int) -> None: ...


@action("counter", redraw=request)
def counter(request_id: int) -> None: ...


@action("reword_form", redraw=request)
def reword_form(request_id: int) -> None: ...


@action("reword", redraw=request)
def reword(request_id: int) -> None: ...


@action("why_form", redraw=request)
def why_form(request_id: int) -> None: ...


@action("say_why", redraw=request)
def say_why(request_id: int) -> None: ...


@action("unveil", redraw=request)
def unveil(request_id: int) -> None: ...


@action("got_it")
def got_it(request_id: int) -> None: ...


@view("give_up")
def give_up(request_id: int) -> None: ...
