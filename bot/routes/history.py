"""A character's history, and the way back."""

from bot.routes.route import action, view


@view("history")
def history(character_id: int, page: int = 0) -> None: ...


@view("revision")
def revision(character_id: int, entry_id: int) -> None: ...


@action("undo", redraw=history)
def undo(character_id: int, entry_id: int) -> None: ...


@action("undo_change", redraw=revision)
def undo_change(character_id: int, entry_id: int) -> None: ...


@action("redo")
def redo(character_id: int, entry_id: int) -> None: ...
