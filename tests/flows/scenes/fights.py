async def play(table):
    gm = table.gm.at(table.guild.create_text_channel("arena"))
    await gm.press(await gm.slash("init add", name="Rat"), "End")
