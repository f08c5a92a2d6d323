"""A game's fixed list of attributes, each with a short name and perhaps longer ones."""

from collections.abc import Mapping
from functools import lru_cache

from rules.core.rolls import Kind, Trait
from rules.core.text import signed
from rules.core.view import Block, Dial, Row
from rules.parsing.attribute_lists import Attributes


def problems(ratings: Mapping[str, int], attributes: Attributes) -> list[str]:
    return [f"{key} is not an attribute here." for key in ratings if key not in attributes]


def block(ratings: Mapping[str, int], attributes: Attributes) -> Block:
    rows = [Row(key, signed(ratings.get(key, 0))) for key in attributes]
    return Block("Attributes", rows, columns=4)


def dials(ratings: Mapping[str, int], attributes: Attributes, low: int, high: int) -> list[Dial]:
    return [
        Dial(key, ratings.get(key, 0), low, high, *names[:1]) for key, names in attributes.items()
    ]


def traits(ratings: Mapping[str, int], attributes: Attributes) -> list[Trait]:
    return [_trait(key, ratings.get(key, 0), *names) for key, names in attributes.items()]


# Every roll and every sheet needs them all, and a game has only so many.
@lru_cache(maxsize=256)
def _trait(key: str, rating: int, *names: str) -> Trait:
    return Trait(key, rating, Kind.ATTRIBUTE, names)
