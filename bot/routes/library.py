"""The campaign's library."""

from bot.routes.route import action, view
from rules.core.library import Shelf


@view("library")
def library() -> None: ...


@action("paste_form")
def paste_form(shelf: Shelf) -> None: ...


@action("paste")
def paste(shelf: Shelf) -> None: ...
