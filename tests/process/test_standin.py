"""The stand-in's own faults are what they claim to be, since other tests rest on them."""

import aiohttp
import pytest

from tests.process import standin
from tests.process.running import until


async def test_an_interaction_replayed_after_its_deadline_is_refused(host, discord, monkeypatch):
    async with host.bot():
        server = await discord.new_server()
        monkeypatch.setattr(standin, "DEADLINE_SECONDS", 0.1)
        discord.enforces_deadline = True
        discord.hold_gateway_down(0.5)
        with pytest.raises(TimeoutError, match="expired"):
            await server.ann.slash("help")
        await until(lambda: discord.too_late)
        assert [session.resumes for session in discord.sessions] == [1]


@pytest.mark.parametrize("delivered", [False, True])
async def test_a_reset_loses_the_request_or_only_its_response(discord, delivered):
    discord.reset(path="/messages", delivered=delivered)
    address = f"http://127.0.0.1:{discord.port}{standin.API}/channels/1/messages"
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {standin.TOKEN}"}) as session:
        with pytest.raises(aiohttp.ClientOSError, match="reset"):
            await session.post(address, json={"content": "Hello"})
    assert len(discord.messages) == delivered
