"""Rows and columns, as a spreadsheet, a CSV file or a Markdown table gives them."""

import csv
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.core.refusal import Refusal
from rules.core.text import listing, quote
from rules.parsing import lists, markup, titles
from rules.parsing.markup import Line

# The words that may head each column. With no header, the columns are in this order, which starts
# with "name" and a number.
Columns = Mapping[str, Sequence[str]]

_SEPARATORS = "\t|,;"
_WHOLE = re.compile(r"\+?(\d+)(?:[.,]0{1,2})? ?[a-zA-Z]*")


class Table(NamedTuple):
    # Cells by column. Those of an unknown column are under its number.
    rows: list[dict[str, str]]
    left_out: list[str]


def read(lines: list[Line], columns: Columns) -> Table | None:
    """None for text that is no table."""
    separators = [each for each in _SEPARATORS if any(each in line.plain for line in lines)]
    for separator in separators:
        if table := _with_header(lines, separator, columns):
            return table
    lines, left_out = titles.take_out(lines)
    for separator in separators:
        # Among commas, words after the last column are as likely to be another entry.
        width = len(columns) - (separator in ",;" and "description" in columns)
        if rows := _without_header(lines, separator, width):
            return Table([_by_column(row, list(columns)) for row in rows], left_out)
    return None


def whole_number(cell: str) -> int | None:
    """Spreadsheets write 2 as 2.0, and people add its unit."""
    found = _WHOLE.fullmatch(cell)
    return lists.number(found[1]) if found else None


def _with_header(lines: list[Line], separator: str, columns: Columns) -> Table | None:
    rows = _rows([line.plain for line in lines], separator)
    for at, row in enumerate(rows):
        header = [_column(cell, columns) for cell in row]
        if len(set(header) - {""}) > 1:
            table = _under(row, header, rows[at + 1 :])
            above = [cell for title in rows[:at] for cell in title if cell]
            return Table(table.rows, above + table.left_out)
    return None


def _under(header_row: list[str], header: list[str], rows: list[list[str]]) -> Table:
    if "name" not in header:
        raise Refusal(f"The header {quote(' '.join(header_row))} needs a column called Name.")
    # Of Spell and Power, the first holds the names.
    first = header.index("name")
    header = ["" if column == "name" and at > first else column for at, column in enumerate(header)]
    lists.unique((column, None) for column in header if column)
    unknown = [cell for cell, column in zip(header_row, header, strict=True) if cell and not column]
    table = Table([], unknown)
    for cells in rows:
        if title := _title(cells, header):
            table.left_out.append(title)
        elif cells != header_row:
            table.rows.append(_by_column(cells, header))
    return table


def _without_header(lines: list[Line], separator: str, width: int) -> list[list[str]]:
    rows = _rows([line.plain.removeprefix(line.bullet) for line in lines], separator)
    # A spreadsheet's margin is copied as empty columns.
    while rows and all(len(row) > 1 and not row[0] for row in rows):
        rows = [row[1:] for row in rows]
    if separator == "\t":
        return rows if any(any(row[1:]) and not row[0].isdigit() for row in rows) else []
    # The others also split typed lists, so every row has to fit. `Tough 1,5` might be one number.
    if separator == "," and all(row[0][-1:].isdigit() for row in rows if row):
        return []
    return rows if all(1 < len(row) <= width and _WHOLE.fullmatch(row[1]) for row in rows) else []


def _rows(lines: list[str], separator: str) -> list[list[str]]:
    if separator == "|":
        lines = [line.strip().removeprefix("|").removesuffix("|") for line in lines]
    # A quoted cell may run over several lines, and needs their ends back.
    rows = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    try:
        return [[re.sub(r"^“([^“”]+)”$", r"\1", cell.strip()) for cell in row] for row in rows]
    except csv.Error as error:
        raise Refusal("A cell is far too long. Is a closing double quote missing?") from error


def _column(cell: str, columns: Columns) -> str:
    """The column that all of a header's words fit. In `Feat points`, the name gives way."""
    meaning = {word: column for column, words in columns.items() for word in words}
    words = re.findall(r"[A-Z]+(?![a-z])|[^\W_][a-z]*", cell)
    meant = {meaning.get(word.lower(), "") for word in words}
    return "" if "" in meant else next((c for c in reversed(list(columns)) if c in meant), "")


def _title(cells: list[str], header: list[str]) -> str:
    """The words of a row that is a total, or a heading between entries."""
    name = dict(zip(header, cells, strict=False)).get("name", "")
    if titles.is_total(name):
        return name
    first, *others = [cell for cell in cells if cell] or [""]
    text = first.removeprefix(markup.bullet(first))
    return text if not others and (text != first or titles.is_heading(text)) else ""


def _by_column(cells: list[str], header: list[str]) -> dict[str, str]:
    if any(cells[len(header) :]):
        raise Refusal(
            f"The row {quote(' '.join(cells))} has more cells than the columns "
            f"{listing(filter(None, header))}. Add a header row that names them."
        )
    return {header[at] or str(at): cell for at, cell in enumerate(cells[: len(header)])}
