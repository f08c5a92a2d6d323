"""Lists as people type them: `STR +3, dex=2; 3 Battle Axe`.

Whatever could be read two ways is asked about. Double quotes around a name settle any doubt,
which lets `spell` write every name so that it reads back the same.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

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
from rules.parsing import markup

LONGEST_PIECE = 4 * ENTRY_LENGTH
SIGN = f"[+\\-{DASHES}]"
NUMBER = rf"(?:\+ ?|{SIGN})?\d+"
SECTION = "(?:tier|level|lvl|rank)"
COST_LABEL = "(?:mp|fp|costs?)"

CommaRule = Callable[[str, str], bool]

_QUOTED = re.compile(
    r'(?:"(?P<straight>(?:[^"]|"")+)"|[“”„](?P<curly>[^“”]+)[“”"])'
    rf"(?=\s*(?:$|[;,:=|·•(\[]|\.$|{SIGN}|and [\"“]|\d))"
)
_PHRASE_MARKS = r"[()\[\]{}]|[;；]|(?P<comma>[,，、]|(?<=\d) (?=and ))|$"
_MARKS = rf"{_PHRASE_MARKS}|\||(?<=\s)(?:[·•●→]|->|\.\.+)(?=\s)"
_AND = re.compile(r"\s*(?:(?:and|&) )?")
# A line that holds one phrase, in which asterisks and the like are text: `The *real* king`.
_ONE_PHRASE = re.compile(r"[^\W\d][^+;]*(?<!:)(?: \+\d+)?")
# Only a list's own title or header row is skipped. Any other first line might be an entry.
_TITLE = "attributes|stats|skills|abilities|themes|motives|feats|equipment"
_COLUMN = "(?:name|attribute|stat|skill|ability|feat|item|rating|rank|value|score|cost|mp|bonus)"
_HEADING = re.compile(rf"(?i)[-#| ]*(?:{_TITLE}|{_COLUMN}(?: *[\t|,;] *{_COLUMN})+)[:| ]*")
_TITLE_IN_LINE = re.compile(rf"(?i)\A(?:{_TITLE}): (?=[^\W\d])")
_SEPARATED = re.compile(rf"(.*?) ?(?:[:=：,]|\|(?= ?\d)) ?({NUMBER})")
_TRAILING = re.compile(rf"(.*?)(?:^| |(?<=[^\W\d])|(?<=[)?？])|(?=\+|{SIGN}))({NUMBER})")
_BRACKETED = re.compile(rf"(.*?) ?[(\[]({NUMBER})[)\]]")
_LEADING = re.compile(rf"({NUMBER}) (.+)")
_DASHED = re.compile(rf".*(?:[-{DASHES}] |\S[-{DASHES}])\d+")
_LONE_NUMBER = re.compile(rf"(?:^| ){NUMBER}(?:$|[ :]|[./]\D)|\w\+\d")
# What is left as a name when two entries lack the comma between them: `Brawn=1 Unarmed=1`.
_RUN_ON = re.compile(rf"(?:[:=：] ?{NUMBER}|\({NUMBER}\)|(?:^| |(?=\+)){SIGN}?\d) \D")
_PLAIN = re.compile(r"[^\W\d_](?:[^\W\d_]|[ '’.&/-])*(?<![ -])(?: \([^\W\d_]+\))?")
# Plain names that would still be taken for a heading, a joining word or a mark.
_MISLEADING = re.compile(rf"(?i)^(?:{_TITLE}|{SECTION})\W*$|^and\b|- | \.| {COST_LABEL}$")


@dataclass(frozen=True)
class Piece:
    """One entry of a list, not yet understood."""

    text: str
    quoted: str | None = None
    bullet: str = ""
    # The mark between it and the entry before, unless it starts its line.
    after: str = ""

    def __str__(self) -> str:
        return quote(f"{self.quoted or ''} {self.text}".strip())


def is_its_number(entry: Piece, piece: Piece) -> bool:
    """A number alone belongs to the name before it: `Roar,2` or `Spark | 5`."""
    return bool(re.fullmatch(NUMBER, piece.text)) and not re.search(r"\d", entry.text)


def split(
    text: str,
    comma_splits: CommaRule | None = None,
    *,
    continues: Callable[[Piece, Piece], bool] = is_its_number,
) -> list[Piece]:
    """Cut at new lines, semicolons, commas and bars, never inside brackets or a quoted name.

    A list with a comma rule of its own holds phrases, whose punctuation is mostly text.
    """
    pieces: list[Piece] = []
    for line in _lines(text, phrases=comma_splits is not None):
        for piece in _as_meant(list(_pieces(line, comma_splits))):
            if pieces and not (piece.quoted or piece.bullet) and continues(pieces[-1], piece):
                whole = f"{pieces[-1].text.rstrip(':=')}: {piece.text}"
                pieces[-1] = replace(pieces[-1], text=_short(whole))
            else:
                pieces.append(piece)
            check_length(len(pieces))
    return pieces


def check_length(entries: int) -> None:
    if entries > LIST_LENGTH:
        raise Refusal(f"A list holds at most {LIST_LENGTH} entries.")


def _short(text: str) -> str:
    if len(text.strip()) > LONGEST_PIECE:
        raise Refusal(f"{quote(text)} is too long: an entry has {ENTRY_LENGTH} characters.")
    return text


def _lines(text: str, *, phrases: bool) -> Iterator[str]:
    lines = list(filter(None, map(str.strip, storable(text).splitlines())))
    for at, line in enumerate(lines):
        if phrases and _ONE_PHRASE.fullmatch(line):
            yield line
        elif len(lines) == 1 or not markup.is_blank(line):
            line = markup.plain(line)
            if at or len(lines) == 1 or not _HEADING.fullmatch(line):
                yield _TITLE_IN_LINE.sub("", line)


def _pieces(line: str, comma_splits: CommaRule | None) -> Iterator[Piece]:
    after = ""
    while line:
        bullet = markup.bullet(line)
        line, name = line.removeprefix(bullet), None
        if quoted := _QUOTED.match(line):
            name = quoted["curly"] or quoted["straight"].replace('""', '"')
            line = line[quoted.end() :]
        # After a quoted name, a comma cannot be part of it.
        end = (name and re.match(r"\s*(?:,|(?=and )|\.$)", line)) or _end(line, comma_splits)
        body = " ".join(line[: end.start()].split())
        if body or name:
            yield Piece(body, name, bullet.strip(), after)
        line, after = _AND.sub("", line[end.end() :], count=1), end[0].strip() or ","


def _end(line: str, comma_splits: CommaRule | None) -> re.Match[str]:
    """The mark that ends the line's first entry."""
    depth = 0
    for mark in re.finditer(_PHRASE_MARKS if comma_splits else _MARKS, line):
        body = _short(line[: mark.start()])
        if mark[0] in ("(", "[", "{"):
            depth += 1
        elif mark[0] in (")", "]", "}"):
            depth = max(0, depth - 1)
        elif not depth and (
            not (comma_splits and mark["comma"]) or comma_splits(body, line[mark.end() :])
        ):
            return mark
    raise Refusal(f"{quote(line)} opens a bracket and never closes it.")


def _as_meant(pieces: list[Piece]) -> list[Piece]:
    """In a sentence such as `“Spy 3” and “Cook 2”`, the quotes hold whole entries."""
    whole = [p.quoted for p in pieces if p.quoted and not p.text and _ends_in_number(p.quoted)]
    return list(map(Piece, whole)) if len(whole) == len(pieces) > 1 else pieces


def _ends_in_number(text: str) -> bool:
    return bool(re.fullmatch(NUMBER, _short(text).rpartition(" ")[2]))


def number(text: str) -> int:
    digits = re.sub(r"\D", "", text)
    if len(digits) > len(str(LARGEST)):
        raise Refusal(f"{quote(text)} is too large: numbers stop at {LARGEST}.")
    return -int(digits) if text[0] in "-" + DASHES else int(digits)


def name_of(piece: Piece) -> str:
    """An entry that is all name."""
    if "#" in piece.bullet:
        raise Refusal(f"Is {piece} a heading? Take it away, or take away its #.")
    if piece.quoted and piece.text:
        return required(f'"{piece.quoted}" {piece.text}', "The entry")
    return required(piece.quoted or piece.text, "The entry")


def rated(
    piece: Piece, *, numbers_in_names: bool = False, dashes_in_names: bool = True
) -> tuple[str, int | None]:
    """An entry's name, and its number if it has one."""
    if numbers_in_names and piece.quoted and not piece.text and _ends_in_number(piece.quoted):
        piece = Piece(piece.quoted)
    text = re.sub(r"(?<=[\d)])\.$", "", piece.text)
    if piece.bullet.endswith(("-", *DASHES)) and re.fullmatch(r"\d+ \D+", text):
        digits, name = text.split(" ", 1)
        raise _plus_or_minus(replace(piece, text=f"{piece.bullet} {text}"), name, digits)
    if _DASHED.fullmatch(text) and (dashes_in_names or re.search(rf"{SIGN} \d+$", text)):
        name, gap, digits = re.split(rf" ?{SIGN}( ?)(?=\d+$)", text)
        if gap or not name.endswith((":", "=")):
            raise _plus_or_minus(piece, piece.quoted or name.rstrip(":= "), digits)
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


def _plus_or_minus(piece: Piece, name: str, digits: str) -> Refusal:
    return Refusal(f"Is {piece} plus or minus? Write {name} +{digits} or {name} -{digits}.")


def numbered(entry: tuple[str, int | None], what: str = "number") -> tuple[str, int]:
    name, value = entry
    if value is None:
        raise Refusal(f"{quote(name)} has no {what}. Put one after it, as in {spell(name)} 2.")
    return name, value


def unique[T](entries: Iterable[tuple[str, T]]) -> dict[str, T]:
    found: dict[str, tuple[str, T]] = {}
    for name, value in entries:
        if fold(name) in found:
            raise Refusal(f"{quote(name)} is listed twice. Keep one of them.")
        found[fold(name)] = (name, value)
    return dict(found.values())


def read_names(text: str) -> list[str]:
    """Names in the order typed, repeats included: `Orc, Bat, Rat`."""
    return [name_of(piece) for piece in split(text, continues=lambda _, __: False)]


def read_ratings(text: str) -> dict[str, int]:
    return unique(numbered(rated(piece)) for piece in split(text))


def spell(name: str) -> str:
    return name if _PLAIN.fullmatch(name) and not _MISLEADING.search(name) else in_quotes(name)


def in_quotes(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def write_entry(name: str, value: int, others: Iterable[str] = ()) -> str:
    """Quoted where the whole line would be another's name, as with Focus and Focus 2."""
    line = f"{spell(name)} {value}"
    return f"{in_quotes(name)} {value}" if same_name(line, others) else line


def write_ratings(ratings: Mapping[str, int], others: Collection[str] = ()) -> str:
    return "\n".join(write_entry(name, value, others) for name, value in ratings.items())
