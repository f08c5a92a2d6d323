"""Ratings for a fixed list of attributes, each with a short name and perhaps longer ones."""

from collections.abc import Mapping, Sequence

from rules.core.text import choose, listing
from rules.parsing import lists

Attributes = Mapping[str, Sequence[str]]


def read(text: str, attributes: Attributes) -> dict[str, int]:
    """Ratings by short name. An attribute that is left out is 0, and 0 is never stored."""
    short = {name: key for key, names in attributes.items() for name in (key, *names)}
    advice = f"Use {listing(attributes, 'or', most=12)}."
    dashes = any("-" in name for name in short)
    typed = (lists.rated(piece, dashes_in_names=dashes) for piece in lists.split(text))
    ratings = lists.unique(
        (short[choose(name, short, "attribute", advice)], value)
        for name, value in map(lists.numbered, typed)
    )
    return in_order(ratings, attributes)


def in_order(ratings: Mapping[str, int], attributes: Attributes) -> dict[str, int]:
    return {key: ratings[key] for key in attributes if ratings.get(key)}


def write(ratings: Mapping[str, int], attributes: Attributes) -> str:
    if not ratings:
        return ""
    return ", ".join(f"{lists.spell(key)} {ratings.get(key, 0)}" for key in attributes)
