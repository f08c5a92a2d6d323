"""Library entries pasted in bulk: as a typed list, or as rows from a spreadsheet."""

import re
from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import NamedTuple

from rules.core.feats import Bonuses, Feat
from rules.core.library import EMPTY_LIBRARY, HIGHEST_RUNG, Ladder, Library, Rung, Shelf
from rules.core.refusal import Refusal
from rules.core.text import DASHES, fold, quote, required, same_name, tidy
from rules.core.view import Block
from rules.parsing import entries, feats, lists, markup, tables, titles
from rules.parsing.tables import Columns, Table

_NAME = ("name", "title")
_FEAT = ("feat", "feats", "talent", "talents", "perk", "perks")
_ABILITY = ("ability", "abilities", "spell", "spells", "power", "powers")
_BONUS = ("bonus", "bonuses")
_DESCRIPTION = ("description", "desc", "effect", "text", "summary")
_COLUMNS: dict[Shelf, Columns] = {
    "feats": {
        "name": (*_NAME, *_FEAT),
        "cost": ("cost", "points", "point", "pts", "fp", "price"),
        "bonus": _BONUS,
        "description": _DESCRIPTION,
    },
    "abilities": {
        "name": (*_NAME, *_ABILITY),
        "cost": ("cost", "mp", "mana"),
        "description": _DESCRIPTION,
    },
    "equipment": {
        "name": (*_NAME, "item", "equipment", "gear", "weapon"),
        "bonus": _BONUS,
        "description": _DESCRIPTION,
    },
    "ladders": {
        "name": (*_NAME, "ladder", "ladders"),
        "level": ("level", "lvl"),
        "feats": (*_FEAT, "gains"),
        "abilities": _ABILITY,
    },
}
_LEVEL = r"(?:(?:level|lvl|lv|l)\.? ?)?(?P<level>\d+)"
_RUNG = re.compile(rf"(?i){_LEVEL}(?: ?[-:.)=\t{DASHES}](?P<gains>.*))?")
# A command's option holds no new lines, so a level may also start in the middle of one.
_NEXT_RUNG = re.compile(rf'(?i)("[^"]*")|[;:,]? ?\b({_LEVEL} ?:)')


class Pasted(NamedTuple):
    entries: Mapping[str, object]
    # Titles and columns that the library has no place for, so that the GM can be told.
    left_out: list[str]
    descriptions: Mapping[str, str] = MappingProxyType({})

    def added_to(self, library: Library, shelf: Shelf) -> Library:
        return library.adding(shelf, self.entries).with_descriptions(shelf, self.descriptions)

    def blocks(self, shelf: Shelf) -> list[Block]:
        """What was read, with its numbers, as the library lists it."""
        shelved = self.added_to(EMPTY_LIBRARY, shelf)
        return [block for block in shelved.blocks() if block.rows]


def read(shelf: Shelf, text: str, library: Library) -> Pasted:
    lines = markup.lines(text)
    table = tables.read(lines, _COLUMNS[shelf])
    if shelf == "ladders":
        table = table or _typed_ladders(lines)
        pasted = Pasted(_ladders(table.rows, library), table.left_out)
    elif table:
        entry = {"feats": _feat, "abilities": _cost, "equipment": _bonuses}[shelf]
        found = lists.unique((_name(row), entry(row)) for row in table.rows)
        words = {_name(r): entries.read_description(r.get("description", "")) for r in table.rows}
        pasted = Pasted(found, table.left_out, {name: w for name, w in words.items() if w})
    else:
        lines, left_out = titles.take_out(lines)
        listed = entries.read(shelf, "\n".join(line.typed for line in lines), {})
        pasted = Pasted(listed.entries, left_out, listed.descriptions)
    if not pasted.entries:
        raise Refusal(f"There are no {shelf} in that.")
    lists.check_length(len(pasted.entries))
    return pasted


def _name(row: dict[str, str]) -> str:
    return required(row.get("name", ""), f"The name in the row {quote(' '.join(row.values()))}")


def _cost(row: dict[str, str]) -> int:
    cell = row.get("cost", "")
    if (cost := tables.whole_number(cell)) is None:
        raise Refusal(
            f"The cost of {quote(_name(row))} should be a whole number, not {quote(cell)}."
        )
    return cost


def _feat(row: dict[str, str]) -> Feat:
    bonuses = _bonuses(row)
    return Feat(cost=_cost(row), bonuses=bonuses)


def _bonuses(row: dict[str, str]) -> Bonuses:
    if "bonus" not in row and (stray := next(filter(feats.are_bonuses, row.values()), None)):
        raise Refusal(f"Is {quote(stray)} a bonus of {quote(_name(row))}? Head its column Bonus.")
    bonus = tidy(row.get("bonus", ""), f"The bonus of {quote(_name(row))}", lists.LONGEST_PIECE)
    return {} if fold(bonus) in ("-", "none", "n/a") else entries.read_bonuses(bonus)


def _parts(lines: list[markup.Line]) -> Iterator[tuple[str, str]]:
    """Each ladder's name and each level apart, with the bullet that it had."""
    for line in lines:
        apart = _NEXT_RUNG.sub(lambda found: found[1] or f"\n{found[2]}", line.plain.strip())
        for part in apart.splitlines():
            # The numbers of a numbered list are its levels.
            bullet = "" if _RUNG.fullmatch(part) else markup.bullet(part)
            if text := part.removeprefix(bullet).strip():
                yield bullet, text


def _typed_ladders(lines: list[markup.Line]) -> Table:
    """A ladder's name, then its levels: `1: Tough, Cleave`, or `Level 1` over a bulleted list."""
    table = Table([], [])
    name = ""
    level = ""
    listed_below = False
    for bullet, text in _parts(lines):
        if rung := _RUNG.fullmatch(text):
            level = rung["level"]
            listed_below = not rung["gains"]
            table.rows.append({"name": name, "level": level, "feats": rung["gains"] or ""})
        elif listed_below and bullet and "#" not in bullet:
            table.rows.append({"name": name, "level": level, "feats": text})
        elif level or not name or titles.names_a_list(name):
            if name and not level:
                table.left_out.append(name)
            name = text.rstrip(":")
            level = ""
            listed_below = False
        else:
            break
    if name and not level:
        raise Refusal(f"{quote(name)} has no levels. Add lines under it, such as 1: Tough, Cleave.")
    return table


def _ladders(rows: list[dict[str, str]], library: Library) -> dict[str, Ladder]:
    gains: dict[str, list[tuple[str, int]]] = {}
    name = ""
    for row in rows:
        # A spreadsheet often names a ladder on its first row only.
        name = required(row.get("name") or name, "A ladder's name")
        name = same_name(name, gains) or name
        cell = row.get("level", "")
        level = tables.whole_number(re.sub(r"(?i)^(?:level|lvl) ?", "", cell))
        if not (level and level <= HIGHEST_RUNG):
            raise Refusal(f"{name}: a level is from 1 to {HIGHEST_RUNG}, not {quote(cell)}.")
        gained = lists.read_names(f"{row.get('feats', '')};{row.get('abilities', '')}")
        gains.setdefault(name, []).extend((each, level) for each in gained)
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
