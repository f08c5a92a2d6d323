"""The chronicle's pages, and one character's stories."""

from collections.abc import Iterator

from bot.core.audiences import caller_alone
from bot.core.caller import Caller
from bot.db.records import Character
from bot.features.chronicle.service import LAST_PAGE, ChroniclePage, Passage
from bot.routes import chronicle as routes
from bot.routes import printing as printing_routes
from bot.ui.cards import GOLD, PRIMARY, Box, Button, Card, Form, menu
from bot.ui.markdown import brief, day, escape, link, quoted, small


def _lines(passages: list[Passage], caller: Caller) -> Iterator[str]:
    for passage in passages:
        moment, icon, sentence, story = passage
        where = moment.channel_id and link(
            "the moment", caller.guild_id, moment.channel_id, moment.message_id
        )
        head = f"**{brief(sentence, 400)}**" if sentence else "Something happened elsewhere"
        footnote = small(
            day(moment.at), where or "", "told in another channel" if passage.is_withheld else ""
        )
        yield f"\n{icon} {head}\n{footnote}"
        yield from quoted(story)
    if not passages:
        yield "Nothing is written yet. Arrivals, reveals, milestones and farewells come here."


def _head(page: ChroniclePage) -> str:
    place = f"Page {page.number + 1} of {page.pages}" if page.pages > 1 else ""
    return f"## 📖 {escape(page.title)}\n{small('The chronicle', place)}"


def card(page: ChroniclePage, caller: Caller) -> Card:
    about = page.character_id
    at = page.number
    turners = [
        Button("Earlier", routes.chronicle(about, at - 1)) if at else None,
        Button("Later", routes.chronicle(about, at + 1)) if at + 1 < page.pages else None,
        Button("Latest", routes.chronicle(about, LAST_PAGE)) if at + 2 < page.pages else None,
    ]
    actions = []
    if page.passages:
        actions.append(Button("Post", routes.post_chronicle(about, at), PRIMARY))
        actions.append(Button("Print", printing_routes.print_book(about, 0), emoji="🖨️"))
    removable = []
    if caller.is_gm:
        actions.append(Button("Add a note", routes.note_form(about), emoji="🖋️"))
        removable = [
            (each.sentence or "Something elsewhere", routes.strike(about, at, each.moment.id))
            for each in page.passages
        ]
    return Card(
        _head(page),
        _lines(page.passages, caller),
        rows=[turners, actions, menu("Remove an entry…", removable)],
        colour=GOLD,
        audience=caller_alone(caller),
        page_route=routes.chronicle(about, at),
    )


def posted_card(page: ChroniclePage, caller: Caller) -> Card:
    return Card(
        _head(page),
        _lines(page.passages, caller),
        colour=GOLD,
        page_route=routes.chronicle(page.character_id, page.number),
    )


def stories_card(character: Character, passages: list[Passage], caller: Caller) -> Card:
    return Card(
        f"## ✨ Who {escape(character.name)} turned out to be",
        _lines(passages, caller),
        rows=[[Button("Their whole chronicle", routes.chronicle(character.id, 0))]],
        colour=GOLD,
        audience=caller_alone(caller),
        page_route=routes.stories(character.id),
    )


def note_form(character_id: int) -> Form:
    advice = "Whoever can read this channel will find it in /chronicle."
    box = Box("note", "What happened?", help=advice, long=True, required=True)
    return Form("A note for the chronicle", routes.add_note(character_id), [box])
