"""The builder, for a new character and for an edit."""

from bot.routes.route import action, view


@view("builder")
def builder(draft_id: int) -> None: ...


@view("dials")
def dials(draft_id: int, at: int = 0) -> None: ...


@view("shelf")
def shelf(draft_id: int, section: str, start: int = 0) -> None: ...


@action("edit")
def edit(character_id: int) -> None: ...


@action("rules", redraw=builder)
def pick_rules(draft_id: int, rules: str) -> None: ...


@action("section", redraw=builder)
def section(draft_id: int, label: str) -> None: ...


@action("answer")
def answer(draft_id: int) -> None: ...


@action("turn", redraw=builder)
def set_dial(draft_id: int, at: int, which: int, value: int) -> None: ...


@action("pick", redraw=builder)
def pick(draft_id: int, key: str) -> None: ...


@action("suggest", redraw=builder)
def suggest(draft_id: int) -> None: ...


@action("finish", redraw=builder)
def finish(draft_id: int) -> None: ...


@action("discard")
def discard(draft_id: int) -> None: ...
