"""Lists whose entries say what they do: `Darkvision 1: see in the dark`, `Focus 2: Blades +1`.

Descriptions and bonuses to skills are cut out here, and `feats` reads what is left.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from rules.core.effects import DESCRIPTION_LENGTH, EntryKind
from rules.core.feats import MOST_BONUSES, STATISTICS, Bonuses
from rules.core.refusal import Refusal
from rules.core.text import DASHES, listing, quote, required, storable, tidy
from rules.parsing import feats, lists, markup
from rules.parsing.costs import UNIT
from rules.parsing.lists import NUMBER, SIGN

_READERS: dict[EntryKind, Callable[[str, Any], dict[str, Any]]] = {
    "feats": feats.read_feats,
    "abilities": feats.read_abilities,
    "equipment": feats.read_equipment,
}
_QUOTED = r'"(?:[^"]|"")+"|“[^“”]+”'
_DASH = f" [-{DASHES}] "
_MARK = re.compile(rf"{_QUOTED}|\([^()]*\)|(?P<mark>:|{_DASH})")
_COST = rf"\d[)\]]?(?: ?{UNIT})?[)\]]?"
_AFTER_A_COST = re.compile(rf"(?i){_COST} ?$")
_AFTER_A_TITLE = re.compile(r"(?i)^\W*equipment$")
_ONLY_A_NUMBER = re.compile(
    rf"(?i)\s*(?:(?:cost:? ?)?{NUMBER}(?: ?{UNIT})?\.?\s*)?(?:$|[,;:(]|\|(?!\|))"
)

_WORD = r"(?!and\b)[^\W\d_][\w'’-]{0,29}(?<![\d-])"
_SKILL = rf"{_QUOTED}|(?=[A-Z]){_WORD}(?: {_WORD}){{0,2}}(?: \(\w+\))?|{_WORD}"
_TITLED_SKILL = rf"{_QUOTED}|{_WORD}(?: (?=[A-Z]){_WORD}){{0,2}}"
_SKILL_BONUS = re.compile(
    rf"(?P<name>{_SKILL})(?: ?(?=\+)| (?={SIGN}))(?P<number>{NUMBER})"
    rf"|(?={SIGN})(?P<first>{NUMBER}) (?:to )?(?P<last>{_TITLED_SKILL})"
)
_GAP = re.compile(r"(?:[ ,;:&/]|and )*")
_BEFORE_WORDS = re.compile(rf"\. +|{_DASH}|: +")
_NOTHING_MORE = re.compile(r"[ .]*$|\s*[,;|]")

_QUOTED_WORDS = re.compile(rf"\s*({_QUOTED})(?=\s*(?:$|[,;]))")
_SIGNED_NUMBER = re.compile(r"(?<!\d)(?<!\d )[+−] ?\d|(?<!\w)(?<!\d )-\d")
_NAME_AND_NUMBER = re.compile(r"(?:[^\W\d]+ ){1,2}\d+|\d+ (?P<last>[^\W\d]+)")
_NEXT_PRICED = re.compile(rf"(?i)[,;][^,;:]{{1,120}}{_COST}\s*(?:$|[,;:]|{_DASH})")
_NEXT_THING = re.compile(r'[,;] *(?:and )?[A-Z"“]')


class Listed(NamedTuple):
    entries: dict[str, Any]
    descriptions: dict[str, str]


class _Tail(NamedTuple):
    """What follows an entry's name and cost, and where in its line that ends."""

    bonuses: Bonuses
    description: str
    end: int


def read(kind: EntryKind, text: str, known: Mapping[str, object]) -> Listed:
    entries: list[tuple[str, Any]] = []
    descriptions = {}
    for part, tail in _parts(kind, text):
        found = list(_READERS[kind](part, known).items())
        if tail:
            if not found:
                raise Refusal(f"What is {quote(part + tail.description)} about? Name it first.")
            name, entry = found[-1]
            if tail.bonuses:
                is_feat = kind == "feats"
                found[-1] = name, entry.replace(bonuses=tail.bonuses) if is_feat else tail.bonuses
            if tail.description:
                descriptions[name] = tail.description
        entries += found
        lists.check_length(len(entries))
    return Listed(lists.unique(entries), descriptions)


def write(lines: Iterable[str], descriptions: Iterable[str]) -> str:
    """Each entry as it was written, with its description after it."""

    def described(line: str, description: str) -> str:
        has_bonuses = any(found["mark"] == ":" for found in _MARK.finditer(line))
        return f"{line}{'.' if has_bonuses else ':'} {lists.in_quotes(description)}"

    pairs = zip(lines, descriptions, strict=True)
    return "\n".join(described(line, words) if words else line for line, words in pairs)


def read_bonuses(cell: str) -> Bonuses:
    """From a table's column, which holds nothing else."""
    bonuses, end = _bonuses(cell, 0, may_be_entries=False)
    return feats.read_bonuses(cell) if cell[end:].strip(" .") else bonuses


def read_description(text: str) -> str:
    return tidy(text, "The description", DESCRIPTION_LENGTH)


def _parts(kind: EntryKind, text: str) -> Iterator[tuple[str, _Tail | None]]:
    """The list, cut after each entry that has a tail."""
    waiting: list[str] = []
    for typed in storable(text).splitlines():
        line = markup.plain(typed) if _MARK.search(typed) else ""
        start = 0
        for mark, tail in _tails(kind, line):
            yield "\n".join([*waiting, line[start:mark]]), tail
            waiting, start = [], tail.end
        waiting.append(line[start:].lstrip(" ,;.|") if start else typed)
    yield "\n".join(waiting), None


def _tails(kind: EntryKind, line: str) -> Iterator[tuple[int, _Tail]]:
    at = 0
    while found := _MARK.search(line, at):
        at = found.end()
        head = line[max(0, found.start() - lists.LONGEST_PIECE) : found.start()]
        if kind == "equipment":
            ends_a_name = found["mark"] == ":" and not _AFTER_A_TITLE.match(head)
        else:
            ends_a_name = bool(found["mark"] and _AFTER_A_COST.search(head))
        if ends_a_name and not _ONLY_A_NUMBER.match(line, at):
            tail = _tail(kind, line, at)
            at = tail.end
            if tail.description or set(tail.bonuses) - set(STATISTICS):
                yield found.start(), tail


def _tail(kind: EntryKind, line: str, start: int) -> _Tail:
    bonuses: Bonuses = {}
    end = start
    if kind != "abilities":
        bonuses, end = _bonuses(line, start, may_be_entries=kind == "equipment")
    if end > start:
        if _NOTHING_MORE.match(line, end):
            return _Tail(bonuses, "", end)
        if not (gap := _BEFORE_WORDS.match(line, end)):
            raise _bonus_or_words(line[start:])
        end = gap.end()
    return _Tail(bonuses, *_description(kind, line, end))


def _bonuses(line: str, end: int, *, may_be_entries: bool) -> tuple[Bonuses, int]:
    """As many as stand in a row there, and where they end."""
    found: list[tuple[str, int]] = []
    while (gap := _GAP.match(line, end)) and len(found) <= MOST_BONUSES:
        is_apart = bool(found and re.search("[,;]", gap[0]))
        skill = _SKILL_BONUS.match(line, gap.end())
        if bonus := feats.BONUS.match(line, gap.end()):
            if line[bonus.end() : bonus.end() + 1].isalnum():
                break
            if is_apart and not re.search(SIGN, bonus[0]):
                break
            found += feats.read_bonuses(bonus[0]).items()
            end = bonus.end()
        elif skill and not (is_apart and ";" in gap[0]):
            if is_apart and may_be_entries:
                raise Refusal(
                    f"Is {quote(skill[0])} another bonus, or the next thing? Join bonuses with "
                    "“and”, or give each thing a line of its own."
                )
            found.append((_skill(skill), lists.number(skill["number"] or skill["first"])))
            end = skill.end()
        else:
            break
    if len(found) > MOST_BONUSES:
        raise Refusal(f"An entry has at most {MOST_BONUSES} bonuses.")
    return {name: value for name, value in lists.unique(found).items() if value}, end


def _skill(bonus: re.Match[str]) -> str:
    name = bonus["name"] or bonus["last"]
    if name[0] in '"“':
        return required(_unquoted(name), "The skill")
    if feats.is_like_a_statistic(name):
        raise Refusal(
            f"{quote(bonus[0])} is not a bonus to {listing(STATISTICS, 'or')}. Is it mistyped? "
            f"For a skill, write {lists.in_quotes(name)}."
        )
    return name


def _unquoted(text: str) -> str:
    return text[1:-1].replace('""', '"')


def _description(kind: EntryKind, line: str, start: int) -> tuple[str, int]:
    if quoted := _QUOTED_WORDS.match(line, start):
        return read_description(_unquoted(quoted[1])), quoted.end()
    following = (_NEXT_THING if kind == "equipment" else _NEXT_PRICED).search(line, start)
    end = following.start() if following else len(line)
    words = read_description(line[start:end])
    if following and following[0][0] == ",":
        raise Refusal(
            f"Does the description end after {quote(words)}? Then put a semicolon or a new line "
            "there. If it goes on, put all of it in double quotes."
        )
    short = _NAME_AND_NUMBER.fullmatch(words)
    lacks_a_sign = short and (not short["last"] or feats.is_like_a_statistic(short["last"]))
    if lacks_a_sign or (kind != "abilities" and _SIGNED_NUMBER.search(words)):
        raise _bonus_or_words(words)
    return words, end


def _bonus_or_words(text: str) -> Refusal:
    return Refusal(
        f"{quote(text.strip())} is not a bonus, such as HP +4 or Blades +1. Is it a description? "
        "Then put it in double quotes."
    )
