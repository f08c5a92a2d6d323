"""A request whose answer never arrived is asked for again, in its own channel or another."""

from contextlib import suppress

import pytest


async def level_up(gm, player):
    standing = await player.slash("levelup")
    return lambda: player.press(standing, "Ask the GM")


async def undo(gm, player):
    if "Proud" not in await player.sheet():
        await gm.edit("About", "Tulkoth", description="Proud.")
    history = await player.slash("char history")
    return lambda: player.press(history, "Undo")


@pytest.mark.parametrize("prepare", [level_up, undo])
async def test_a_lost_request_is_posted_only_where_it_was_asked(table, gm, bob, tulkoth, prepare):
    ask = await prepare(gm, bob)
    ask_elsewhere = await prepare(gm, bob.at(table.guild.create_text_channel("annex")))
    table.env.inject_error("POST", "/interactions/*", status=404, code=10062, times=1)
    with suppress(AttributeError):
        await ask()
        pytest.fail("The answer arrived")

    shown = await ask_elsewhere()
    assert "Your call, GM" in shown
    assert not shown.public
    posted = (await ask()).then
    assert posted.pings == {gm.id}
    assert not (await ask()).public
    await gm.press(await gm.slash("pending"), "Decline")
    assert "Declined" in bob.sees(posted)
