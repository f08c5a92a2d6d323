"""Cards and forms as Discord's components, inside Discord's limits."""

from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO
from itertools import batched, islice
from typing import Any

import discord
import orjson
from discord import ComponentType, ui

from bot.core.seat import digest
from bot.routes.route import page_of, stamped
from bot.ui.cards import (
    RULE,
    Alert,
    Box,
    Button,
    Card,
    Controls,
    Download,
    Form,
    Line,
    Offer,
    Option,
    Picker,
)
from bot.ui.markdown import clip, cut, with_names

Component = dict[str, Any]

# Discord takes 4,000 characters. However it counts them, text has no fewer bytes.
PAGE_BYTES = 3900
# It fails at about 10,000 bytes for all of a message's strings. This is for pickers' options.
OPTIONS_BYTES = 4000
BOX_SIZE = 4000
ROW_LENGTH = 5
PORTRAIT = "portrait.webp"


class Components(ui.LayoutView):
    """Hands discord.py the payload as it is, which is quicker than an object for every part.

    It is finished from the start, so discord.py keeps nothing: the router hears every click.
    """

    timeout = None

    # A view's own set-up is all for items and timeouts, and this has neither.
    def __init__(self, components: list[Component], *, is_card: bool = True) -> None:
        self.components = components
        self.is_card = is_card

    def is_finished(self) -> bool:
        return True

    def is_dispatchable(self) -> bool:
        return False

    def to_components(self) -> list[Component]:
        return self.components

    def has_components_v2(self) -> bool:
        return self.is_card


def _pages(card: Card, names: Mapping[int, str], room: int) -> Iterator[list[Line]]:
    page: list[Line] = []
    used = 0
    for line in card.body:
        if isinstance(line, str):
            if "<@" in line:
                line = with_names(line, names)
            length = len(line.encode()) + 1
        elif line:
            length = len(line.text.encode()) + 1
        else:
            continue
        if used + length > room and page:
            yield page
            page, used = [], 0
        page.append(line)
        used += length
    yield page


def _page(card: Card, names: Mapping[int, str], room: int) -> tuple[list[Line], Controls]:
    """The lines of the page asked for, or of the last, and the buttons that turn it."""
    pages = list(islice(_pages(card, names, room), card.page + 2))
    at = min(card.page, len(pages) - 1)
    has_more = at + 1 < len(pages)
    if not card.page_route:
        return [*pages[at], "…"] if has_more else pages[at], None
    back = page_of(card.page_route, at - 1) if at else card.earlier
    more = page_of(card.page_route, at + 1) if has_more else card.later
    return pages[at], [
        Button("Back", back, emoji="◀️") if back else None,
        Button("More", more, emoji="▶️") if more else None,
    ]


def _text(content: str) -> Component:
    return {"type": ComponentType.text_display.value, "content": content}


def _section(text: str, accessory: Component) -> Component:
    kind = ComponentType.section.value
    return {"type": kind, "components": [_text(text)], "accessory": accessory}


def _button(button: Button) -> Component:
    drawn: Component = {
        "type": ComponentType.button.value,
        "style": int(button.style),
        "label": clip(button.label, 80),
        "custom_id": button.route,
    }
    return drawn | {"emoji": {"name": button.emoji}} if button.emoji else drawn


def _option(option: Option) -> Component:
    drawn: Component = {"label": clip(option.label, 100), "value": str(option.value)}
    if option.description:
        drawn["description"] = clip(option.description, 100)
    if option.selected:
        drawn["default"] = True
    return drawn


def _options(options: Sequence[Option], room: int) -> list[Component]:
    """If they take more bytes than there is room for, the longest texts are cut."""
    drawn = list(map(_option, options))
    if len(orjson.dumps(drawn)) > room:
        texts = [(each, key) for each in drawn for key in ("label", "description") if key in each]
        share = (room - sum(len(each["value"].encode()) for each in drawn)) // len(texts)
        for each, key in texts:
            if len(text := each[key].encode()) > share:
                each[key] = f"{text[: share - len('…'.encode())].decode(errors='ignore')}…"
    return drawn


def _rows(controls: Controls, room: int = OPTIONS_BYTES) -> Iterator[Component]:
    row = ComponentType.action_row.value
    if controls is None:
        return
    if not isinstance(controls, Picker):
        for buttons in batched(filter(None, controls), ROW_LENGTH, strict=False):
            yield {"type": row, "components": list(map(_button, buttons))}
    elif controls.options:
        select = {
            "type": ComponentType.select.value,
            "custom_id": controls.route,
            "placeholder": clip(controls.prompt, 150),
            "options": _options(controls.options, room),
            "min_values": 1,
            "max_values": min(controls.most, len(controls.options)),
        }
        yield {"type": row, "components": [select]}


def _body(lines: list[Line]) -> Iterator[Component]:
    run: list[str] = []
    for line in (*lines, None):
        if isinstance(line, str) and line != RULE:
            run.append(line)
            continue
        if text := "\n".join(run).strip():
            yield _text(text)
        run = []
        if isinstance(line, Offer):
            yield _section(line.text, _button(line.button))
        elif line:
            yield {"type": ComponentType.separator.value}


def layout(card: Card, names: Mapping[int, str]) -> Components:
    head, foot = (with_names(text, names) for text in (card.head, card.foot))
    lines, turners = _page(card, names, PAGE_BYTES - len(f"{head}{foot}".encode()))
    items = [_text(head)]
    if card.portrait:
        media = {"url": f"attachment://{PORTRAIT}"}
        items = [_section(head, {"type": ComponentType.thumbnail.value, "media": media})]
    items += _body(lines)
    items += _rows(turners)
    items += _body([RULE, foot] if lines and foot else [foot])
    pickers = sum(isinstance(row, Picker) for row in card.rows)
    for row in card.rows:
        items += _rows(row, OPTIONS_BYTES // (pickers or 1))
    kind = ComponentType.container.value
    return Components([{"type": kind, "accent_color": card.colour, "components": items}])


def as_posted(message: discord.Message) -> Components:
    return Components([dict(component.to_dict()) for component in message.components])


def renew_pickers(components: list[Component], stamp: int) -> None:
    """A client leaves a picker on its last choice, and dead to that choice, until it changes."""
    for component in components:
        if component["type"] == ComponentType.select.value:
            component["custom_id"] = stamped(component["custom_id"], stamp)
        renew_pickers(component.get("components", []), stamp)


def files(content: Card | Download) -> list[discord.File]:
    if isinstance(content, Download):
        return [discord.File(BytesIO(content.data), content.filename)]
    return [discord.File(BytesIO(content.portrait), PORTRAIT)] if content.portrait else []


def alert(alert: Alert, names: Mapping[int, str]) -> dict[str, Any]:
    """As arguments for any of discord.py's ways to send."""
    users, roles = ([discord.Object(each) for each in ids] or False for ids in alert.pings)
    return {
        "content": f"{alert.pings} {with_names(alert.text, names)}",
        "view": Components(list(_rows(alert.buttons)), is_card=False),
        "allowed_mentions": discord.AllowedMentions(everyone=False, users=users, roles=roles),
    }


def _input(box: Box) -> ui.Item[Any]:
    if box.options:
        return ui.Select(
            custom_id=box.key,
            options=[discord.SelectOption(**_option(option)) for option in box.options],
            required=box.required,
            min_values=int(box.required),
            max_values=min(box.most, len(box.options)),
        )
    return ui.TextInput(
        custom_id=box.key,
        style=discord.TextStyle.paragraph if box.long else discord.TextStyle.short,
        default=cut(box.text, BOX_SIZE) or None,
        placeholder=clip(box.example, 100) or None,
        required=box.required,
    )


def modal(form: Form) -> ui.Modal:
    # A phone keeps a dismissed form's text by its custom_id, and prefers that to ours.
    custom_id = stamped(form.route, digest([(b.key, b.text, b.options) for b in form.boxes]))
    dialog = ui.Modal(title=clip(form.title, 45), custom_id=custom_id)
    for box in form.boxes:
        help_text = clip(box.help, 100) or None
        dialog.add_item(
            ui.Label(text=clip(box.label, 45), description=help_text, component=_input(box))
        )
    dialog.stop()
    return dialog
