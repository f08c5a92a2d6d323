"""A character for someone with no idea and no keyboard, and a builder that shows the next step."""

import pytest

from tests.flows.table import TULKOTH, VEX

TAKES = [f"Take {n}" for n in range(1, 6)]


def offered(card):
    return [card.buttons[take].split(":")[-1] for take in TAKES]


def name_on(card):
    return card.text.splitlines()[0]


async def test_a_character_with_a_chosen_theme_takes_five_taps(ann):
    ideas = await ann.press(await ann.slash("char create"), "Ideas")
    chosen = offered(ideas)[2]
    assert ideas.private
    assert chosen in ideas
    builder = await ann.press(await ann.press(ideas, "Take 3"), "Suggest the rest")
    sheet = (await ann.press(builder, "Finish")).then
    assert ann.interactions == 5
    assert f"{chosen} +3" in sheet
    assert sheet.text.count("Undetermined") == 1


@pytest.mark.parametrize("rules", ["themes", "theme-points", "classical", "sma"])
async def test_the_partys_ruleset_leads_and_a_character_in_it_takes_three_taps(ann, bob, rules):
    first = await bob.press(await bob.slash("char create", rules=rules, name="Kay"), "Suggest")
    await bob.press(first, "Finish")
    card = await ann.slash("char create")
    assert next(iter(card.buttons.values())).endswith(f":{rules}")
    assert "The party plays by these rules" in card
    assert ("Ideas" in card.buttons) == rules.startswith("theme")
    builder = await ann.press(card, "Suggest")
    assert builder.text.splitlines()[1] == first.text.splitlines()[1]
    assert not (await ann.press(builder, "Finish")).then.private
    assert ann.interactions == 3


async def test_shuffle_deals_others_and_never_what_the_party_plays(ann, bob):
    await bob.slash("char create", **VEX | {"themes": "Sly smuggler; Old monk; Mad pirate"})
    card, seen = await ann.press(await ann.slash("char create"), "Ideas"), []
    for _ in range(20):
        seen += offered(card := await ann.press(card, "Shuffle"))
    assert len(set(seen)) > 90
    assert {"smuggler", "monk", "pirate"}.isdisjoint(" ".join(seen).split())


@pytest.mark.parametrize("rules", ["themes", "theme-points"])
async def test_ideas_end_when_the_sheet_is_full_and_one_taken_twice_counts_once(ann, rules):
    first = await ann.press(await ann.slash("char create", rules=rules, name="Kay"), "Ideas")
    await ann.press(first, "Take 1")
    card = await ann.press(first, "Take 1")
    builder = await ann.press(await ann.press(card, "Take 1"), "Take 1")
    assert "Ideas" not in builder.buttons
    assert "no room" in (await ann.press(first, "Take 2")).refusal
    assert (await ann.press(builder, "Finish")).then.text.count("+3") == 3


async def test_an_edit_offers_no_way_to_name_a_theme_by_a_tap(ann, vex):
    assert {"Ideas", "Suggest"}.isdisjoint((await ann.slash("char edit")).buttons)


async def test_suggest_varies_and_keeps_whatever_the_player_chose(ann):
    blank = await ann.slash("char create", rules="themes", themes="Sly Rogue")
    first = await ann.press(blank, "Suggest")
    second = await ann.press(first, "Suggest")
    assert name_on(first) != name_on(second)
    third = await ann.press(await ann.answer(second, "About", name="Vex"), "Suggest")
    assert name_on(third) == "Vex"
    themes = [[t for t in c.text.splitlines() if t.endswith("+3")] for c in (first, second, third)]
    assert all("Sly Rogue" in listed[0] for listed in themes)
    assert len({listed[1] for listed in themes}) == 3


async def test_a_long_builder_leads_from_step_to_step(bob):
    always = ["Suggest", "All sections", "Finish", "Discard"]
    builder = await bob.fill(await bob.slash("char create", rules="sma"))
    assert list(builder.buttons) == ["About", *always]
    builder = await bob.answer(builder, "About", name="Tulkoth")
    assert list(builder.buttons) == ["Attributes", "Set by taps", *always]
    builder = await bob.answer(builder, "Attributes", attributes="STR 3, AGI 2")
    assert list(builder.buttons) == ["Attributes", "Set by taps", *always]
    builder = await bob.answer(builder, "Attributes", attributes=TULKOTH["attributes"])
    assert list(builder.buttons) == ["Skills", *always]
    builder = await bob.answer(builder, "Skills", skills=TULKOTH["skills"])
    assert list(builder.buttons) == ["Feats", "Ladder", *always]
    builder = await bob.pick(await bob.press(builder, "Ladder"), "Champion")
    assert list(builder.buttons) == always
    assert "Equipment" in (await bob.press(builder, "All sections")).buttons


@pytest.mark.parametrize(
    "typed",
    ["STR 3, SIZ 2, Lukc 1, WIL -2", "STR 3 SIZ 2 Lukc 1 WIL -2", "3 STR; 2 SIZ; 1 Lukc; -2 WIL"],
)
async def test_set_by_taps_keeps_a_typed_list_that_had_one_typo(bob, typed):
    builder = await bob.slash("char create", rules="sma", name="Tulkoth", attributes=typed)
    dials = await bob.press(builder, "Set by taps")
    assert "STR +3" in dials
    builder = await bob.press(await bob.press(dials, "+1"), "Done")
    assert "Lukc" in builder.text.split("Left out:")[1]
    sheet = (await bob.press(builder, "Finish")).then
    assert [each for each in ("AGI +1", "SIZ +2", "STR +3", "WIL −2") if each not in sheet] == []


async def test_the_unfamiliar_attributes_are_spelled_out(ann):
    builder = await ann.slash("char create", rules="classical", name="Kay")
    advice = (await ann.press(builder, "Attributes")).help["attributes"]
    for spelled in ("QWK (Quickness)", "ACU (Acuteness)", "MAN (Manipulation)", "RES (Resolve)"):
        assert spelled in advice
    assert "Quickness (QWK)" in await ann.pick(await ann.press(builder, "Set by taps"), "QWK")


async def test_the_books_own_theme_draws_no_hint(ann):
    builder = await ann.slash("char create", rules="themes", themes="Ex-Gladiator; Merchant")
    hints = await ann.answer(builder, "About", name="Marcus")
    assert "“Merchant” would say more" in hints
    assert "“Ex-Gladiator” would" not in hints
