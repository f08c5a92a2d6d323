"""The test for real Discord, run against the stand-in so that it is known to work."""

import re
import sys
from pathlib import Path

from simcord.components import walk_components

from tests.process.running import started
from tests.process.standin import EPHEMERAL, TOKEN, StandIn

LIVE = Path(__file__).with_name("test_discord.py")


async def rehearse(discord, folder, *arguments):
    command = [sys.executable, "-m", "pytest", "-qs", "-p", "no:cacheprovider", LIVE, *arguments]
    env = {"LIVE_DISCORD_TOKEN": TOKEN, "LIVE_DISCORD_CHANNEL": "42"}
    async with started(discord, folder, [*command, f"--basetemp={folder}/t"], env=env) as process:
        assert await process.wait() == 1, process.log
    assert TOKEN not in process.log
    return process.log


async def test_it_posts_every_card_and_names_the_one_that_is_refused(tmp_path):
    async with StandIn() as discord:
        discord.fail(400, path="/channels/42/messages")
        report = await rehearse(discord, tmp_path)
    assert "1 failed, 1 passed" in report
    assert re.search(r"Refused: .+\n400 Bad Request \(error code: 50035\)", report)
    assert f"took {len(discord.messages)} of {len(discord.messages) + 1} cards" in report
    assert (discord.syncs, discord.commands) == (2, [])

    messages = discord.messages.values()
    assert not any(message["flags"] & EPHEMERAL for message in messages)
    parts = [part for each in messages for part in walk_components(each.get("components", []))]
    # From the scenes, and from pressing what they leave unpressed.
    assert {"Approve", "Finish", "Confirm", "Erase for good"} <= {p.get("label") for p in parts}
    assert any("media" in part for part in parts)


async def test_it_leaves_another_bots_commands_alone(tmp_path):
    async with StandIn() as discord:
        discord.commands = [{"name": "ban"}]
        assert "another bot's" in await rehearse(discord, tmp_path, "-k", "commands")
    assert discord.syncs == 0
