"""Ratings for a fixed list of attributes, each with a short name and perhaps longer ones."""

import re
from collections.abc import Iterator, Mapping, Sequence

from rules.core.refusal import Refusal
from rules.core.text import choose, listing, quote, same_name
from rules.parsing import lists

Attributes = Mapping[str, Sequence[str]]

_NAME_FIRST = re.compile(rf"[^\W\d]\D*?[ :=(+-]{lists.NUMBER}\)?")
_NUMBER_FIRST = re.compile(rf"{lists.NUMBER} [^\W\d]+")


def read(text: str, attributes: Attributes) -> dict[str, int]:
    """Ratings by short name. An attribute that is left out is 0, and 0 is never stored."""
    short = {name: key for key, names in attributes.items() for name in (key, *names)}
    advice = f"Use {listing(attributes, 'or', most=12)}."
    dashes = any("-" in name for name in short)

    def key(typed: str) -> str:
        """The book gives both names, as in `Strength (STR)`."""
        both = None if same_name(typed, short) else re.fullmatch(r"(.+)\((.+)\)", typed)
        names = both.groups() if both else [typed]
        meant, *others = {short[choose(name, short, "attribute", advice)] for name in names}
        if others:
            raise Refusal(f"{quote(typed)} names two attributes. Keep one of them.")
        return meant

    typed = (lists.numbered(lists.rated(piece, dashes_in_names=dashes)) for piece in _split(text))
    return in_order(lists.unique((key(name), value) for name, value in typed), attributes)


def _split(text: str) -> Iterator[lists.Piece]:
    """Every name is checked against the list, so spaces will do for commas: `AGI +1 END +1`."""
    for piece in lists.split(text):
        entry = _NUMBER_FIRST if re.match(lists.NUMBER, piece.text) else _NAME_FIRST
        run = entry.findall(piece.text)
        if len(run) > 1 and not piece.quoted and not entry.sub("", piece.text).strip(" /."):
            yield from map(lists.Piece, run)
        else:
            yield piece


def in_order(ratings: Mapping[str, int], attributes: Attributes) -> dict[str, int]:
    return {key: ratings[key] for key in attributes if ratings.get(key)}


def write(ratings: Mapping[str, int], attributes: Attributes) -> str:
    if not ratings:
        return ""
    return ", ".join(f"{lists.spell(key)} {ratings.get(key, 0)}" for key in attributes)
