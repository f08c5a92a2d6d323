"""The chronicle. A character of 0 means the whole campaign."""

from bot.routes.route import action, view


@view("chronicle")
def chronicle(character_id: int, page: int) -> None: ...


@view("stories")
def stories(character_id: int) -> None: ...


@action("post_chronicle")
def post_chronicle(character_id: int, page: int) -> None: ...


@action("note_form")
def note_form(character_id: int) -> None: ...


@action("add_note")
def add_note(character_id: int) -> None: ...


@action("strike", redraw=chronicle)
def strike(character_id: int, page: int, moment_id: int) -> None: ...


@action("unstrike")
def unstrike(moment_id: int) -> None: ...
