"""Themes and names for a player with no idea, made from the words in `genres/`."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from functools import cache
from importlib.resources import files
from itertools import islice, product, zip_longest
from typing import Any

from pydantic import Field

from rules.core.chance import one_of, shuffled
from rules.core.dice import Chance
from rules.core.settings import Settings
from rules.core.text import fold
from rules.core.values import Value

HAND = 5


class Genre(StrEnum):
    FANTASY = "fantasy"
    SPACE = "space"
    MODERN = "modern"


class GenreSettings(Settings):
    """A base for the play settings of a game that offers ideas."""

    genre: Genre = Field(
        Genre.FANTASY, title="Genre", description="What Ideas and Suggest draw on."
    )


def genre_of(overrides: Mapping[str, Any]) -> Genre:
    return GenreSettings.of(overrides).genre


class Calling(Value):
    """Words that all go together, which is what keeps a random Theme sensible."""

    roles: tuple[str, ...]
    adjectives: tuple[str, ...]
    hooks: tuple[str, ...]


class Words(Value):
    given_names: tuple[str, ...]
    family_names: tuple[str, ...]
    skills: tuple[str, ...]
    callings: tuple[Calling, ...]


@cache
def words(genre: Genre) -> Words:
    text = (files("rules.mechanics") / "genres" / f"{genre}.toml").read_text(encoding="utf-8")
    return Words.model_validate(tomllib.loads(text))


def _roles(genre: Genre, chance: Chance) -> list[tuple[Calling, str]]:
    """Every role, with the callings taking turns, so that no two neighbours are alike."""
    piles = [
        [(calling, role) for role in shuffled(calling.roles, chance)]
        for calling in shuffled(words(genre).callings, chance)
    ]
    return [role for turn in zip_longest(*piles) for role in turn if role]


def themes(genre: Genre, chance: Chance, held: Iterable[str] = ()) -> Iterator[str]:
    """An adjective, a noun and one clause, as the book advises: one for each role.

    None is held already, and a role or a hook that is in play is used only when the others are.
    """
    taken = set(map(fold, held))
    in_play = "\n".join(taken)
    roles = sorted(_roles(genre, chance), key=lambda each: fold(each[1]) in in_play)
    for calling, role in roles:
        hooks = [hook for hook in calling.hooks if fold(hook) not in in_play] or calling.hooks
        wordings = map(" ".join, product(calling.adjectives, [role], hooks))
        if free := [theme for theme in wordings if fold(theme) not in taken]:
            yield one_of(free, chance)


def hand(genre: Genre, chance: Chance, held: Iterable[str] = ()) -> list[str]:
    return list(islice(themes(genre, chance, held), HAND))


def name(genre: Genre, chance: Chance, taken: Iterable[str] = ()) -> str:
    """One that nobody has, and that shares no half with anybody's for as long as any is left."""
    known = words(genre)
    whole = [each.split() for each in taken]
    halves = {fold(half) for each in whole for half in each}
    used = {fold("".join(each)) for each in whole}
    names = product(shuffled(known.given_names, chance), shuffled(known.family_names, chance))
    free = (pair for pair in names if fold("".join(pair)) not in used)
    return " ".join(min(free, key=lambda pair: sum(fold(half) in halves for half in pair)))
