"""The reply path keeps secrets, and tells a bug from a refusal."""

import dataclasses

import pytest

from bot.core.audiences import GMS
from bot.features.characters import cards as character_cards
from bot.features.characters import service as characters
from bot.ui.cards import Card
from tests.flows.table import VEX


async def raw_answer(person, command, **options):
    """Past `Answer`, which fails on a bug."""
    result = await person.actor.slash(person.channel, command, **options)
    assert result.response.ephemeral
    return str(result.response.components)


@pytest.fixture
def careless_party(monkeypatch):
    """A card for GMs that its command posts, with no check of rights."""
    secret = dataclasses.replace(Card("The butler did it"), audience=GMS)
    monkeypatch.setattr(character_cards, "party_card", lambda _: secret)


async def test_a_secret_card_is_private_wherever_it_was_sent(gm, careless_party):
    assert "butler" in await raw_answer(gm, "party")


async def test_a_secret_card_never_reaches_someone_outside_its_audience(ann, careless_party):
    assert "butler" not in await raw_answer(ann, "party")


async def test_a_value_that_the_code_gets_wrong_is_a_logged_bug(ann, vex, monkeypatch, caplog):
    monkeypatch.setattr(characters, "prose", lambda *_: None)
    assert "Something went wrong" in await raw_answer(ann, "char retire")
    assert "ValidationError" in caplog.text


@pytest.mark.parametrize("built_under_it", [True, False])
async def test_a_milestone_past_a_limit_is_refused_before_its_preview(gm, ann, built_under_it):
    if not built_under_it:
        await gm.set("Themes", "Theme rating", "39")
        await ann.slash("char create", **VEX)
    await gm.set("Themes", "Theme rating", "40")
    if built_under_it:
        await ann.slash("char create", **VEX)
    refusal = (await gm.slash("levelup")).refusal
    assert "Theme rating" in refusal
    assert "40" in refusal
    assert "Input should" not in refusal
