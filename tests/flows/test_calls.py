"""/call"""

import pytest

from tests.flows.table import VEX, WIZARD

ROOFS = {"what": "Cross the rooftops", "against": "hard"}
DUKE = VEX | {"name": "The Duke", "themes": "Poisoner", "npc": True}


def options(form, box, *starts):
    offered = form.boxes[box]["options"]
    return [next(o["value"] for o in offered if o["label"].startswith(s)) for s in starts]


@pytest.fixture
async def call(gm, vex, tulkoth):
    return await gm.slash("call", **ROOFS)


async def test_a_mixed_party_answers_one_card_in_two_interactions_each(table, gm, ann, bob, call):
    assert call.pings == {ann.id, bob.id}
    assert "Waiting for Tulkoth and Vex" in call
    before = ann.interactions
    # Hard for a Hero is +12, so 10 + 9 − 12.
    table.dice.will_show(10)
    card = await ann.answer(call, "Roll")
    assert ann.interactions - before == 2
    assert card.replaced
    assert "Vex · 7 · Simple success" in card

    await table.restart()
    form = await bob.press(call, "Roll")
    assert all("options" in box for box in form.boxes.values())
    picked = {"attribute": options(form, "attribute", "STR", "AGI")}
    table.dice.will_show(14)
    card = await bob.fill(form, **picked, skill=options(form, "skill", "Brawn"))
    assert "Tulkoth · 19 · Failure" in card
    assert "against 20" in card
    assert "Vex · 7" in card
    assert (card.buttons, card.pings) == ({}, {gm.id})


async def test_each_character_rolls_once(table, ann, call):
    first, second = await ann.press(call, "Roll"), await ann.press(call, "Roll")
    table.dice.will_show(1, 12)
    await ann.fill(first)
    for again in (await ann.fill(second), await ann.press(call, "Roll")):
        assert "Vex has rolled for that: Spectacular failure" in again.refusal
        assert "Vex · −2" in again


async def test_fit_and_motives_are_picked_too(table, gm, ann):
    await ann.slash("char create", **VEX, motives="Greed 2")
    form = await ann.press(await gm.slash("call", what="Walk away", against="3"), "Roll")
    table.dice.will_show(6)
    card = await ann.fill(form, fit=["partly"], motive=options(form, "motive", "Against Greed"))
    assert "Vex · 7 · Simple success" in card


async def test_a_character_with_nothing_revealed_rolls_on_luck(table, gm, ann):
    await ann.slash("char create", **VEX | {"themes": "?; ?; ?"})
    table.dice.will_show(9)
    assert "Vex · 7" in await ann.answer(await gm.slash("call", what="Duck", against="2"), "Roll")


async def test_a_call_for_one_character_is_theirs_or_the_gms(gm, ann, bob, vex, tulkoth):
    call = await gm.slash("call", **ROOFS, character="Vex")
    assert call.pings == {ann.id}
    assert "another player's" in (await bob.press(call, "Roll")).refusal
    assert "Vex ·" in await gm.answer(call, "Roll")


async def test_a_call_is_refused_with_the_way_on(gm, ann, bob):
    assert "Nobody has a character" in (await gm.slash("call", **ROOFS)).refusal
    await ann.slash("char create", **VEX)
    assert "Only a GM" in (await ann.slash("call", **ROOFS)).refusal
    assert "/char create" in (await bob.press(await gm.slash("call", **ROOFS), "Roll")).refusal
    assert [*await gm.suggestions("call", "against")][:3] == ["Easy", "An even match", "Hard"]
    assert [*await gm.suggestions("call", "against", "2")] == ["2"]


async def test_an_npcs_number_stays_off_the_card_in_any_game(table, gm, ann, bob, vex, tulkoth):
    await gm.slash("char create", **DUKE)
    call = await gm.slash("call", what="Lie", against="The Duke's Poisoner")
    assert call.private
    table.dice.will_show(7, 15)
    await ann.answer(call.then, "Roll")
    # His +9 is an even match, which is 15 in Tulkoth's game.
    card = await bob.answer(call.then, "Roll")
    assert card.text.splitlines() == [
        "Lie",
        "The GM calls for a roll · against The Duke",
        "✅ Vex · Simple success",
        "Sly Rogue +3 × 3",
        "✅ Tulkoth · 15 · Success",
        "No trait · 🎲 15",
    ]


async def test_a_reveal_before_the_roll_makes_the_roll(table, gm, ann, call):
    asked = await ann.answer(call, "Reveal a Theme", theme=WIZARD)
    assert "A roll waits on this\nCross the rooftops · hard" in asked
    table.dice.will_show(12)
    assert "9 · Simple success" in await ann.press(await gm.press(asked, "Approve"), "Roll it")
    assert f"Vex · 9 · Simple success\n{WIZARD}" in ann.sees(call)


async def test_a_theme_that_was_revealed_first_is_no_second_chance(table, gm, ann, call):
    revealed = await gm.press(await ann.answer(call, "Reveal a Theme", theme=WIZARD), "Approve")
    await table.wait(5)
    table.dice.will_show(1)
    await ann.answer(call, "Roll")
    assert "roll stands" in (await ann.press(revealed, "Roll it")).refusal


async def test_a_ruling_from_a_call_is_granted_partly_and_stays_so(table, gm, ann, call):
    asked = await ann.answer(call, "Apply a Theme", to="rooftops")
    assert "Only a GM" in (await ann.press(asked, "Partly")).refusal
    ruled = await gm.press(asked, "Partly")
    assert "partly covers\nrooftops" in ruled
    table.dice.will_show(12, 12)
    assert "6 · Simple failure" in await ann.press(ruled, "Roll it")
    assert "Vex · 6" in ann.sees(call)
    assert "partly covers rooftops" in await ann.sheet()
    assert "\n18\n" in await ann.slash("roll", what="rooftops")


async def test_a_large_call_counts_everyone_that_it_waits_for(table, gm):
    for number in range(13):
        await table.join(f"Player {number}").slash("char create", **VEX | {"name": f"Vex {number}"})
    waiting = (await gm.slash("call", **ROOFS)).text.partition("Waiting for ")[2]
    assert waiting.endswith(f" and {13 - waiting.count('Vex')} more")
