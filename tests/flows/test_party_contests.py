"""Several characters against one opposition, and the ways that a contest ends."""

import pytest

from tests.flows.table import VEX

ODA = VEX | {"name": "Oda", "themes": "Knight; Poet; Cook"}


@pytest.fixture
async def contest(ann, bob, vex):
    await bob.slash("char create", **ODA)
    card = await ann.slash("contest start", what="Sly", against="9", stakes="Who holds the bridge")
    return await bob.answer(card, "Join")


async def test_each_rolls_in_turn_and_keeps_their_own_checks(table, ann, bob, contest):
    assert contest.text.startswith("⚔️ Who holds the bridge")
    assert "joined this contest already" in (await bob.press(contest, "Join")).refusal
    assert "Vex's turn" in (await bob.press(contest, "Roll")).refusal
    # Her 12 gives two checks. Its 12, less those, gives her two.
    table.dice.will_show(12, 12)
    card = await ann.press(contest, "Roll")
    assert card.pings == {bob.id}
    assert "🟥🟥 2 checks\nOda +9\nKnight +3 × 3\n⬜ no checks" in card
    # His 12 gives two more, and its 1 costs it three: 12 less 7 is only 5.
    table.dice.will_show(12, 1)
    assert "Vex and Oda win" in await bob.press(card, "Roll")
    assert "Vex and Oda won a contest: Who holds the bridge" in await ann.slash("chronicle")


async def test_one_who_concedes_is_out_and_free_and_the_rest_fight_on(ann, bob, contest):
    asking = await ann.press(contest, "Concede")
    assert (asking.public, list(asking.buttons)) == ("", ["Vex concedes"])
    card = (await ann.press(asking, "Vex concedes")).then
    assert "Vex is out" in card
    assert "Oda to roll" in card
    assert not ann.sees(contest).buttons
    assert "Vex is out" in await ann.press(asking, "Vex concedes")
    assert "Opposition +2" in await ann.slash("contest start", what="Sly", against="2")
    lost = await bob.press(await bob.press(card, "Concede"), "Oda concedes")
    assert "Opposition wins" in lost.public


async def test_the_gm_has_the_opposition_yield(gm, ann, contest):
    asking = await gm.press(contest, "Concede")
    assert "Only a GM" in (await ann.press(asking, "The opposition yields")).refusal
    assert "Vex and Oda win" in (await gm.press(asking, "The opposition yields")).public


async def test_the_gm_calls_it_off_and_nobody_keeps_a_check(table, gm, ann, contest):
    table.dice.will_show(1, 7)
    card = await ann.press(contest, "Roll")
    assert "3 checks" in card
    asking = await gm.press(card, "Concede")
    assert "only a GM" in (await ann.press(asking, "Call it off")).refusal
    assert "Called off" in (await gm.press(asking, "Call it off")).public
    assert "severe" not in await ann.sheet()
    assert "contest" not in await ann.slash("chronicle")


async def test_the_party_joins_against_a_villain_who_began_it(table, gm, ann, bob, vex):
    await bob.slash("char create", **ODA)
    await gm.slash("char create", **VEX | {"name": "Duke", "themes": "Poisoner"}, npc=True)
    card = (await gm.slash("contest start", what="Poisoner", against="Vex", character="Duke")).then
    card = await bob.answer(await ann.answer(card, "Accept"), "Join")
    assert "Duke to roll against Vex" in card
    table.dice.will_show(7)
    card = await gm.press(card, "Roll")
    assert "Oda to roll" in card
    await gm.press(await gm.press(card, "Concede"), "The opposition yields")
    assert "Vex and Oda won a contest against Duke" in await ann.slash("chronicle")


async def test_two_players_contest_alone(ann, bob, vex):
    await bob.slash("char create", **ODA)
    card = await bob.answer(await ann.slash("contest start", what="Sly", against="Oda"), "Accept")
    assert "Join" not in card.buttons


async def test_a_joiner_who_is_erased_drops_out(table, ann, bob, contest):
    table.dice.will_show(7, 7)
    card = await ann.press(contest, "Roll")
    asking = await bob.press(await bob.slash("privacy"), "Erase")
    await bob.press(asking, next(iter(asking.buttons)))
    assert "Someone is out" in await ann.press(card, "Roll")


async def test_retiring_is_no_way_out_for_a_joiner_and_costs_the_rest_nothing(ann, bob, contest):
    assert "in a contest" in (await bob.slash("char retire")).refusal
    card = (await ann.press(await ann.press(contest, "Concede"), "Vex concedes")).then
    assert "Return to play" in (await ann.slash("char retire")).buttons
    assert "🎲 Oda" in await bob.press(card, "Roll")


async def test_when_the_gm_retires_one_of_a_party_the_rest_fight_on(table, gm, ann, bob, contest):
    notes = table.guild.create_text_channel("gm-notes")
    await gm.at(notes).slash("char retire", character="Vex")
    card = bob.sees(contest)
    assert card.text.startswith("⚔️ Who holds the bridge")
    assert "Vex is out" in card
    assert "has been made" in (await gm.press(contest, "Roll")).refusal
    await gm.slash("char restore", character="Vex")
    assert "Opposition +2" in await ann.slash("contest start", what="Sly", against="2")
    table.dice.will_show(7, 7)
    card = await bob.press(card, "Roll")
    assert "🎲 Oda" in card
    await gm.slash("char retire", character="Oda")
    assert "Called off" in bob.sees(card)


async def test_the_rest_fight_on_when_the_gm_deletes_one(table, gm, ann, contest):
    await gm.press(await gm.slash("char delete", character="Oda"), "Delete")
    table.dice.will_show(7, 7)
    card = await ann.press(contest, "Roll")
    assert "Oda is out" in card
    assert "Vex to roll" in card
