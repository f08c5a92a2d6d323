"""A Samsara evening with three players, from no characters to the chronicle."""

from tests.flows.table import DAY, VEX, WIZARD

ODA = {"rules": "classical", "name": "Oda", "attributes": "STR 3, DEX 3", "abilities": "Axe 3"}


async def test_three_players_find_out_who_they_are(table, gm, ann, bob):
    cy, dice = table.join("Cy"), table.dice
    await ann.slash("char create", **VEX)
    await bob.slash("char create", **ODA)
    await cy.slash("char create", **VEX | {"name": "Mote", "themes": "?; ?; ?"})
    await gm.slash("char create", **VEX | {"name": "The Duke", "themes": "Poisoner"}, npc=True)

    # Cy has no idea who Mote is, until the GM calls for a roll.
    call = await gm.slash("call", what="Cross the rooftops", against="even")
    assert call.pings == {ann.id, bob.id, cy.id}
    ideas = await cy.press(await cy.press(call, "Ideas"), "Shuffle")
    idea = ideas.text.splitlines()[1].removeprefix("1 · ")
    revealed = await gm.press(await cy.answer(ideas, "Take 1"), "Approve")
    dice.will_show(7, 12, 2)
    await cy.press(revealed, "Roll it")
    await bob.answer(call, "Roll")
    call = await ann.answer(call, "Roll")
    for result in ("Mote · 7 · Simple success", "Oda · 3 · Full failure", "Vex · 2 · Full failure"):
        assert result in call

    # Vex falls, and the GM decides on it the next day, from another channel.
    asked = await ann.answer(call, "Reveal a Theme", theme=WIZARD, story="I never fall.")
    await table.wait(DAY)
    await table.restart()
    aside = gm.at(table.guild.create_text_channel("gm-notes"))
    pending = await aside.slash("pending")
    assert "A second chance hangs on this\nCross the rooftops · Full failure" in pending
    assert not (await aside.press(pending, "Approve")).public
    dice.will_show(11)
    assert "11 · Full success" in await ann.press(ann.sees(asked), "Roll it")
    assert "A reveal took back Full failure" in bob.sees(call)

    # A ruling, a refusal, an offer and a secret.
    ruled = await gm.press(await ann.slash("theme apply", theme="Sly", to="locks"), "Partly")
    dice.will_show(1)
    assert "\n7\n" in await ann.press(ruled, "Roll it")
    declined = await gm.press(await cy.slash("theme reveal", theme="Dragon"), "Decline")
    assert "Too big." in await gm.answer(declined, "Say why", why="Too big.")
    await cy.press(await gm.slash("theme offer", theme="Lost heir", character="Mote"), "Accept")
    secret = await ann.slash("theme reveal", theme="The Duke's daughter", secret=True)
    await gm.press(await gm.press(secret.alert, "Open"), "Approve")

    # All three face the Duke, and Vex is beaten by her own first roll.
    stakes = {"against": "The Duke", "stakes": "Who rules the city"}
    card = await ann.slash("contest start", what="Sly Rogue", fit="barely", **stakes)
    card = await gm.answer(card, "Accept")
    card = await cy.answer(await bob.answer(card, "Join"), "Join")
    dice.will_show(1)
    card = await ann.press(card, "Roll")
    assert "Vex is beaten, unless" in card
    assert "daughter" not in repr(card) + repr(await bob.sheet("Vex"))
    await table.restart()
    unveiled = await ann.press(await ann.press(card, "Reveal a Theme"), "Unveil")
    # +9 against +9: two checks for her 12, three for his 1, and two for Oda's 12.
    dice.will_show(12, 1, 12)
    card = await ann.press(unveiled.then, "Roll it")
    card = await bob.press(await gm.press(card, "Roll"), "Roll")
    assert "Vex, Oda and Mote win" in card
    assert "total" not in card

    await gm.level_up(milestone="The Duke falls")
    await bob.slash("char retire", note="She went home.")
    await gm.answer(await gm.slash("chronicle"), "Add a note", note="So it ended.")
    book = await cy.slash("chronicle")
    told = await cy.pages(book) + await cy.pages(await cy.press(book, "Later"))
    moments = [
        *("Enter Vex", "Enter Oda", "Enter Mote", idea, "I never fall.", "partly covers locks"),
        *("Lost heir", "The Duke's daughter", "against The Duke: Who rules the city"),
        *("The Duke falls", "She went home.", "So it ended."),
    ]
    assert sorted(moments, key=told.index) == moments
    assert "Poisoner" not in told
    assert "Dragon" not in told
