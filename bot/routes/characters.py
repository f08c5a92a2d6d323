"""Sheets, lists of characters, and their comings and goings."""

from bot.routes.route import DiscordId, action, view


@view("sheet")
def sheet(character_id: int, first_trait: int = 0) -> None: ...


@view("characters_of")
def characters_of(user_id: DiscordId) -> None: ...


@view("party")
def party() -> None: ...


@action("delete")
def delete(character_id: int) -> None: ...


@action("restore")
def restore(character_id: int, only_undelete: bool = False) -> None: ...


@action("remove_portrait")
def remove_portrait(character_id: int, portrait_id: int = 0) -> None: ...
