"""Does real Discord take what the bot sends? See docs/real-discord.md.

LIVE_DISCORD_TOKEN=... LIVE_DISCORD_CHANNEL=... pytest -s tests/live/test_discord.py
"""

import os
from io import BytesIO

import discord
import orjson
import pytest
from discord.http import MultipartParameters

from bot.client import Untold
from bot.db.database import connect
from bot.hosting.starting import OUR_COMMANDS
from tests.live.cards import every_card

# Not DISCORD_TOKEN, which a developer may have set for another purpose.
TOKEN, CHANNEL = os.environ.get("LIVE_DISCORD_TOKEN"), os.environ.get("LIVE_DISCORD_CHANNEL")

pytestmark = pytest.mark.skipif(
    not (TOKEN and CHANNEL), reason="needs LIVE_DISCORD_TOKEN and LIVE_DISCORD_CHANNEL"
)


@pytest.fixture
async def client():
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        try:
            await client.login(TOKEN)
        except discord.LoginFailure:
            # With no traceback, since that would show the token.
            raise pytest.fail.Exception("Discord refused the token.", pytrace=False) from None
        yield client


async def test_discord_takes_the_commands(client, sqlite_url):
    before = await client.http.get_global_commands(client.application_id)
    if before and not {command["name"] for command in before} >= OUR_COMMANDS:
        pytest.fail("That application has another bot's commands. Make a new one.", pytrace=False)
    try:
        async with connect(sqlite_url) as database, Untold(database) as bot:
            await bot.login(TOKEN)
            ours = {command.name for command in bot.tree.get_commands()}
            assert {command.name for command in await bot.tree.fetch_commands()} == ours
    except (discord.HTTPException, discord.app_commands.CommandSyncFailure) as refusal:
        raise pytest.fail.Exception(f"Refused the commands: {refusal}", pytrace=False) from None
    finally:
        # Left there, they would tell a first start that a database has been lost.
        await client.http.bulk_upsert_global_commands(client.application_id, before)
    print(f"Discord took {len(ours)} commands.")  # noqa: T201


def _request(card):
    """The very payload that the bot made, packed as discord.py packs one."""
    if not card.files:
        return MultipartParameters(payload=card.payload, multipart=None, files=None)
    files = [discord.File(BytesIO(data), name) for name, data in card.files.items()]
    parts = [{"name": "payload_json", "value": orjson.dumps(card.payload).decode()}] + [
        {"name": f"files[{n}]", "value": file.fp, "filename": file.filename}
        for n, file in enumerate(files)
    ]
    return MultipartParameters(payload=None, multipart=parts, files=files)


async def test_discord_takes_every_card(client, sqlite_url):
    cards, refused = await every_card(sqlite_url), []
    for card in cards:
        try:
            await client.http.send_message(int(CHANNEL), params=_request(card))
        except (discord.Forbidden, discord.NotFound) as error:
            advice = "The bot needs View Channel, Send Messages and Attach Files in that channel"
            raise pytest.fail.Exception(f"{advice}: {error}", pytrace=False) from None
        except discord.HTTPException as error:
            refused.append(f"Refused: {card.title}\n{error}\n{orjson.dumps(card.payload).decode()}")
    verdict = f"Discord took {len(cards) - len(refused)} of {len(cards)} cards."
    if refused:
        pytest.fail("\n\n".join([verdict, *refused]), pytrace=False)
    print(verdict)  # noqa: T201
