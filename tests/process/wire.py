"""The shapes of what Discord sends, for the stand-in."""

import itertools
import time

import orjson
from aiohttp import web

TOKEN = "stand-in.token.for-loopback"
APPLICATION_ID = "900000000000000001"
EPHEMERAL = 1 << 6
LONG_AGO = "2020-01-01T00:00:00+00:00"
DISCORD_EPOCH_MS = 1_420_070_400_000

_serial = itertools.count()


def snowflake() -> str:
    milliseconds = time.time_ns() // 1_000_000 - DISCORD_EPOCH_MS
    return str(milliseconds << 22 | next(_serial) % (1 << 22))


def user_payload(user_id: int | str, name: str) -> dict:
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None}


def role_payload(role_id: int) -> dict:
    return {"id": str(role_id), "name": f"role-{role_id}", "permissions": "0"}


def channel_payload(channel_id: int) -> dict:
    return {"id": str(channel_id), "type": 0, "name": "table", "position": 0, "permissions": "0"}


BOT_USER = user_payload(APPLICATION_ID, "Untold") | {"bot": True}
OWNER = user_payload("900000000000000002", "host")


def respond(body: object, status: int = 200) -> web.Response:
    # discord.py parses JSON only without a charset, and takes a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
    return web.Response(body=orjson.dumps(body), status=status, headers=headers)


def error(status: int, code: int, message: str) -> web.Response:
    return respond({"code": code, "message": message}, status)


async def read_body(request: web.Request) -> tuple[dict, dict[str, bytes]]:
    if request.content_type == "application/json":
        return orjson.loads(await request.read()), {}
    body, files = {}, {}
    async for part in await request.multipart():
        if part.name == "payload_json":
            body = orjson.loads(await part.read())
        else:
            files[part.filename] = bytes(await part.read())
    return body, files
