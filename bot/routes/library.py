"""The campaign's library."""

from bot.routes.route import action, view
from rules.core.library import Shelf


@view("library")
def library() -> None: ...


@action("paste_form")
def paste_form(shelf: Shelf) -> None: ...


@action("paste")
def paste(shelf: Shelf) -> None: ...


@view("library_details")
def details(start: int = 0) -> None: ...


@action("library_effect_form")
def effect_form(key: int) -> None: ...


@action("set_library_effect")
def set_effect(key: int) -> None: ...
