"""Who changed what and when, and the way back."""

from collections.abc import Iterator

from bot.db.records import Entry
from bot.services import edits
from bot.services.edits import Chronicle
from bot.services.requests import Asked
from bot.services.revisions import Revised
from bot.services.seat import Caller
from bot.ui import blocks, requests
from bot.ui.cards import Button, Card, Option, Picker, Reply, from_private, post, route
from bot.ui.markdown import ago, brief, escape, mention, small
from bot.ui.replies import afterwards
from bot.ui.router import Click, action, view
from rules.core.view import Difference

CHANGES_A_LINE = 3
LAST_PAGE = 1_000_000


def _changes(entry: Entry) -> list[Difference]:
    return blocks.changes(entry.before, entry.after) if entry.before and entry.after else []


def _byline(entry: Entry) -> str:
    return small(mention(entry.user_id) or "someone", ago(entry.at))


def _lines(entries: list[Entry]) -> Iterator[str]:
    for entry in entries:
        lines = [f"**{brief(entry.what, 110)}**", *blocks.summary(_changes(entry), CHANGES_A_LINE)]
        yield "\n".join(["", *lines, _byline(entry)])


def card(chronicle: Chronicle, page: int = 0) -> Card:
    character, entries, has_older, undoable = chronicle
    buttons = [
        Button("Newer", route("history", character.id, page - 1)) if page else None,
        Button("Older", route("history", character.id, page + 1)) if has_older else None,
    ]
    if undoable and not character.retired:
        buttons.append(Button("Undo", route("undo", character.id, undoable.id), emoji="↩️"))
    options = [Option(entry.what, entry.id) for entry in entries if entry.before]
    return Card(
        f"## History of {escape(character.name)}",
        _lines(entries),
        foot=small(f"Undo takes back: {brief(undoable.what, 110)}") if undoable else "",
        rows=[Picker("See a change in full…", route("revision", character.id), options), buttons],
        colour=character.sheet.colour,
        again=route("history", character.id, page),
    )


def revision_card(revised: Revised) -> Card:
    character, entry = revised
    undo = Button("Undo", route("undo_change", character.id, entry.id), emoji="↩️")
    return Card(
        f"### {escape(character.name)}\n**{escape(entry.what)}**\n{_byline(entry)}",
        blocks.change_lines(_changes(entry)),
        rows=[[undo if entry.undoable else None, Button("Sheet", route("sheet", character.id))]],
        colour=character.sheet.colour,
        again=route("revision", character.id, entry.id),
    )


def revised(done: Revised) -> Reply:
    """The table sees changes to the game, and is spared corrections to a description."""
    is_prose = all(change.block == "About" for change in _changes(done.entry))
    return post(revision_card(done), private=is_prose or done.character.sheet.npc)


def undone(done: Revised | Asked, caller: Caller) -> Reply:
    return requests.posted(done, caller) if isinstance(done, Asked) else revised(done)


@view
async def history(click: Click, character_id: int, page: int = 0) -> Card:
    page = max(0, min(page, LAST_PAGE))
    return card(await edits.history(click.caller, character_id, page), page)


@view
async def revision(click: Click, character_id: int, entry_id: int) -> Card:
    return revision_card(await edits.revision(click.caller, character_id, entry_id))


@action(redraw="history")
async def undo(click: Click, character_id: int, entry_id: int) -> Reply:
    news = undone(await edits.undo(click.caller, character_id, entry_id), click.caller)
    return from_private(news, await afterwards(history(click, character_id)))


@action(redraw="revision")
async def undo_change(click: Click, character_id: int, entry_id: int) -> Reply:
    return undone(await edits.undo(click.caller, character_id, entry_id), click.caller)
