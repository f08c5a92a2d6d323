"""Secret reveals, the GM's offers, and requests decided from afar."""

import pytest

from tests.flows.table import DAY, WIZARD

SECRET = {"theme": "Assassin", "story": "I killed the duke.", "secret": True}


@pytest.fixture
async def sealed(gm, ann, vex):
    asked = await ann.slash("theme reveal", **SECRET)
    assert asked.public == f"<@{gm.id}> 🤫 The GM is wanted."
    return await gm.press(await gm.press(asked.alert, "Open"), "Approve")


async def test_a_secret_waits_sealed_until_its_player_unveils_it(table, gm, ann, bob, sealed):
    assert sealed.public == f"<@{ann.id}> 🤫 The GM has a word for you."
    assert "between its player and the GM" in (await bob.press(sealed.alert, "Open")).refusal
    await table.wait(100 * DAY)
    await table.restart()
    public = await ann.sheet()
    assert public.text.count("Undetermined") == 2
    assert "Assassin" not in repr(public)
    assert "Secrets" not in public.buttons

    own = await ann.slash("char show", private=True)
    assert "Sealed: Assassin" in own
    secret = await ann.press(own, "Secrets")
    assert "Only the player" in (await gm.press(sealed, "Unveil")).refusal
    unveiled = await ann.press(secret, "Unveil")
    assert "Vex is revealed as\nAssassin +3" in unveiled.public
    assert "I killed the duke." in await bob.slash("chronicle")
    assert "Ann · approved by GM" in await ann.slash("char history")
    assert "no longer sealed" in (await ann.press(secret, "Unveil")).refusal


async def test_a_sealed_theme_holds_its_slot_until_it_is_given_up(gm, ann, sealed):
    await gm.press(await ann.slash("theme reveal", theme=WIZARD), "Approve")
    assert "held for" in (await ann.slash("theme reveal", theme="Cook")).refusal
    asking = await ann.press(await ann.slash("pending"), "Give it up")
    assert not (await ann.press(asking, "Give it up")).public
    assert "Approve" in (await ann.slash("theme reveal", theme="Cook")).buttons


async def test_a_secret_outlasts_a_retirement_and_never_reaches_a_new_player(gm, ann, bob, sealed):
    await ann.slash("char retire")
    await ann.slash("char restore")
    assert "Assassin" in await ann.slash("pending")
    assert "sealed Theme" in (await gm.slash("char give", to=bob, character="Vex")).refusal
    given_up = await gm.press(await gm.press(await gm.slash("pending"), "Give it up"), "Give it up")
    assert "Withdrawn by GM" in given_up
    assert given_up.public == f"<@{ann.id}> 🤫 The GM has a word for you."
    assert "Withdrawn by GM" in await ann.press(given_up.alert, "Open")
    await gm.slash("char give", to=bob, character="Vex")
    assert "Vex" in await bob.sheet()
    assert "between its player" in (await bob.press(sealed.alert, "Open")).refusal
    assert "Assassin" not in await bob.slash("char show", private=True)


async def test_pending_tells_a_player_if_a_gm_gives_up_a_secret_unheard(table, gm, ann, sealed):
    away = gm.at(table.guild.create_text_channel("annex"))
    asking = await away.press(await away.slash("pending"), "Give it up")
    table.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=1)
    assert not (await away.press(asking, "Give it up")).public
    assert "Withdrawn by GM" in await ann.slash("pending")


async def test_a_secret_is_countered_and_declined_in_private(gm, ann, vex):
    asked = await ann.answer(vex, "Reveal a Theme", theme="Assassin", secret=["secret"])
    countered = await gm.answer(await gm.press(asked.alert, "Open"), "Counter", wording="Poisoner")
    accepted = await ann.press(await ann.press(countered.alert, "Open"), "Accept")
    assert "Unveil" in accepted.buttons
    other = await ann.slash("theme reveal", theme="Traitor", secret=True)
    declined = await gm.press(await gm.press(other.alert, "Open"), "Decline")
    why = await gm.answer(declined, "Say why", why="No traitors.")
    assert "No traitors." in await ann.press(why.alert, "Open")
    for answer in (asked, countered, accepted, other, declined, why):
        assert not {"Assassin", "Poisoner", "Traitor", "traitors.”"} & set(answer.public.split())


async def test_the_player_accepts_rewords_or_declines_an_offer(gm, ann, bob, vex):
    offer = await gm.slash("theme offer", theme="Lost heir", character="Vex", story="That ring!")
    assert offer.pings == {ann.id}
    assert list(offer.buttons) == ["Accept", "Reword", "Decline"]
    for other in (gm, bob):
        assert "Only the player" in (await other.press(offer, "Accept")).refusal
    assert "Vex is revealed as\nLost heir +3" in await ann.press(offer, "Accept")

    offer = await gm.slash("theme offer", theme="Coward", character="Vex")
    assert "remains a mystery" in await ann.press(offer, "Decline")
    offer = await gm.slash("theme offer", theme="Spy", character="Vex")
    reworded = await ann.answer(offer, "Reword", wording="Double agent")
    assert reworded.pings == {gm.id}
    assert "waiting for the GM" in (await ann.press(offer, "Accept")).refusal
    await gm.press(reworded, "Approve")
    assert "Double agent +3" in await ann.sheet()
    assert "Only a GM" in (await ann.slash("theme offer", theme="King", character="Vex")).refusal


async def test_the_sheet_shows_a_held_slot(gm, ann, vex):
    card = await ann.slash("theme reveal", theme="Cook")
    assert "A slot is held for Cook" in await ann.sheet()
    await gm.press(card, "Decline")
    assert "held" not in await ann.sheet()


async def test_a_decision_from_another_channel_lands_where_it_was_asked(table, gm, ann, vex):
    notes = table.guild.create_text_channel("gm-notes")
    card = await ann.slash("theme reveal", theme=WIZARD, story="I know these runes.")
    await ann.slash("theme apply", theme="Sly Rogue", to="locks")
    await table.wait(3 * DAY)
    pending = await gm.at(notes).slash("pending")
    assert f"/{table.channel.id}/{card.handle.id})" in pending
    assert pending.options == ["Ruling: locks · Vex · Ann · 3 days"]

    decided = await gm.at(notes).press(pending, "Approve")
    assert not decided.public
    there = ann.sees(card)
    assert "is revealed as" in there
    assert "I know these runes." in there
    assert f"<@{ann.id}> ✨ Approved!" in table.channel.last_message.content
    assert "Request 1 of 1" in await ann.slash("pending")


async def test_where_the_bot_may_not_post_the_decision_waits_in_pending(table, gm, ann, vex):
    gm = gm.at(table.guild.create_text_channel("gm-notes"))
    card = await ann.slash("theme reveal", theme=WIZARD)
    table.env.inject_error("*", "/channels/*", status=403, code=50013, times=None)
    decided = await gm.press(await gm.slash("pending"), "Approve")
    assert not decided.public
    assert f"/{table.channel.id}/{card.handle.id})" in decided.then
    pending = await ann.slash("pending")
    assert "is revealed as" in pending
    assert "Nothing is waiting" in await ann.press(pending, "Got it")


async def test_decline_is_one_tap_and_then_offers_to_say_why(gm, ann, vex):
    declined = await gm.press(await ann.slash("theme apply", theme="Sly", to="magic"), "Decline")
    assert "does not cover" in declined
    assert "Only a GM" in (await ann.press(declined, "Say why")).refusal
    explained = await gm.answer(declined, "Say why", why="Too broad.")
    assert "Too broad." in explained
    assert "Too broad." in explained.alert
    assert not explained.buttons


async def test_a_counter_may_change_the_rating(gm, ann):
    typed = {"rules": "theme-points", "name": "Max", "themes": "Old spy 4, ? 3"}
    await ann.press(await ann.slash("char create", **typed), "Finish")
    card = await ann.slash("theme reveal", theme="Master thief")
    assert "\nMaster thief +1\n" in await gm.answer(card, "Counter", wording="Master thief +1")


async def test_a_declined_secret_never_reaches_the_characters_next_player(table, gm, ann, bob, vex):
    await ann.slash("theme reveal", **SECRET)
    table.env.inject_error("*", "/channels/*", status=403, code=50013, times=None)
    afar = gm.at(table.guild.create_text_channel("gm-notes"))
    await afar.press(await afar.slash("pending"), "Decline")
    await gm.slash("char give", to=bob, character="Vex")
    assert "Nothing is waiting" in await bob.slash("pending")
    assert "Assassin" in await ann.slash("pending")


async def test_accept_on_an_old_offer_takes_no_counter_that_it_does_not_show(gm, ann, vex):
    offer = await gm.slash("theme offer", theme="Kind healer", character="Vex")
    old = await ann.slash("pending")
    reworded = await ann.answer(offer, "Reword", wording="Gentle healer")
    await gm.answer(reworded, "Counter", wording="Cruel poisoner")
    redrawn = await ann.press(old, "Accept")
    assert "has changed since" in redrawn.refusal
    assert "Cruel poisoner" in redrawn
    assert not redrawn.public
    assert "is revealed as\nCruel poisoner" in (await ann.press(redrawn, "Accept")).public


async def test_nobody_is_the_approver_of_a_secret_whose_gm_is_erased(gm, ann, sealed):
    await gm.press(await gm.press(await gm.slash("privacy"), "Erase"), "Erase for good")
    assert "Approved · for Ann" in (await ann.press(await ann.slash("pending"), "Unveil")).public


async def test_a_held_slot_is_not_raised_out_from_under_its_reveal(ann):
    draft = await ann.slash("char create", rules="theme-points", name="Rue", themes="Thief 3, ? 2")
    await ann.press(draft, "Finish")
    await ann.slash("theme reveal", **SECRET)
    raised = await ann.edit("Themes", themes="Thief 3, ? 3")
    assert "what a waiting reveal holds" in raised.refusal
    second = await ann.slash("theme reveal", theme="Poet")
    assert "Put a rating after the Theme" in second.refusal
