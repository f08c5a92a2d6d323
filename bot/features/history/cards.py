"""Who changed what and when."""

from collections.abc import Iterator
from itertools import chain

from bot.core.audiences import audience_of, caller_alone, story_of
from bot.core.caller import Caller
from bot.core.history import Revised
from bot.db.records import Character, Entry
from bot.features.characters import sheet_card
from bot.features.characters.service import SheetView
from bot.features.history.announcements import Repeated
from bot.features.history.events import Redone
from bot.features.history.service import HistoryPage, to_redo
from bot.features.history.undo import Reversed, UndoPreview
from bot.features.requests import cards as request_cards
from bot.features.requests.kinds import RequestView
from bot.routes import characters as character_routes
from bot.routes import history as routes
from bot.ui import blocks
from bot.ui.cards import PRIMARY, RULE, Button, Card, Reply, menu, post, show, whisper
from bot.ui.markdown import ago, brief, escape, mention, quoted, small
from rules.core.view import BlockKind, Difference

CHANGES_A_LINE = 3


def _changes(entry: Entry) -> list[Difference]:
    return blocks.changes(entry.before, entry.after) if entry.before and entry.after else []


def _byline(entry: Entry) -> str:
    is_approved = entry.approved_by not in (None, entry.asked_by)
    return small(
        mention(entry.asked_by) or ("" if is_approved else "someone"),
        f"approved by {mention(entry.approved_by)}" if is_approved else "",
        f"to {mention(entry.given_to)}" if entry.given_to else "",
        ago(entry.at),
    )


def _story(entry: Entry, caller: Caller) -> list[str]:
    if story := story_of(entry, caller):
        return quoted(story)
    return (
        [small(f"Told in <#{entry.channel_id}>")] if entry.event.told() and entry.channel_id else []
    )


def _lines(entries: list[Entry], caller: Caller) -> Iterator[str]:
    for entry in entries:
        headline = f"**{brief(entry.event.headline(), 130)}**"
        summary = blocks.summary(_changes(entry), CHANGES_A_LINE)
        yield "\n".join(["", headline, *summary, _byline(entry)])
        yield from _story(entry, caller)


def _undo(character: Character, entry: Entry) -> Button | None:
    redone = entry.event.entry_id if isinstance(entry.event, Redone) else None
    if (entry_id := entry.id if entry.undoable else redone) is None:
        return None
    return Button("Undo", routes.undo_change(character.id, entry_id), emoji="↩️")


def _redo(character: Character, entries: list[Entry]) -> Button | None:
    undos = (entry for entry in entries if to_redo(character, entry) and not character.retired)
    undo = next(undos, None)
    return Button("Redo", routes.redo(character.id, undo.id), emoji="↪️") if undo else None


def card(shown: HistoryPage, caller: Caller, page: int = 0) -> Card:
    character, entries, has_older, undoable = shown
    buttons = [
        Button("Newer", routes.history(character.id, page - 1)) if page else None,
        Button("Older", routes.history(character.id, page + 1)) if has_older else None,
    ]
    if undoable and not character.retired:
        buttons.append(Button("Undo", routes.undo(character.id, undoable.id), emoji="↩️"))
    buttons.append(_redo(character, entries))
    changes = (
        (entry.event.headline(), routes.revision(character.id, entry.id))
        for entry in entries
        if entry.before
    )
    return Card(
        f"## History of {escape(character.name)}",
        _lines(entries, caller),
        foot=small(f"Undo takes back: {brief(undoable.event.headline(), 110)}") if undoable else "",
        rows=[menu("See a change in full…", changes), buttons],
        colour=character.ruleset.colour,
        audience=caller_alone(caller),
        page_route=routes.history(character.id, page),
    )


def revision_card(revised: Revised) -> Card:
    character, entry = revised
    return Card(
        f"### {escape(character.name)}\n**{escape(entry.event.headline())}**\n{_byline(entry)}",
        blocks.change_lines(_changes(entry)),
        rows=[
            [
                _undo(character, entry) or _redo(character, [entry]),
                Button("Sheet", character_routes.sheet(character.id)),
            ]
        ],
        colour=character.ruleset.colour,
        audience=audience_of(character),
        page_route=routes.revision(character.id, entry.id),
    )


def revised(done: Revised) -> Reply:
    """The table sees changes to the game, and is spared corrections to a description."""
    is_prose = all(change.kind is BlockKind.PROSE for change in _changes(done.entry))
    return post(revision_card(done), private=is_prose)


def _preview_card(preview: UndoPreview) -> Card:
    character, entry, undone = preview
    buttons = [
        Button("Undo", routes.undo(character.id, entry.id), PRIMARY, "↩️"),
        Button("History", routes.history(character.id)),
    ]
    return Card(
        f"## Undo this for {escape(character.name)}?\n"
        f"**{brief(entry.event.headline(), 130)}**\n{_byline(entry)}",
        chain(
            [RULE, "Undo would do this:"],
            blocks.change_lines(blocks.changes(character.sheet, undone)),
        ),
        foot=small(
            "Nothing has changed yet. Undo takes back changes to a sheet: for the rest, see /hp, "
            "/char restore, /char portrait and /pending."
        ),
        rows=[buttons],
        colour=character.ruleset.colour,
        audience=audience_of(character),
    )


def reply(done: Character | Reversed | UndoPreview, caller: Caller) -> Reply:
    match done:
        case UndoPreview():
            return whisper(_preview_card(done))
        case Repeated(earlier):
            return show(_card_of(earlier, caller))
        case RequestView():
            return request_cards.posted(done, caller)
        case Revised():
            return revised(done)
    return post(_card_of(done, caller))


def _card_of(done: Character | Revised | RequestView, caller: Caller) -> Card:
    if isinstance(done, RequestView):
        return request_cards.card(done, caller)
    return revision_card(done) if isinstance(done, Revised) else sheet_card.card(SheetView(done))
