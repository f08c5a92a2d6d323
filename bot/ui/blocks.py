"""A ruleset's blocks as lines of a card: a whole sheet, or what changes on one."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import batched, groupby

from bot.ui.markdown import brief, escape, prose_lines, quoted
from bot.ui.remembering import per_sheet
from rules import registry
from rules.core.ruleset import Ruleset
from rules.core.sheet import Sheet
from rules.core.view import Block, BlockKind, Difference, Row, differences

LONG_VALUE = 120
_TAG = re.compile(r"[A-Z]{3}")


def heading(title: str) -> str:
    return f"\n-# {title.upper()}"


# Every sheet has the same few, such as +1.
@lru_cache(maxsize=256)
def _value(text: str) -> str:
    """A number stands out. A price or a bonus stays quiet."""
    return f"· {escape(text)}" if " " in text else f"**{escape(text)}**"


def _row(row: Row) -> str:
    label = f"❔ *{row.label}*" if row.mystery else escape(row.label)
    return f"{label} {_value(row.value)}" if row.value else label


def block_lines(
    block: Block, *, under_bars: bool = False, marked: Container[str] = ()
) -> list[str]:
    rows = block.rows
    if under_bars and rows:
        rows = [row for row in rows if not row.in_a_bar]
    if not rows:
        return []
    lines = [heading(block.title)]
    if block.columns == 1:
        for row in rows:
            lines.append(f"{_row(row)} ✨" if row.is_theme and row.label in marked else _row(row))
            if row.notes:
                lines += [f"-# ↳ {line}" for note in row.notes for line in prose_lines(note)]
        return lines
    # Three-letter names line up as a grid in a fixed-width font.
    if all(map(_TAG.fullmatch, [row.label for row in rows])):
        gap, cells = " ", [f"`{row.label} {row.value:>2}`" for row in rows]
    else:
        gap, cells = " · ", [_row(row) for row in rows]
    return lines + list(map(gap.join, batched(cells, block.columns, strict=False)))


@per_sheet
def sheet_lines(
    sheet: Sheet, *, under_bars: bool = False, marked: tuple[str, ...] = ()
) -> Sequence[str]:
    """`marked` holds the Themes that came out in play."""
    display = registry.display(sheet)
    lines = []
    for block in display.blocks():
        lines += block_lines(block, under_bars=under_bars, marked=marked)
    for row in display.prose_rows()[1:]:
        if row.value:
            lines += [heading(row.label), *prose_lines(row.value)]
    return lines


def full_title(ruleset: Ruleset) -> str:
    return ruleset.title if ruleset.title == ruleset.game else f"{ruleset.game} {ruleset.title}"


def about(sheet: Sheet) -> tuple[str, str]:
    return registry.display(sheet).rank(), full_title(registry.ruleset_of(sheet))


def changes(before: Sheet, after: Sheet) -> list[Difference]:
    return differences(registry.display(before).facts(), registry.display(after).facts())


def _short(change: Difference, limit: int) -> str:
    label = brief(change.label, limit)
    before, after = (
        " ".join(prose_lines(value or "", limit))
        if change.kind is BlockKind.PROSE
        else brief(value or "", limit)
        for value in (change.before, change.after)
    )
    if change.before is None:
        return f"➕ {label} **{after}**" if after else f"➕ {label}"
    if change.after is None:
        return f"➖ ~~{f'{label} {before}'.strip()}~~"
    return f"{label} {before} → **{after or 'none'}**".lstrip()


def change_lines(found: Iterable[Difference]) -> Iterator[str]:
    for title, group in groupby(found, lambda change: change.block):
        if title:
            yield heading(title)
        for change in group:
            if max(len(change.before or ""), len(change.after or "")) <= LONG_VALUE:
                yield _short(change, 500)
                continue
            for word, text in (("was", change.before), ("is now", change.after)):
                if text:
                    yield f"{escape(change.label)} {word}:"
                    yield from quoted(text)


def gain_lines(before: Sheet, after: Sheet) -> Iterator[str]:
    """One character's part of a card about many."""
    yield f"### {escape(after.name)}"
    found = changes(before, after)
    yield from change_lines(change._replace(block="") for change in found)
    if not found:
        yield "-# Gains nothing from this."


def summary(found: list[Difference], most: int) -> list[str]:
    """A few short lines, for cards that list many changes."""
    return [_short(change, 24) for change in found[:most]] + and_more(len(found) - most)


def and_more(count: int) -> list[str]:
    return [f"-# and {count} more"] if count > 0 else []
