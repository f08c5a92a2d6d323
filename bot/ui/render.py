"""Cards and forms as Discord's components, inside Discord's limits."""

from collections.abc import Iterator
from io import BytesIO
from itertools import groupby, islice
from typing import Any

import discord
from discord import ui

from bot.ui.cards import RULE, Box, Button, Card, Form, Line, Offer, Option, Picker, Row, route
from bot.ui.markdown import clip, cut

# Discord takes 4,000 characters. However it counts them, text has no fewer bytes.
PAGE_BYTES = 3900
BOX_SIZE = 4000
ROW_LENGTH = 5
PORTRAIT = "portrait.webp"


def _pages(card: Card) -> Iterator[list[Line]]:
    room = PAGE_BYTES - len(f"{card.head}{card.foot}".encode())
    page: list[Line] = []
    used = 0
    for line in card.body:
        if line is None:
            continue
        length = len((line if isinstance(line, str) else line.text).encode()) + 1
        if page and used + length > room:
            yield page
            page, used = [], 0
        page.append(line)
        used += length
    yield page


def _page(card: Card) -> tuple[list[Line], Row]:
    """The lines of the page asked for, or of the last, and the buttons that turn it."""
    pages = list(islice(_pages(card), card.page + 2))
    number = min(card.page, len(pages) - 1)
    lines, has_more = pages[number], number + 1 < len(pages)
    if not card.again:
        return [*lines, "…"] if has_more else lines, []
    back = Button("Back", route("page", number - 1, card.again), emoji="◀️")
    more = Button("More", route("page", number + 1, card.again), emoji="▶️")
    return lines, [back if number else None, more if has_more else None]


def _button(button: Button) -> ui.Button[Any]:
    label = clip(button.label, 80)
    return ui.Button(label=label, custom_id=button.route, style=button.style, emoji=button.emoji)


def _option(option: Option) -> discord.SelectOption:
    return discord.SelectOption(
        label=clip(option.label, 100),
        value=str(option.value),
        description=clip(option.description, 100) if option.description else None,
        default=option.chosen,
    )


def _rows(row: Row) -> Iterator[ui.ActionRow[Any]]:
    if not isinstance(row, Picker):
        buttons = [_button(button) for button in row if button]
        for start in range(0, len(buttons), ROW_LENGTH):
            yield ui.ActionRow(*buttons[start : start + ROW_LENGTH])
    elif row.options:
        select: ui.Select[Any] = ui.Select(
            custom_id=row.route,
            placeholder=clip(row.prompt, 150),
            options=list(map(_option, row.options)),
            max_values=min(row.most, len(row.options)),
        )
        yield ui.ActionRow(select)


def _body(lines: list[Line]) -> Iterator[ui.Item[Any]]:
    for is_text, group in groupby(lines, lambda line: isinstance(line, str) and line != RULE):
        if is_text:
            if text := "\n".join(map(str, group)).strip():
                yield ui.TextDisplay(text)
            continue
        for line in group:
            if isinstance(line, Offer):
                yield ui.Section(line.text, accessory=_button(line.button))
            else:
                yield ui.Separator()


def layout(card: Card) -> ui.LayoutView:
    lines, turners = _page(card)
    items: list[ui.Item[Any]] = [ui.TextDisplay(card.head)]
    if card.portrait:
        items = [ui.Section(*items, accessory=ui.Thumbnail(f"attachment://{PORTRAIT}"))]
    items += _body(lines)
    items += _rows(turners)
    items += _body([RULE, card.foot] if lines and card.foot else [card.foot])
    for row in card.rows:
        items += _rows(row)
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(*items, accent_colour=card.colour))
    # A stopped view is sent but not kept: the router hears every click, restarts and all.
    view.stop()
    return view


def files(card: Card) -> list[discord.File]:
    return [discord.File(BytesIO(card.portrait), PORTRAIT)] if card.portrait else []


def mentions(card: Card) -> discord.AllowedMentions:
    users, roles = ([discord.Object(each) for each in ids] for ids in card.pings)
    return discord.AllowedMentions(everyone=False, users=users or False, roles=roles or False)


def _input(box: Box) -> ui.Item[Any]:
    if box.options:
        options = list(map(_option, box.options))
        return ui.Select(
            custom_id=box.key, options=options, required=box.required, min_values=int(box.required)
        )
    return ui.TextInput(
        custom_id=box.key,
        style=discord.TextStyle.paragraph if box.long else discord.TextStyle.short,
        default=cut(box.text, BOX_SIZE) or None,
        placeholder=clip(box.example, 100) or None,
        required=box.required,
    )


def modal(form: Form) -> ui.Modal:
    dialog = ui.Modal(title=clip(form.title, 45), custom_id=form.route)
    for box in form.boxes:
        help_text = clip(box.help, 100) or None
        dialog.add_item(
            ui.Label(text=clip(box.label, 45), description=help_text, component=_input(box))
        )
    dialog.stop()
    return dialog
