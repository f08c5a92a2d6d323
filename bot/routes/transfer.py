"""Importing a campaign. `opening` says which of its stories this channel may read."""

from bot.core.audiences import StoryAccess
from bot.routes.route import action, view


@view("import_preview")
def import_preview(campaign_id: int, opening: StoryAccess) -> None: ...


@action("confirm_import", redraw=import_preview)
def confirm_import(campaign_id: int, opening: StoryAccess, as_default: bool) -> None: ...


@action("cancel_import")
def cancel_import(campaign_id: int) -> None: ...
