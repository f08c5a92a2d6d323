from tests.flows.table import VEX


async def play(table):
    eve = table.join("Eve")
    await eve.slash("char create", **VEX | {"name": "Piper", "themes": "Piper; ?; ?; ?; ?"})
    await eve.press(await eve.edit("About", description="Tall."), "Undo")
    await eve.press(await eve.slash("char create", rules="themes", name="Hushhush"), "Discard")
    await eve.press(await eve.slash("char create", rules="themes", name="Unfinished"), "Ideas")
