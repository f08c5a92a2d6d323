"""Attacks, their undoing, conditions, and foes that the GM runs."""

import json

import pytest

from tests.flows.fighting import describe, edit_entry, equip, labels, make, picks, strike
from tests.flows.test_fights import order
from tests.flows.test_library import paste


@pytest.fixture
async def card(gm, ann, tulkoth):
    """Mira is up, with 16 HP, 16 MP and Spark for d20 + 2 and 1d6 + 2. Two rats have 10 HP."""
    await make(ann, "Mira", "AGI 2, INT 2", abilities="Spark 1, Mend 2")
    await gm.slash("init add", name="Rat", count=2, rank=-1)
    return await gm.slash("init next")


async def sparked(table, ann, card, die=3):
    table.dice.will_show(15, die)
    return await strike(ann, card, "Spark", "Rat 1")


async def rats(gm):
    return (await gm.press(await gm.slash("init start"), "GM view")).text


async def test_undo_gives_back_the_mana_and_the_hit_points_once(table, gm, ann, bob, card):
    result = await sparked(table, ann, card)
    assert "Rat 1 ❤️ 5/10" in await rats(gm)
    assert "another player's" in (await bob.press(result, "Undo")).refusal
    assert "Undone" in await ann.press(result, "Undo")
    await ann.slash("mp", change="-2")
    assert "Undone" in await ann.press(result, "Undo")
    assert "Rat 1 ❤️ 10/10" in await rats(gm)
    assert "14/16 MP" in await ann.sheet()


async def test_undo_never_undoes_what_happened_since(table, gm, ann, card):
    first = await sparked(table, ann, card)
    second = await sparked(table, ann, first.then, die=6)
    assert "Rat 1's HP has changed since" in (await gm.press(first, "Undo")).refusal
    assert "14/16 MP" in await ann.sheet()
    await gm.slash("condition add", name="Wet", character="Rat 1")
    await gm.press(second, "Undo")
    await gm.press(first, "Undo")
    assert "Rat 1 ❤️ 10/10" in await rats(gm)
    assert "Wet" in await rats(gm)


async def test_once_the_turn_has_passed_only_a_gm_undoes(table, gm, ann, card):
    result = await sparked(table, ann, card)
    await ann.press(result.then, "Next")
    assert "earlier turn" in (await ann.press(result, "Undo")).refusal
    assert "Undone" in await gm.press(result, "Undo")


async def test_undo_brings_back_the_condition_that_was_replaced(table, gm, ann, card):
    await describe(gm, "Spark", "Mira", condition="Dazed -1, 1 round")
    await gm.slash("condition add", name="Dazed -3", character="Rat 1")
    result = await sparked(table, ann, card)
    assert "Dazed −1" in await rats(gm)
    await ann.press(result, "Undo")
    assert "Dazed −3" in await rats(gm)


async def test_a_form_that_is_sent_twice_attacks_once(table, gm, ann, card):
    form = await ann.press(card, "Attack")
    boxes = {"what": picks(form, "what", "Spark"), "whom": picks(form, "whom", "Rat 1")}
    sent = [
        {"type": 18, "component": {"type": 3, "custom_id": k, "values": v}}
        for k, v in boxes.items()
    ]
    table.dice.will_show(15, 3)
    for _ in range(2):
        data = {"custom_id": form.result.modal["custom_id"], "components": sent}
        assert "Hits Rat 1 for 5" in await ann.send(card, data, kind=5)
    assert "Rat 1 ❤️ 5/10" in await rats(gm)


async def test_only_whoever_is_up_attacks_and_only_in_that_turn(gm, ann, bob, card):
    assert "Mira's turn" in (await bob.press(card, "Attack")).refusal
    form = await ann.press(card, "Attack")
    assert labels(form, "what") == ["Spark", "Mend", "Unarmed"]
    assert labels(form, "whom") == ["Rat 1", "Rat 2", "Mira", "Tulkoth"]
    await gm.slash("init next")
    late = await ann.fill(form, whom=picks(form, "whom", "Rat 1"))
    assert "nothing was rolled" in late.refusal
    assert "has passed" in (await ann.press(card, "Attack")).refusal


async def test_an_attack_needs_its_mana_a_waking_attacker_and_few_targets(gm, ann, card):
    assert "one target, not 2" in (await ann.slash("attack", target="Rat 1, Rat 2")).refusal
    await ann.slash("mp", change="=0")
    assert "costs 1 MP, and Mira has 0" in (await ann.slash("attack", target="Rat 1")).refusal
    await ann.slash("hp", change="=0")
    assert "unconscious" in (await ann.slash("attack", target="Rat 1", what="Unarmed")).refusal


async def test_outside_a_fight_a_blow_to_anothers_character_waits(table, gm, ann, bob, tulkoth):
    await make(ann, "Mira", "AGI 2, INT 2")
    await equip(gm, "Chain mail: Armour +2", "Tulkoth")
    table.dice.will_show(15)
    assert "15 against Armour 16" in await ann.slash("attack", target="Tulkoth")
    form = await ann.slash("attack")
    table.dice.will_show(16, 4)
    result = await ann.fill(form, whom=picks(form, "whom", "Tulkoth"))
    assert "Not applied" in result
    assert "for a GM" in (await ann.press(result, "Apply")).refusal
    for person in (bob, gm):
        assert "18/22 HP" in await person.press(result, "Apply")
    assert "18/22 HP" in await bob.sheet()


async def test_copies_of_an_npc_act_in_order_with_its_sheet_and_their_own_wounds(
    table, gm, tulkoth
):
    await make(gm, "Ogre", "STR 4, AGI 1, SIZ 3", abilities="Heavy Swing 2", npc=True)
    await gm.slash("init add", name="Ogre", count=3)
    card = await gm.slash("init next")
    assert order(card) == ["Ogre", "Ogre", "Ogre", "Tulkoth"]
    assert "Ogre 1 is up" in card
    table.dice.will_show(10, 1, 2)
    result = await gm.slash("attack", target="Tulkoth")
    assert result.text.splitlines()[:2] == ["Ogre 1 · Heavy Swing", "💥 Hits Tulkoth for 7"]
    assert "STR" not in result
    assert "14 against Armour 14" in await gm.press(result, "GM view")
    await gm.slash("hp", change="-5", character="Ogre 2")
    seen = await rats(gm)
    assert "Ogre 1 ❤️ 22/22 🔷 14/16" in seen
    assert "Ogre 2 ❤️ 17/22 🔷 16/16" in seen
    assert "22/22 HP" in await gm.sheet("Ogre")


async def test_a_game_without_a_turn_order_is_told_why(gm, vex, tulkoth):
    assert "No turn for Vex: Samsara has no HP or initiative" in await gm.slash("init start")


async def test_the_live_card_follows_hit_points_and_an_older_one_goes_out(gm, bob, card):
    await bob.slash("hp", change="-4")
    assert "18/22" in bob.sees(card)
    await gm.slash("init add", name="Bat")
    assert not bob.sees(card).buttons


async def test_with_no_rights_in_the_channel_taps_still_leave_one_live_card(table, ann, bob, card):
    table.env.inject_error("*", "/channels/*", status=403, code=50013, times=100)
    assert "18/22" in await bob.slash("hp", change="-4")
    result = await sparked(table, ann, card)
    passed = await ann.press(result.then, "Next")
    assert ["Next" in bob.sees(m).buttons for m in (card, result.then, passed.then)] == [0, 0, 1]
    assert "18/22" in passed.then


async def test_a_condition_is_shown_and_counted_and_runs_out(table, gm, ann, bob, card):
    await gm.slash("condition add", name="Poisoned -2", character="Mira", rounds=1)
    for shown in (await ann.sheet(), await bob.slash("party"), bob.sees(card)):
        assert "Poisoned −2 (1 round)" in shown
    table.dice.will_show(10)
    assert "10 · Success" in await ann.slash("roll", what="AGI", against="10")
    # It began in her own turn, which does not count.
    for _ in range(4):
        assert "Poisoned −2" in await gm.slash("init next")
    assert "Poisoned ends on Mira" in await gm.slash("init next")
    assert "Poisoned" not in await ann.sheet()


async def test_a_bonus_and_the_end_of_what_another_gave_are_the_gms(gm, ann, card):
    assert "Only a GM" in (await ann.slash("condition add", name="Lucky +5")).refusal
    assert "Only a GM" in (await ann.slash("condition add", name="Wet", character="Rat 1")).refusal
    await gm.slash("condition add", name="Cursed -1", character="Mira")
    await ann.slash("condition add", name="Hiding")
    assert list(await ann.suggestions("condition remove", "name")) == ["Cursed", "Hiding"]
    assert "Only a GM" in (await ann.slash("condition remove", name="Cursed")).refusal
    assert "Only a GM" in (await ann.slash("condition add", name="cursed", rounds=1)).refusal
    assert "Hiding ends" in await ann.slash("condition remove", name="hid")
    await ann.slash("rest")
    assert "Cursed" in await ann.sheet()


async def test_a_foes_modifier_stays_secret(gm, bob, card):
    added = await gm.slash("condition add", name="Enraged +7", character="Rat 1")
    assert added.private
    assert "Enraged" in bob.sees(card)
    assert "7" not in added.public + bob.sees(card).text


async def test_timed_conditions_end_with_the_fight_unless_it_is_reopened(gm, ann, card):
    await gm.slash("condition add", name="Shielded +2 Guard, 3 rounds", character="Mira")
    ended = await gm.slash("init end")
    assert "Shielded" not in await ann.sheet()
    assert "Shielded +2 Guard (3 rounds)" in await gm.press(ended, "Reopen")


async def test_only_a_gm_marks_a_death_and_only_at_zero(gm, bob, tulkoth):
    down = await bob.slash("hp", change="=0")
    assert "Only a GM" in (await bob.press(down, "Tulkoth dies")).refusal
    await bob.slash("hp", change="+1")
    assert "conscious again" in (await gm.press(down, "Tulkoth dies")).refusal
    await bob.slash("hp", change="=0")
    assert "He held it" in await gm.answer(down, "Tulkoth dies", note="He held it")
    assert "He held it" in await gm.press(down, "Tulkoth dies")
    assert "He held it" in await bob.slash("chronicle")
    assert "GM" in (await bob.slash("char restore")).refusal


async def test_words_are_the_players_and_an_attack_is_the_gms_to_approve(table, gm, bob):
    await make(bob, "Tulkoth", feats="Darkvision 1: see in the dark", abilities="Roar 2")
    assert "see in the dark" in await bob.slash("use", ability="Darkvision")
    await describe(bob, "Roar", description="Very loud")
    used = await bob.slash("use", ability="Roar")
    assert "Very loud" in used
    assert "12/14 MP" in used
    request = (await describe(bob, "Roar", to_hit="Strength", amount="9d6")).then
    assert "STR against Armour, 9d6 damage" in request
    assert list(await bob.suggestions("attack", "what")) == ["Unarmed"]
    await gm.press(request, "Approve")
    assert list(await bob.suggestions("attack", "what")) == ["Roar", "Unarmed"]


async def test_the_librarys_gear_needs_no_gm_and_follows_the_library(table, gm, ann, bob, tulkoth):
    pasted = await paste(gm, "equipment", "Item\tBonus\tDescription\nHalberd\tBrawn +1\tLong")
    await edit_entry(gm, await gm.press(pasted, "Say what they do"), "Halberd", amount="1d10")
    shelf = await bob.press(await bob.slash("char edit"), "Pick equipment")
    await bob.press(await bob.pick(shelf, "Halberd"), "Finish")
    await edit_entry(gm, await gm.press(pasted, "Say what they do"), "Halberd", amount="1d12")
    details = await ann.press(await ann.sheet("Tulkoth"), "Details")
    assert "1d12 damage\nLong" in details
    assert "Edit" not in details.buttons
    assert "+2 Brawn" in await bob.slash("roll", what="Brawn")


async def test_conditions_loot_and_effects_travel_in_the_file(table, gm, bob, tulkoth):
    await equip(bob, "Whip: it cracks")
    await describe(gm, "Whip", "Tulkoth", amount="1d4")
    await gm.slash("condition add", name="Blessed +9", character="Tulkoth")
    await bob.slash("item add", name="Gold", count=1200)
    file = await (await bob.slash("char export")).files[0].read()
    there = table.another_server()
    request = (await there.ann.slash("char import", file=("a.json", file))).then
    assert "Blessed +9" in request
    assert "1d4 damage" in request
    await there.gm.press(request, "Approve")
    again = await (await there.ann.slash("char export")).files[0].read()
    assert json.loads(again) == json.loads(file)
    assert "Gold ×1,200" in await there.ann.sheet()


async def test_the_longest_names_and_the_largest_crowd_fit_every_card(gm, tulkoth):
    name, words = "李" * 99, "雷" * 300
    await make(
        gm, "龍" * 60, abilities="\n".join(f"{name}{c} 1: {words}" for c in "abcdefghi"), npc=True
    )
    leaves = f"{'毒' * 30} -999, 1 round"
    await describe(
        gm, f"{name}a", "龍" * 60, aim="Heals or helps several", amount="100d6", condition=leaves
    )
    assert words in await gm.press(await gm.sheet("龍" * 60), "Details")
    await gm.slash("init add", name="龍" * 60, count=100, rank=9)
    card = await gm.slash("init next")
    for n in range(11):
        added = await gm.slash(
            "condition add", name=f"{'毒' * 28}{n} -999", character=f"{'龍' * 60} 100"
        )
    assert "more than 10" in added.refusal
    assert f"{'龍' * 60} 1 " in await gm.press(card, "GM view")
    form = await gm.press(card, "Attack")
    result = await gm.fill(form, whom=picks(form, "whom", *labels(form, "whom")))
    assert (await gm.pages(await gm.press(result, "GM view"))).count("💚") == 25
    assert "Undone" in await gm.press(result, "Undo")


async def mira_is_up(gm, ann, bob):
    await make(ann, "Mira", "AGI 2, INT 2", abilities="Spark 1")
    await make(bob, "Pip")
    await gm.slash("init add", name="Rat", count=2, rank=-1)
    return await gm.slash("init next")


async def test_a_hit_in_a_large_party_is_not_rolled_again(table, monkeypatch, gm, ann, bob):
    await mira_is_up(gm, ann, bob)
    monkeypatch.setattr("bot.core.rehearsals.READ_UNDER_LOCK", 0)
    table.dice.will_show(19, 3, 1, 1)
    attacked = await ann.slash("attack", what="Spark", target="Rat 1")
    assert "🎲 19" in attacked
    assert "Misses" not in attacked


async def test_an_attacks_card_is_not_taken_for_a_turn_order_that_was_lost(table, gm, ann, bob):
    card = await mira_is_up(gm, ann, bob)
    table.env.inject_error("POST", "/webhooks/*", status=404, code=10015, times=1)
    table.dice.will_show(15, 3)
    await strike(ann, card, "Spark", "Rat 1")
    await ann.slash("hp", change="-1")
    assert "Undo" in ann.sees(card).buttons
    assert "Mira is up" in await gm.slash("init start")


async def test_outside_a_fight_a_player_has_15_minutes_to_undo(table, gm, ann, bob, tulkoth):
    await make(ann, "Mira", "AGI 2, INT 2", abilities="Mend 2")
    await bob.slash("hp", change="=1")
    healed = await ann.slash("attack", what="Mend", target="Tulkoth")
    await table.wait(16 * 60)
    assert "after 15 minutes" in (await ann.press(healed, "Undo")).refusal
    await gm.press(healed, "Undo")
    assert " 1/22 HP" in await bob.sheet()
