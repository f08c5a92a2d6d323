from tests.flows.fighting import describe, edit_entry, make, strike


async def play(table):
    arena = table.guild.create_text_channel("arena")
    gm, fay = table.gm.at(arena), table.join("Fay").at(arena)
    await make(fay, "Fay", abilities="Roar 1")
    await describe(fay, "Roar", description="Loud")
    details = await gm.press(await gm.slash("library list"), "Say what they do")
    await edit_entry(gm, details, "Toughest", description="Very")
    table.dice.will_show(20)
    await fay.slash("attack", target="Tulkoth")
    await gm.slash("init add", name="Rat", rank=99, damage="999", to_hit=99)
    felled = await strike(gm, await gm.slash("init next"), "Attack", "Fay")
    await gm.press(felled, "Fay dies")
    await gm.press(felled.then, "End")
