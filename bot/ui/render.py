"""Cards and forms as Discord's components, inside Discord's limits."""

from collections.abc import Iterator
from io import BytesIO
from itertools import groupby, islice
from typing import Any

import discord
from discord import ui

from bot.ui.cards import RULE, Box, Button, Card, Form, Line, Offer, Option, Picker, Row, route
from bot.ui.markdown import clip, cut, size

# Discord takes 4,000 characters, about 10,000 bytes and 40 components.
PAGE_SIZE, PAGE_BYTES, PAGE_RULES = 3600, 8500, 4
BOX_SIZE = 4000
ROW_LENGTH = 5
PORTRAIT = "portrait.webp"


def _pages(card: Card) -> Iterator[list[Line]]:
    frame = card.head + card.foot
    empty = (size(frame), len(frame.encode()), 0)
    page: list[Line] = []
    units, octets, rules = empty
    for line in card.body:
        text = line if isinstance(line, str) else line.text
        cost = (size(text) + 1, len(text.encode()) + 1, line == RULE)
        units, octets, rules = units + cost[0], octets + cost[1], rules + cost[2]
        if page and (units > PAGE_SIZE or octets > PAGE_BYTES or rules > PAGE_RULES):
            yield page
            page, (units, octets, rules) = [], map(sum, zip(empty, cost, strict=True))
        page.append(line)
    yield page


def _page(card: Card) -> tuple[list[Line], list[Button]]:
    """The lines of the page asked for, or of the last, and the buttons that turn it."""
    pages = list(islice(_pages(card), card.page + 2))
    number = min(card.page, len(pages) - 1)
    lines, has_more = pages[number], number + 1 < len(pages)
    if not card.redraw:
        return lines + ["…"] * has_more, []
    back = Button("Back", route("page", number - 1, card.redraw), emoji="◀️")
    more = Button("More", route("page", number + 1, card.redraw), emoji="▶️")
    return lines, [back] * (number > 0) + [more] * has_more


def _button(button: Button) -> ui.Button[Any]:
    label = clip(button.label, 80)
    return ui.Button(label=label, custom_id=button.route, style=button.style, emoji=button.emoji)


def _option(option: Option) -> discord.SelectOption:
    return discord.SelectOption(
        label=clip(option.label, 100),
        value=str(option.value),
        description=clip(option.description, 100) or None,
        default=option.chosen,
    )


def _rows(row: Row) -> Iterator[ui.ActionRow[Any]]:
    if not isinstance(row, Picker):
        for start in range(0, len(row), ROW_LENGTH):
            yield ui.ActionRow(*map(_button, row[start : start + ROW_LENGTH]))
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


def view(card: Card) -> ui.LayoutView:
    lines, turners = _page(card)
    items: list[ui.Item[Any]] = [ui.TextDisplay(card.head)]
    if card.portrait:
        items = [ui.Section(*items, accessory=ui.Thumbnail(f"attachment://{PORTRAIT}"))]
    items += _body(lines)
    items += _rows(turners)
    if card.foot:
        items += [ui.Separator()] * bool(lines) + [ui.TextDisplay(card.foot)]
    for row in card.rows:
        items += _rows(row)
    layout = ui.LayoutView(timeout=None)
    layout.add_item(ui.Container(*items, accent_colour=card.colour))
    # A stopped view is sent but not kept: the router hears every click, restarts and all.
    layout.stop()
    return layout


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
