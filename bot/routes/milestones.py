"""Milestones, from the preview to spending their points."""

from bot.routes.route import action, view


@view("preview")
def preview(milestone_id: int, is_small: bool, first: int = 0) -> None: ...


@view("milestone")
def milestone(milestone_id: int, first: int = 0) -> None: ...


@action("confirm", redraw=preview)
def confirm(milestone_id: int, is_small: bool, party_digest: int) -> None: ...


@action("spend", redraw=milestone)
def spend(milestone_id: int) -> None: ...


@action("spend_for")
def spend_for(picker: int) -> None: ...


@action("undo_milestone", redraw=milestone)
def undo_milestone(milestone_id: int) -> None: ...


@action("ask_level")
def ask_level(
    character_id: int, levels: int, points: int, slots: int, titled_id: int = 0
) -> None: ...
