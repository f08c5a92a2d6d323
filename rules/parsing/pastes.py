"""Library entries pasted in bulk: as a typed list, or as rows from a spreadsheet."""

import csv
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rules.core.feats import describe_bonuses
from rules.core.library import HIGHEST_RUNG, Ladder, Library, Rung, Shelf
from rules.core.refusal import Refusal
from rules.core.text import fold, listing, quote, required, same_name, storable, tidy
from rules.parsing import feats, lists

_NAME = ("name", "title")
_COLUMNS: dict[Shelf, dict[str, tuple[str, ...]]] = {
    "feats": {
        "name": (*_NAME, "feat", "feats", "featname"),
        "cost": ("cost", "points", "featpoints", "fp", "price"),
        "bonus": ("bonus", "bonuses"),
    },
    "abilities": {
        "name": (*_NAME, "ability", "abilities", "abilityname"),
        "cost": ("cost", "mp", "mpcost", "costmp", "mana"),
    },
    "ladders": {
        "name": (*_NAME, "ladder", "ladders"),
        "level": ("level", "lvl"),
        "feats": ("feats", "feat", "gains"),
        "abilities": ("abilities", "ability"),
    },
}


class Pasted(NamedTuple):
    entries: Mapping[str, object]
    # Titles and columns that the library has no place for, so that the GM can be told.
    left_out: list[str]


def read(shelf: Shelf, text: str, library: Library) -> Pasted:
    # Backticks are the edges of a code block, as in text copied out of Discord.
    lines = [
        line for line in storable(text).splitlines() if not re.fullmatch(r"```\w*|[\s,;]*", line)
    ]
    rows, left_out = _table(shelf, lines)
    if rows and fold(rows[-1].get("name", "")).rstrip(":") in ("total", "totals", "sum"):
        left_out.append(rows.pop()["name"])
    found: Mapping[str, object]
    if shelf == "ladders":
        found = _ladders(list(_typed_rungs(lines)) if rows is None else rows, library)
    else:
        if rows is not None:
            lines = [_as_typed(row) for row in rows]
        elif lines and re.fullmatch(r'[^\d;,"]+:', title := lines[0].strip()):
            lines, left_out = lines[1:], [title.removesuffix(":")]
        text = "\n".join(lines)
        found = feats.read_feats(text, {}) if shelf == "feats" else feats.read_abilities(text, {})
    if not found:
        raise Refusal(f"There are no {shelf} in that.")
    return Pasted(found, left_out)


def _table(shelf: Shelf, lines: list[str]) -> tuple[list[dict[str, str]] | None, list[str]]:
    """Rows by column. Text is a table if it has tabs, or a header that shows its separator."""
    meaning = {word: column for column, words in _COLUMNS[shelf].items() for word in words}
    for separator in "\t,;|":
        table = _rows(lines, separator)
        for at, row in enumerate(table):
            header = [meaning.get(re.sub(r"[\W_]", "", fold(cell)), "") for cell in row]
            if "name" in header and len(set(header) - {""}) > 1:
                known = [column for column in header if column]
                lists.unique((column, None) for column in known)
                above = [cell for title in table[:at] for cell in title if cell]
                unused = [
                    cell for cell, known in zip(row, header, strict=True) if cell and not known
                ]
                body = [cells for cells in table[at + 1 :] if cells != row]
                return [_cells(cells, header) for cells in body], above + unused
        if separator == "\t" and any("\t" in line.strip() for line in lines):
            title = table.pop(0)[:1] if not re.search(r"\d|\S\t+\S", lines[0]) else []
            return [_cells(cells, list(_COLUMNS[shelf])) for cells in table], title
    return None, []


def _rows(lines: list[str], separator: str) -> list[list[str]]:
    # A quoted cell may run over several lines, and needs their ends back.
    rows = csv.reader((f"{line}\n" for line in lines), delimiter=separator)
    try:
        return [[cell.strip() for cell in row] for row in rows]
    except csv.Error as error:
        raise Refusal("A cell is far too long. Is a closing double quote missing?") from error


def _whole(cell: str) -> str:
    """Spreadsheets write 2 as 2.0."""
    return re.sub(r"[.,]0{1,2}$", "", cell)


def _cells(cells: list[str], header: list[str]) -> dict[str, str]:
    if any(cells[len(header) :]):
        raise Refusal(
            f"The row {quote(' '.join(cells))} has more cells than the columns "
            f"{listing(filter(None, header))}. Add a header row that names them."
        )
    return dict(zip(header, cells, strict=False))


def _as_typed(row: dict[str, str]) -> str:
    name = required(row.get("name", ""), f"The name in the row {quote(' '.join(row.values()))}")
    cost = _whole(row.get("cost", ""))
    if not re.fullmatch(r"\+?\d+ ?[a-zA-Z]*", cost):
        raise Refusal(f"The cost of {quote(name)} should be a whole number, not {quote(cost)}.")
    bonus = tidy(row.get("bonus", ""), f"The bonus of {quote(name)}", lists.LONGEST_PIECE)
    bonus = (
        "" if fold(bonus) in ("-", "none", "n/a") else describe_bonuses(feats.read_bonuses(bonus))
    )
    return f"{lists.in_quotes(name)} {cost}" + (f": {bonus}" if bonus else "")


def _typed_rungs(lines: list[str]) -> Iterator[dict[str, str]]:
    """A ladder's name on a line of its own, then lines such as `1: Tough, Cleave`."""
    name, has_rungs = "", True
    # A command's option holds no new lines, so there a semicolon may come before a level.
    parts = (part for line in lines for part in re.split(r"(?i);(?= ?(?:level )?\d+ ?:)", line))
    for line in map(str.strip, parts):
        if rung := re.fullmatch(r"(?i)(?:level|lvl|l)? ?(\d+) ?[:.)=-](.*)", line):
            has_rungs = True
            yield {"name": name, "level": rung[1], "feats": rung[2]}
        elif has_rungs:
            name, has_rungs = line.removesuffix(":"), False
        else:
            break
    if not has_rungs:
        raise Refusal(f"{quote(name)} has no levels. Add lines under it, such as 1: Tough, Cleave.")


def _ladders(rows: list[dict[str, str]], library: Library) -> dict[str, Ladder]:
    gains: dict[str, list[tuple[str, int]]] = {}
    name = ""
    for row in rows:
        # A spreadsheet often names a ladder on its first row only.
        name = required(row.get("name") or name, "A ladder's name")
        name = same_name(name, gains) or name
        level = _whole(row.get("level", ""))
        if not (re.fullmatch(r"\d{1,3}", level) and 1 <= int(level) <= HIGHEST_RUNG):
            raise Refusal(f"{name}: a level is from 1 to {HIGHEST_RUNG}, not {quote(level)}.")
        pieces = lists.split(f"{row.get('feats', '')};{row.get('abilities', '')}")
        gains.setdefault(name, []).extend((lists.name_of(p), int(level)) for p in pieces)
        lists.check_length(len(gains))
    return {name: _ladder(name, lists.unique(gained), library) for name, gained in gains.items()}


def _ladder(name: str, levels: dict[str, int], library: Library) -> Ladder:
    rungs: dict[int, Rung] = {}
    for typed, level in levels.items():
        feat, ability = same_name(typed, library.feats), same_name(typed, library.abilities)
        rung = rungs.get(level, Rung.blank())
        if feat and ability:
            raise Refusal(f"{name}: {quote(typed)} is both a feat and an ability. Rename one.")
        if feat:
            rungs[level] = rung.replace(feats={**rung.feats, feat: library.feats[feat]})
        elif ability:
            cost = library.abilities[ability]
            rungs[level] = rung.replace(abilities={**rung.abilities, ability: cost})
        else:
            raise Refusal(f"{name}: add {quote(typed)} to the library's feats or abilities first.")
    return Ladder.parse({"name": name, "rungs": rungs})
