"""/theme reveal, /theme apply and /pending."""

import pytest

from bot.db.database import Unavailable
from tests.flows.table import DAY, WIZARD


@pytest.fixture
async def card(ann, vex):
    return await ann.slash("theme reveal", theme=WIZARD, story="I know these runes.")


async def test_the_card_tells_the_story_and_points_to_naming_a_gm(card):
    assert not card.private
    assert "I know these runes." in card
    assert "/campaign gm" in card
    assert list(card.buttons) == ["Approve", "Counter", "Decline", "Withdraw"]


@pytest.mark.parametrize("label", ["Approve", "Counter", "Decline"])
async def test_a_player_cannot_decide_their_own_reveal(ann, card, label):
    assert "Only a GM" in (await ann.press(card, label)).refusal
    assert f"{WIZARD} +3" not in await ann.sheet()


async def test_only_the_player_withdraws(gm, ann, bob, card):
    for other in (gm, bob):
        assert "Only the player" in (await other.press(card, "Withdraw")).refusal
    assert "Withdrawn" in await ann.press(card, "Withdraw")


@pytest.mark.parametrize(("who", "label"), [("gm", "Decline"), ("ann", "Withdraw")])
async def test_a_slot_is_held_until_the_reveal_is_turned_down(table, ann, card, who, label):
    await ann.slash("theme reveal", theme="Lost heir")
    assert "held for" in (await ann.slash("theme reveal", theme="Old soldier")).refusal
    await getattr(table, who).press(card, label)
    assert "Approve" in (await ann.slash("theme reveal", theme="Old soldier")).buttons


async def test_a_reveal_sent_twice_holds_one_slot(ann, card):
    assert "already waiting" in (await ann.slash("theme reveal", theme=WIZARD.upper())).refusal


async def test_a_counter_waits_for_the_player(table, gm, ann, bob, card):
    form = await gm.press(card, "Counter")
    assert form.values["wording"] == WIZARD
    await table.restart()
    countered = await gm.fill(form, wording="Failed apprentice")
    assert list(countered.buttons) == ["Accept", "Withdraw"]
    assert countered.then.pings == {ann.id}
    assert "reworded" in (await gm.press(card, "Approve")).refusal
    assert "Only the player" in (await bob.press(countered, "Accept")).refusal
    assert "Approved by GM" in await ann.press(countered, "Accept")
    sheet = await ann.sheet()
    assert "Failed apprentice +3" in sheet
    assert WIZARD not in sheet


async def test_an_outdated_button_says_so_and_redraws_its_card(gm, ann, card):
    await gm.press(card, "Approve")
    again = await gm.press(card, "Decline")
    assert "already approved" in again.refusal
    assert list(again.buttons) == ["Roll it"]
    assert (await ann.sheet()).text.count("Undetermined") == 1


async def test_a_milestone_meanwhile_neither_voids_a_reveal_nor_is_overwritten(gm, ann, card):
    await gm.level_up()
    assert f"{WIZARD} +4" in await gm.press(card, "Approve")
    sheet = await ann.sheet()
    assert "Great Hero" in sheet
    assert sheet.text.count("Undetermined +4") == 2


async def test_the_gm_decides_from_pending_when_the_card_is_long_gone(table, gm, ann, card):
    await gm.actor.delete(card.handle)
    await table.wait(31 * DAY)
    await table.restart()
    pending = await gm.slash("pending")
    assert pending.private
    decided = await gm.press(pending, "Approve")
    assert "Nothing is waiting" in decided
    assert "I know these runes." in decided.then
    assert decided.then.pings == {ann.id}
    assert WIZARD in await ann.sheet()


async def test_a_story_is_not_repeated_in_another_channel(table, gm, ann, card):
    lobby = table.guild.create_text_channel("lobby")
    pending = await gm.at(lobby).slash("pending")
    assert "I know these runes." in pending
    countered = await gm.at(lobby).answer(pending, "Counter", wording="Failed apprentice")
    pending = await ann.at(lobby).slash("pending")
    accepted = await ann.at(lobby).press(pending, "Accept")
    stale = await ann.at(lobby).press(pending, "Accept")
    for answer in (countered, accepted, stale):
        assert not answer.public
    assert "revealed as\nFailed apprentice" in ann.sees(card)


async def test_pending_shows_a_player_only_their_own(gm, ann, bob, card):
    await ann.slash("theme apply", theme="sly", to="acrobatics")
    assert "Nothing is waiting" in await bob.slash("pending")
    pending = await ann.slash("pending")
    assert "Request 1 of 2" in pending
    assert "acrobatics" in await ann.pick(pending, "Ruling")


async def test_a_player_has_ten_open_requests(gm, ann, vex):
    for n in range(10):
        await ann.slash("theme apply", theme="Sly Rogue", to=f"trick {n}")
    assert "10 open requests" in (await ann.slash("theme reveal", theme=WIZARD)).refusal
    offer = await gm.slash("theme offer", character="Vex", theme=WIZARD)
    assert "That player has 10 open requests" in offer.refusal


async def test_revealing_a_held_theme_takes_it_again(gm, ann, vex):
    await gm.press(await ann.slash("theme reveal", theme="sly rogue"), "Approve")
    assert "Sly Rogue +4" in await ann.sheet()


async def test_with_no_slot_there_is_nothing_to_reveal(ann, bob, tulkoth):
    await ann.slash("char create", rules="themes", name="Kay", themes="Old a; Old b; Old c")
    for player in (ann, bob):
        assert "no undetermined Theme" in (await player.slash("theme reveal", theme="New")).refusal
    await ann.slash("char create", rules="classical", name="Oda", attributes="STR 1")
    assert "has no Themes" in (await ann.slash("theme reveal", theme="New")).refusal


async def test_theme_points_reveal_a_hidden_theme_or_buy_a_new_one(gm, ann):
    typed = {"rules": "theme-points", "name": "Marcus", "themes": "Ex-Gladiator 3, ? 2"}
    await ann.press(await ann.slash("char create", **typed), "Finish")
    await gm.press(await ann.slash("theme reveal", theme="Cunning Merchant"), "Approve")
    assert "costs 10" in (await ann.slash("theme reveal", theme="Spy", rating=4)).refusal
    card = await ann.answer(await ann.sheet(), "Reveal a Theme", theme="Senator", rating="+3")
    spent = await ann.edit("Themes", themes="Ex-Gladiator 4, Cunning Merchant 2")
    assert "waiting reveal holds" in spent.refusal
    await gm.press(card, "Approve")
    sheet = await ann.sheet()
    assert "Cunning Merchant +2" in sheet
    assert "Senator +3" in sheet
    assert "3 theme points" in sheet


async def test_an_accepted_ruling_shows_on_the_sheet_and_can_be_rolled(table, gm, ann, vex):
    card = await ann.slash("theme apply", theme="sly rogue", to="acrobatics")
    assert card.pings == {gm.id}
    assert "no trait called" in (await ann.slash("roll", what="acrobatics")).refusal
    await gm.press(card, "Approve")
    assert "covers acrobatics" in await ann.sheet()
    table.dice.will_show(1)
    assert "\n10\n" in await ann.slash("roll", what="Acrobatics")


async def test_a_gm_acts_for_an_absent_player_and_a_fellow_player_cannot(gm, ann, bob, vex):
    refused = await bob.slash("theme reveal", theme=WIZARD, character="Vex")
    assert "another player's" in refused.refusal
    card = await gm.slash("theme reveal", theme=WIZARD, character="Vex")
    assert card.pings == set()
    assert (await gm.press(card, "Approve")).then.pings == {ann.id}
    latest = (await ann.slash("char history")).text.split("Created")[0]
    assert "GM" in latest
    assert "Ann" not in latest


async def test_a_retired_characters_requests_lapse(gm, ann, card):
    await ann.slash("char retire")
    assert "lapsed" in (await gm.press(card, "Approve")).refusal


async def test_a_waiting_ruling_cannot_be_moved_to_another_theme(ann, vex):
    await ann.slash("theme apply", theme="Sly Rogue", to="locks")
    assert "Approve" in (await ann.edit("Themes", themes="Archmage; ?; ?")).then.buttons


async def test_an_outdated_form_hands_back_what_was_typed(gm, ann, card):
    form = await gm.press(card, "Counter")
    await ann.press(card, "Withdraw")
    assert "Failed apprentice" in (await gm.fill(form, wording="Failed apprentice")).refusal


async def test_a_rating_may_be_typed_after_the_theme(ann):
    typed = {"rules": "theme-points", "name": "Max", "themes": "Old spy 4, ? 3, ? 1"}
    await ann.press(await ann.slash("char create", **typed), "Finish")
    assert "+1 and +3" in (await ann.slash("theme reveal", theme="Brash Pilot")).refusal
    assert "its rating?" in (await ann.slash("theme reveal", theme="Agent 3")).refusal
    assert "\nAgent 3 +1\n" in await ann.slash("theme reveal", theme="Agent 3", rating=1)
    assert "\nBrash Pilot +3\n" in await ann.slash("theme reveal", theme="Brash Pilot +3")


async def test_a_saved_decision_is_announced_even_if_the_next_read_fails(
    table, gm, card, monkeypatch
):
    def unavailable():
        raise Unavailable

    pending = await gm.slash("pending")
    monkeypatch.setattr(table.database, "read", unavailable)
    decided = await gm.press(pending, "Approve")
    assert "nothing changed" not in decided
    assert "is revealed as" in decided.public


async def test_it_all_works_where_the_bot_may_not_send_or_edit(table, gm, ann, vex):
    table.env.inject_error("*", "/channels/*", status=403, code=50013, times=None)
    card = await ann.slash("theme reveal", theme=WIZARD)
    assert (await gm.press(card, "Approve")).then.pings == {ann.id}
    assert "Great Hero" in await gm.level_up()
    assert f"{WIZARD} +4" in await ann.sheet()
