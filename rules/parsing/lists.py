"""Lists as people type them: `STR +3, dex=2; 3 Battle Axe`.

Whatever could be read two ways is asked about. Double quotes around a name settle any doubt,
which lets `spell` write every name so that it reads back the same.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TypeVar

from rules.core.refusal import Refusal
from rules.core.text import (
    DASHES,
    ENTRY_LENGTH,
    LIST_LENGTH,
    fold,
    quote,
    required,
    same_name,
    storable,
)
from rules.core.values import LARGEST

T = TypeVar("T")

LONGEST_PIECE = 4 * ENTRY_LENGTH
SIGN = f"[+\\-{DASHES}]"
NUMBER = rf"(?:\+ ?|{SIGN})?\d+"

_QUOTED = re.compile(rf'[ \t]*"((?:[^"\n]|"")+)"(?=[ \t]*(?:$|[\n;,:=]|{NUMBER}))')
_PUNCTUATION = re.compile(r"[\n;,；，、()\[\]{}]|$")
_BULLET = re.compile(r"^(?:[•*·]|-(?= \D)|\d+[.)](?= )) ?")
# Only a list's own heading is skipped. Any other first line might be an entry.
_HEADING = re.compile(
    r"(?i)\A\s*(?:attributes|stats|skills|abilities|themes|motives|feats|equipment):[ \t]*\n"
)
_SEPARATED = re.compile(rf"(.*?) ?[:=：] ?({NUMBER})")
_TRAILING = re.compile(rf"(.*?)(?:^| |(?<=[^\W\d])|(?<=[)?？])|(?=\+|{SIGN}))({NUMBER})")
_BRACKETED = re.compile(rf"(.*?) ?\(({NUMBER})\)")
_LEADING = re.compile(rf"({NUMBER}) (.+)")
_DASHED = re.compile(rf".*(?:[-{DASHES}] |\S[-{DASHES}])\d+")
_LONE_NUMBER = re.compile(rf"(?:^| ){NUMBER}(?:$|[ :])|\w\+\d")
# What is left as a name when two entries lack the comma between them: `Brawn=1 Unarmed=1`.
_RUN_ON = re.compile(rf"(?:[:=：] ?{NUMBER}|\({NUMBER}\)|(?:^| |(?=\+)){SIGN}?\d) \D")
_PLAIN = re.compile(r"[^\W\d_](?:[^\W\d]|[ '’.&/-])*(?<![ -])(?: \([^\W\d]+\))?")


@dataclass(frozen=True)
class Piece:
    """One entry of a list, not yet understood."""

    text: str
    quoted: str | None = None

    def __str__(self) -> str:
        return quote(f"{self.quoted or ''} {self.text}".strip())


def split(text: str, comma_splits: Callable[[str, str], bool] = lambda _, __: True) -> list[Piece]:
    """Cut at new lines, semicolons and commas, never inside brackets or a quoted name."""
    text = _HEADING.sub("", "\n".join(storable(text).splitlines()))
    pieces = []
    for piece in _pieces(text, comma_splits):
        if piece.text or piece.quoted:
            pieces.append(piece)
        check_length(len(pieces))
    return pieces


def check_length(entries: int) -> None:
    if entries > LIST_LENGTH:
        raise Refusal(f"A list holds at most {LIST_LENGTH} entries.")


def _pieces(text: str, comma_splits: Callable[[str, str], bool]) -> Iterator[Piece]:
    start = 0
    while start < len(text):
        name = None
        if quoted := _QUOTED.match(text, start):
            name, start = quoted[1].replace('""', '"'), quoted.end()
        alone = name and text[start : start + 1] == ","
        end = start if alone else _end_of_piece(text, start, comma_splits)
        body = " ".join(text[start:end].split())
        yield Piece(body if name else _BULLET.sub("", body), name)
        start = end + 1


def _end_of_piece(text: str, start: int, comma_splits: Callable[[str, str], bool]) -> int:
    depth = 0
    for found in _PUNCTUATION.finditer(text, start):
        mark, end = found[0], found.start()
        body = text[start:end]
        if len(body.strip()) > LONGEST_PIECE:
            raise Refusal(f"{quote(body)} is too long: an entry has {ENTRY_LENGTH} characters.")
        if mark in ("", "\n"):
            break
        if mark in "([{":
            depth += 1
        elif mark in ")]}":
            depth = max(0, depth - 1)
        elif not depth and (mark in ";；" or comma_splits(body, text[end + 1 : end + 20])):
            break
    if depth:
        raise Refusal(f"{quote(body.strip())} opens a bracket and never closes it.")
    return end


def number(text: str) -> int:
    digits = re.sub(r"\D", "", text)
    if len(digits) > len(str(LARGEST)):
        raise Refusal(f"{quote(text)} is too large: numbers stop at {LARGEST}.")
    return -int(digits) if text[0] in "-" + DASHES else int(digits)


def name_of(piece: Piece) -> str:
    """An entry that is all name."""
    if piece.quoted and piece.text:
        return required(f'"{piece.quoted}" {piece.text}', "The entry")
    return required(piece.quoted or piece.text, "The entry")


def rated(
    piece: Piece, *, numbers_in_names: bool = False, dashes_in_names: bool = True
) -> tuple[str, int | None]:
    """An entry's name, and its number if it has one."""
    text = piece.text
    if _DASHED.fullmatch(text) and (dashes_in_names or re.search(rf"{SIGN} \d+$", text)):
        name, gap, digits = re.split(rf" ?{SIGN}( ?)(?=\d+$)", text)
        if gap or not name.endswith((":", "=")):
            name = piece.quoted or name.rstrip(":= ")
            raise Refusal(f"Is {piece} plus or minus? Write {name} +{digits} or {name} -{digits}.")
    if found := _SEPARATED.fullmatch(text):
        name, digits, numbers_in_names = found[1], found[2], True
    elif found := _BRACKETED.fullmatch(text) or _TRAILING.fullmatch(text):
        name, digits = found[1], found[2]
    elif not piece.quoted and (found := _LEADING.fullmatch(text)):
        name, digits = found[2], found[1]
    elif re.search(r"\d\.\d+$", text):
        raise Refusal(f"{piece} needs a whole number.")
    else:
        return name_of(piece), None
    lone_number = _LONE_NUMBER.search(name) and not numbers_in_names
    if (piece.quoted and name) or lone_number or _RUN_ON.search(name):
        raise Refusal(
            f"{piece} holds more than one number. Put a comma between entries, or double quotes "
            "around a name that has a number in it."
        )
    if not (piece.quoted or name):
        raise Refusal(f"{piece} is a number with no name.")
    return required(piece.quoted or name, "The entry"), number(digits)


def numbered(entry: tuple[str, int | None], what: str = "number") -> tuple[str, int]:
    name, value = entry
    if value is None:
        raise Refusal(f"{quote(name)} has no {what}. Put one after it, as in {quote(name + ' 2')}.")
    return name, value


def unique(entries: Iterable[tuple[str, T]]) -> dict[str, T]:
    found: dict[str, tuple[str, T]] = {}
    for name, value in entries:
        if fold(name) in found:
            raise Refusal(f"{quote(name)} is listed twice. Keep one of them.")
        found[fold(name)] = (name, value)
    return dict(found.values())


def read_ratings(text: str) -> dict[str, int]:
    return unique(numbered(rated(piece)) for piece in split(text))


def spell(name: str) -> str:
    return name if _PLAIN.fullmatch(name) else in_quotes(name)


def in_quotes(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def write_entry(name: str, value: int, others: Iterable[str] = ()) -> str:
    """Quoted where the whole line would be another's name, as with Focus and Focus 2."""
    line = f"{spell(name)} {value}"
    return f"{in_quotes(name)} {value}" if same_name(line, others) else line


def write_ratings(ratings: Mapping[str, int], others: Collection[str] = ()) -> str:
    return "\n".join(write_entry(name, value, others) for name, value in ratings.items())
