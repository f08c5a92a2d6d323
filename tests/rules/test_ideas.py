"""Ideas are many, in the book's form, and new to the party."""

from itertools import product
from random import Random

import pytest

from rules.mechanics import ideas
from rules.mechanics.ideas import Genre
from rules.mechanics.theme_builders import spell_theme, theme_hints

pytestmark = pytest.mark.parametrize("genre", Genre)


def every_theme(genre):
    callings = ideas.words(genre).callings
    return [" ".join(t) for c in callings for t in product(c.adjectives, c.roles, c.hooks)]


def test_there_are_thousands_and_none_goes_against_the_books_advice(genre):
    themes = every_theme(genre)
    assert len(set(themes)) == len(themes) > 4000
    assert [theme for theme in themes if theme_hints(theme) or spell_theme(theme) != theme] == []
    # A button's id has 100 characters, and carries the Theme.
    assert max(map(len, themes)) <= 72


def test_a_hand_is_five_and_the_next_is_another(genre):
    chance = Random(1)
    first, second = ideas.hand(genre, chance), ideas.hand(genre, chance)
    assert len({*first, *second}) == 10


def test_a_role_that_the_party_plays_is_not_offered(genre):
    chance = Random(2)
    offered = " ".join(theme for _ in range(60) for theme in ideas.hand(genre, chance))
    assert "bodyguard" in offered or "navigator" in offered
    held = ["Sly Navigator", "BODYGUARD to the stars"]
    offered = " ".join(theme for _ in range(60) for theme in ideas.hand(genre, chance, held))
    assert "bodyguard" not in offered
    assert "navigator" not in offered


def test_a_party_that_plays_every_role_still_gets_new_themes(genre):
    held = every_theme(genre)[::2]
    hand = ideas.hand(genre, Random(3), held)
    assert len(set(hand) - set(held)) == 5


def test_a_dozen_names_share_nothing_and_a_crowd_has_none_twice(genre):
    chance, names = Random(4), []
    for _ in range(60):
        names.append(ideas.name(genre, chance, names))
    assert len({half for name in names[:12] for half in name.split()}) == 24
    assert len(set(names)) == 60
