"""What a feat or an ability costs: `Roar 4`, `Roar - 4 MP`, `Roar (cost: 4)`, `4 MP Roar`."""

import re
from collections.abc import Mapping
from dataclasses import replace

from rules.core.refusal import Refusal
from rules.core.text import DASHES, quote, same_name
from rules.parsing import lists
from rules.parsing.lists import Piece

UNIT = r"(?:mp|fp|mana|pts?|(?:feat )?points?)\b"
_LABEL = rf"(?:(?:{UNIT} )?costs?|{UNIT})"
_AMOUNT = rf"(?P<cost>\d+)(?: ?{UNIT})?[)\]]?\.?"
_ALONE = re.compile(rf"(?i)[(\[]?(?:{_LABEL}:? ?)?{_AMOUNT}")
_LEAD_INS = (
    # No cost is negative, so a dash is a mark like any other: `Roar - 4`, `Roar (cost 4)`.
    rf"[ :=]*(?:[:=(\[—]|[-{DASHES}] ) ?(?:{_LABEL}:? ?)?",
    # `Roar MP: 4`. Other labels end names too, as in Drain Mana.
    r" (?:mp|fp|cost|mp cost)[:=] ?",
    # `Roar costs 4`. With a capital, the word may end a name.
    r" (?-i:costs?) ",
    # `Roar 4 MP`.
    rf"(?:^| |(?<=[^\W\d])-?)(?=\d+ ?{UNIT})",
)
_LAST = re.compile(rf"(?i)(?:{'|'.join(_LEAD_INS)}){_AMOUNT}$")
_LABELLED = re.compile(rf"(?i) ({lists.COST_LABEL})$")
_FIRST = re.compile(rf"(?i)\(?(?P<cost>\d+) ?{UNIT}\)?[- :{DASHES}]+(?P<name>\D+)")


def is_cost(text: str) -> bool:
    return bool(_ALONE.fullmatch(text))


def ends_in_cost(text: str) -> bool:
    return bool(_LAST.search(text))


def is_its_cost(entry: Piece, piece: Piece) -> bool:
    """A cost alone belongs to the name before it: `Roar, 4 MP`."""
    return is_cost(piece.text) and not re.search(r"\d", entry.text)


def priced(piece: Piece, known: Mapping[str, object]) -> tuple[str, int | None]:
    """A name with its cost, which may be left out if the library knows the name."""
    if not piece.quoted and (name := same_name(piece.text, known)):
        return name, None
    if not piece.quoted and re.fullmatch(rf"(?i){lists.SECTION} \d+", piece.text):
        raise Refusal(f"Is {piece} a heading? Take it away, or put the name in double quotes.")
    text = _without_words(piece.text)
    if re.search(r"\d ?: ?\S+ \D", text):
        raise _more_than_a_cost(piece)
    name, cost = lists.rated(replace(piece, text=text))
    leftover = r"\d" if cost is None else rf"(?i)\d ?{UNIT}"
    if name != piece.quoted and re.search(leftover, name):
        raise _more_than_a_cost(piece)
    is_bare = not (piece.quoted or ends_in_cost(piece.text) or same_name(name, known))
    if is_bare and cost is not None and (label := _LABELLED.search(name)):
        raise Refusal(
            f"Is {label[1]} part of the name in {piece}? Write {name[: label.start()]} {cost} or "
            f"{lists.in_quotes(name)} {cost}."
        )
    if cost is not None and cost < 0:
        raise Refusal(f"{quote(name)} cannot cost less than 0.")
    return same_name(name, known) or name, cost


def _without_words(text: str) -> str:
    """The entry as a name and a plain number."""
    if found := _LAST.search(text):
        # A colon allows a number in the name: `Focus 2: 3`.
        gap = ": " if re.search("[:=]", found[0]) else " "
        return f"{text[: found.start()]}{gap}{found['cost']}".strip()
    if found := _FIRST.fullmatch(text):
        return f"{found['name']} {found['cost']}"
    return text


def _more_than_a_cost(piece: Piece) -> Refusal:
    return Refusal(
        f"{piece} has more than a name and a cost. End it with the cost, as a whole number. "
        "A name with a number in it needs double quotes."
    )
