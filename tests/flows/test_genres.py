"""The GM's genre decides what the builder suggests."""

import pytest

from rules.mechanics.ideas import Genre, words


@pytest.mark.parametrize("genre", Genre)
@pytest.mark.parametrize(
    ("title", "rules"), [("Themes", "classical"), ("Saturday Morning Adventure", "sma")]
)
async def test_a_suggested_name_is_of_the_campaigns_genre(gm, ann, title, rules, genre):
    await gm.set(title, f"Genre: {genre}")
    builder = await ann.fill(await ann.slash("char create", rules=rules))
    given, family = (await ann.press(builder, "Suggest")).text.splitlines()[0].split()
    assert given in words(genre).given_names
    assert family in words(genre).family_names
