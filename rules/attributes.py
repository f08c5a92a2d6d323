"""A game's fixed list of attributes, each with a short name and perhaps longer ones."""

from collections.abc import Mapping, Sequence

from rules import entries
from rules.rolls import Kind, Trait
from rules.text import choose, listing, signed
from rules.view import Block, Dial, Row

Attributes = Mapping[str, Sequence[str]]


def read(text: str, attributes: Attributes) -> dict[str, int]:
    """Ratings by short name. An attribute that is left out is 0, and 0 is never stored."""
    short = {name: key for key, names in attributes.items() for name in (key, *names)}
    advice = f"Use {listing(attributes, 'or', most=12)}."
    dashes = any("-" in name for name in short)
    typed = (entries.rated(piece, dashes_in_names=dashes) for piece in entries.split(text))
    ratings = entries.unique(
        (short[choose(name, short, "attribute", advice)], value)
        for name, value in map(entries.numbered, typed)
    )
    return in_order(ratings, attributes)


def in_order(ratings: Mapping[str, int], attributes: Attributes) -> dict[str, int]:
    return {key: ratings[key] for key in attributes if ratings.get(key)}


def write(ratings: Mapping[str, int], attributes: Attributes) -> str:
    if not ratings:
        return ""
    return ", ".join(f"{entries.spell(key)} {ratings.get(key, 0)}" for key in attributes)


def problems(ratings: Mapping[str, int], attributes: Attributes) -> list[str]:
    return [f"{key} is not an attribute here." for key in ratings if key not in attributes]


def block(ratings: Mapping[str, int], attributes: Attributes) -> Block:
    rows = [Row(key, signed(ratings.get(key, 0))) for key in attributes]
    return Block("Attributes", rows, columns=4)


def dials(ratings: Mapping[str, int], attributes: Attributes, low: int, high: int) -> list[Dial]:
    return [Dial(key, ratings.get(key, 0), low, high) for key in attributes]


def traits(ratings: Mapping[str, int], attributes: Attributes) -> list[Trait]:
    return [
        Trait(key, ratings.get(key, 0), Kind.ATTRIBUTE, names) for key, names in attributes.items()
    ]
