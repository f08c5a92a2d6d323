from tests.flows.table import VEX

THEMES = "Tinker; ?; ?; ?; ?"


async def play(table):
    gm, eve, fay = table.gm, table.join("Eve"), table.join("Fay")
    await eve.slash("char create", **VEX | {"name": "Wren", "themes": THEMES})
    await fay.slash("char create", **VEX | {"name": "Pike", "themes": THEMES})
    call = await gm.slash("call", what="Jump", against="30", character="Wren")
    await eve.answer(call, "Apply a Theme")
    await eve.press(await eve.press(call, "Ideas"), "Take 1")
    await eve.answer(call, "Roll")
    sealed = await eve.slash("theme reveal", theme="Hushhush", secret=True)
    await gm.press(await gm.press(sealed.alert, "Open"), "Approve")
    await eve.press(await eve.slash("roll", what="Tinker", against="30"), "Reveal a Theme")
    contest = await eve.slash("contest start", what="Tinker", against="30")
    await fay.answer(contest, "Join")
    await gm.press(contest, "Concede")
    await eve.press(contest, "Roll")
