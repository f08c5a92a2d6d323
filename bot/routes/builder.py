"""The builder, for a new character and for an edit."""

from typing import Literal

from bot.routes.route import action, view

# What a new character is begun with.
Start = Literal["form", "ideas", "suggest"]


@view("builder")
def builder(draft_id: int, in_full: bool = False) -> None: ...


@view("dials")
def dials(draft_id: int, at: int = 0) -> None: ...


@view("shelf")
def shelf(draft_id: int, section: str, start: int = 0) -> None: ...


@view("draft_ideas")
def ideas(draft_id: int) -> None: ...


@action("draft_idea", redraw=builder)
def take_idea(draft_id: int, theme: str) -> None: ...


@action("edit")
def edit(character_id: int) -> None: ...


@action("rules", redraw=builder)
def pick_rules(draft_id: int, rules: str, start: Start = "form") -> None: ...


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


@action("reopen")
def reopen(draft_id: int) -> None: ...
