from tests.flows.table import VEX


async def play(table):
    gm, dee = table.gm, table.join("Dee")
    await dee.slash("char create", **VEX | {"name": "Seer", "themes": "Seer; ?; ?; ?; ?"})
    sealed = await dee.slash("theme reveal", theme="Hushhush", story="Hushhush", secret=True)
    await gm.press(await gm.press(sealed.alert, "Open"), "Approve")
    await dee.answer(
        await gm.slash("theme offer", theme="Bard", character="Seer"), "Reword", wording="Poet"
    )
    declined = await gm.press(await dee.slash("theme reveal", theme="Dragon"), "Decline")
    await gm.press(declined, "Say why")
    book = await gm.answer(await gm.slash("chronicle"), "Add a note", note="The tower falls.")
    await gm.pick(book, "The GM's note")
    await dee.slash("theme apply", theme="Seer", to="cards")
    table.env.inject_error("*", "/channels/*", status=403, code=50013, times=2)
    lobby = gm.at(table.guild.create_text_channel("lobby"))
    await lobby.press(await lobby.pick(await lobby.slash("pending"), "Ruling: cards"), "Approve")
    await dee.pick(await dee.slash("pending"), "Ruling: cards")
