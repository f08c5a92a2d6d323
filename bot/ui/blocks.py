"""The parts that cards share: a sheet's blocks, a before/after, pools and unspent points."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from bot.db.records import Character
from bot.services.pools import pools_of
from bot.ui.markdown import bar, brief, escape, mention, quoted, small
from rules.core.play_state import PlayState, Pool
from rules.core.sheet import Sheet
from rules.core.text import plural
from rules.core.view import Block, Difference, Row, differences
from rules.mechanics.themes import Themed

POOL_ICONS = {"HP": "❤️", "MP": "🔷"}
STATE_ICONS = {"bloodied": "🩸", "unconscious": "💤"}
LONG_VALUE = 120

_TAG = re.compile(r"[A-Z]{3}")


def heading(title: str) -> str:
    return f"\n-# {title.upper()}"


def _value(text: str) -> str:
    """A number stands out. A price or a bonus stays quiet."""
    return f"· {escape(text)}" if " " in text else f"**{escape(text)}**"


def _row(row: Row) -> str:
    label = f"❔ *{row.label}*" if row.mystery else escape(row.label)
    return f"{label} {_value(row.value)}" if row.value else label


def block_lines(block: Block, *, under_bars: bool = False) -> list[str]:
    if not (rows := [row for row in block.rows if not (under_bars and row.in_a_bar)]):
        return []
    lines = [heading(block.title)]
    if block.columns == 1:
        for row in rows:
            lines.append(_row(row))
            if row.notes:
                lines += [f"-# ↳ {escape(note)}" for note in row.notes]
        return lines
    # Three-letter names line up as a grid in a fixed-width font.
    if all(_TAG.fullmatch(row.label) for row in rows):
        gap, cells = " ", [f"`{row.label} {row.value:>2}`" for row in rows]
    else:
        gap, cells = " · ", [_row(row) for row in rows]
    return lines + [
        gap.join(cells[n : n + block.columns]) for n in range(0, len(cells), block.columns)
    ]


def sheet_lines(sheet: Sheet, *, under_bars: bool = False) -> Iterator[str]:
    for block in sheet.blocks():
        yield from block_lines(block, under_bars=under_bars)
    for row in sheet.prose_rows()[1:]:
        if row.value:
            yield heading(row.label)
            yield from map(escape, filter(str.strip, row.value.splitlines()))


def full_title(ruleset: type[Sheet]) -> str:
    return ruleset.title if ruleset.title == ruleset.game else f"{ruleset.game} {ruleset.title}"


def about(sheet: Sheet) -> tuple[str, str]:
    return sheet.rank(), full_title(type(sheet))


def byline(character: Character) -> str:
    whose = mention(character.owner_id) or "NPC"
    return small(*about(character.sheet), whose, "retired" if character.retired else "")


def changes(before: Sheet, after: Sheet) -> list[Difference]:
    return differences(before.facts(), after.facts())


def _short(change: Difference, limit: int) -> str:
    label = brief(change.label, limit)
    before, after = (brief(value or "", limit) for value in (change.before, change.after))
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


def state(pool: Pool) -> str:
    return f"{STATE_ICONS[pool.state]}\N{NO-BREAK SPACE}{pool.state}" if pool.state else ""


def pool_line(pool: Pool) -> str:
    return f"{POOL_ICONS[pool.name]} {bar(pool)} **{pool.current}**/{pool.maximum} {pool.name}"


def check_lines(condition: PlayState) -> Iterator[str]:
    for sphere, count in condition.severe_checks.items():
        where = "every roll" if sphere == "All" else f"{sphere} rolls"
        yield f"💢 {plural(count, 'severe check')} on {where}"


def condition_lines(character: Character) -> list[str]:
    pools = pools_of(character)
    return [
        *map(pool_line, pools),
        *filter(None, map(state, pools)),
        *check_lines(character.condition),
    ]


def unspent(sheet: Sheet) -> str:
    left = (plural(each.left, each.label.lower().removesuffix("s")) for each in sheet.unspent())
    return f"🪙 To spend: **{text}**" if (text := ", ".join(left)) else ""


def to_reveal(sheet: Sheet) -> str:
    count = undetermined(sheet)
    return f"❔ {plural(count, 'undetermined Theme')}" if count else ""


def undetermined(sheet: Sheet) -> int:
    return len(sheet.undetermined) if isinstance(sheet, Themed) else 0
