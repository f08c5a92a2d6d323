"""Just enough of Discord's gateway and REST API, on loopback, to run a real bot process.

This module speaks the wire protocol; `actors` plays the people. Discord's size limits are not
enforced, and its three-second deadline only on request: every reply carries its time.
"""

import asyncio
import re
import socket
import struct
import time
from dataclasses import dataclass, field
from email.utils import formatdate
from enum import IntEnum

from aiohttp import web

from tests.process.gateway import Gateway
from tests.process.wire import (
    APPLICATION_ID,
    BOT_USER,
    EPHEMERAL,
    LONG_AGO,
    OWNER,
    TOKEN,
    channel_payload,
    error,
    read_body,
    respond,
    role_payload,
    snowflake,
    user_payload,
)

__all__ = ["LONG_AGO", "channel_payload", "role_payload", "user_payload"]

DEADLINE_SECONDS = 3
API = "/api/v10"


class Kind(IntEnum):
    """Discord's callback types, and below zero what a bot can do afterwards."""

    MESSAGE = 4
    THINKING = 5
    ACKNOWLEDGED = 6
    UPDATE = 7
    CHOICES = 8
    FORM = 9
    FOLLOW_UP = -1
    EDIT = -2
    DELETE = -3


@dataclass
class Reply:
    kind: Kind
    data: dict  # the message as it now stands, the form or the choices
    files: dict[str, bytes]
    arrived_at: float


@dataclass
class Exchange:
    """One interaction and what the bot said to it. A reply of None means that it expired."""

    interaction: dict
    sent_at: float = 0.0
    answered_at: float | None = None
    original_id: str | None = None
    replies: asyncio.Queue[Reply | None] = field(default_factory=asyncio.Queue)

    @property
    def channel_id(self) -> str:
        return self.interaction["channel_id"]


@dataclass
class Fault:
    status: int | None  # None resets the connection
    path: str
    remaining: int
    retry_after: float = 0.0
    method: str | None = None
    delivered: bool = False

    def strikes(self, request: web.Request) -> bool:
        fits = self.method in (None, request.method) and re.search(self.path, request.path)
        return bool(self.remaining and fits)


def reset_connection(request: web.Request) -> None:
    # With no time to linger, closing sends RST instead of FIN.
    connection = request.transport.get_extra_info("socket")
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    request.transport.abort()


class StandIn(Gateway):
    """Use as `async with`."""

    def __init__(self, guilds=(), *, shard_count: int = 1) -> None:
        super().__init__(guilds, shard_count)
        self.commands: list[dict] = []
        self.syncs = 0
        self.messages: dict[str, dict] = {}
        self.interactions_endpoint_url: str | None = None
        # When set, an interaction expires three seconds after it was made, wherever it then is.
        self.enforces_deadline = False
        # The tokens of interactions that the bot tried to answer after they had expired.
        self.too_late: list[str] = []
        # Seconds by which Discord's clock is ahead of the host's, in dates and interactions' ids.
        self.clock_offset = 0.0
        self.download_seconds = 0.0
        self._exchanges: dict[str, Exchange] = {}
        self._uploads: dict[str, bytes] = {}
        self._faults: list[Fault] = []

    async def __aenter__(self):
        app = web.Application(middlewares=[self._guard], client_max_size=64 << 20)
        app.on_response_prepare.append(self._date)
        webhook = API + "/webhooks/{application}/{token}"
        routes = [
            web.post(API + "/interactions/{id}/{token}/callback", self._callback),
            web.post(webhook, self._follow_up),
            web.route("*", webhook + "/messages/{message}", self._message),
            web.get(API + "/users/@me", self._user),
            web.get(API + "/oauth2/applications/@me", self._application),
            web.post(API + "/channels/{channel}/messages", self._post),
            web.get(API + "/gateway", self._gateway_address),
            web.get(API + "/gateway/bot", self._gateway_address),
            web.route("*", API + "/applications/{application}/commands", self._commands),
            web.get("/cdn/attachments/{id}", self._download),
            web.get("/gateway", self._gateway),
        ]
        app.add_routes(routes)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_) -> None:
        self.drop_gateway()
        await self._runner.cleanup()

    async def interact(self, interaction: dict) -> Exchange:
        """Send an interaction to the shard of its guild."""
        session = self._session_for(int(interaction.get("guild_id", 0)))
        interaction["id"] = str(int(interaction["id"]) + (int(self.clock_offset * 1000) << 22))
        exchange = self._exchanges[interaction["token"]] = Exchange(interaction)
        if self.enforces_deadline:
            asyncio.get_running_loop().call_later(DEADLINE_SECONDS, self._time_out, exchange)
        exchange.sent_at = await session.dispatch("INTERACTION_CREATE", interaction)
        return exchange

    def upload(self, filename: str, content: bytes) -> dict:
        """Offer a file for download, and return its attachment object."""
        key = snowflake()
        self._uploads[key] = content
        url = f"http://127.0.0.1:{self.port}/cdn/attachments/{key}"
        return {"id": key, "filename": filename, "size": len(content), "url": url, "proxy_url": url}

    def fail(self, status: int, *, path="/callback", times=1, retry_after=0.05) -> Fault:
        """Answer the next requests whose path fits a pattern with 400, 429, 500 or 404 (10062)."""
        self._faults.append(fault := Fault(status, path, times, retry_after))
        return fault

    def reset(self, *, path: str, method=None, times=1, delivered=False) -> Fault:
        """Reset the TCP connection of the next matching requests.

        A request that is `delivered` takes effect first, so that only its response is lost.
        """
        self._faults.append(fault := Fault(None, path, times, method=method, delivered=delivered))
        return fault

    def forget(self) -> None:
        """Drop finished business, so that a long run does not fill the memory."""
        self._exchanges.clear()
        self._uploads.clear()
        self.messages.clear()

    def _time_out(self, exchange: Exchange) -> None:
        if exchange.answered_at is None:
            self._expire(exchange.interaction["token"])

    def _expire(self, token: str | None) -> None:
        if exchange := self._exchanges.pop(token, None):
            exchange.replies.put_nowait(None)

    async def _date(self, _: web.Request, response: web.StreamResponse) -> None:
        if self.clock_offset:
            response.headers["Date"] = formatdate(time.time() + self.clock_offset, usegmt=True)

    @web.middleware
    async def _guard(self, request: web.Request, handler) -> web.StreamResponse:
        fault = next((each for each in self._faults if each.strikes(request)), None)
        if fault is None:
            return await self._serve(request, handler)
        fault.remaining -= 1
        if fault.status:
            return self._failure(fault, request.match_info.get("token"))
        if fault.delivered:
            await self._serve(request, handler)
        reset_connection(request)
        return web.Response()

    async def _serve(self, request: web.Request, handler) -> web.StreamResponse:
        arrived_at = time.perf_counter()
        token = request.match_info.get("token")
        if token in self._exchanges:  # an interaction's own token stands in for the bot's
            return await handler(request, self._exchanges[token], arrived_at)
        if token and request.path.endswith("/callback"):
            self.too_late.append(token)
            return error(404, 10062, "Unknown interaction")
        if token:
            return error(404, 10015, "Unknown Webhook")
        is_public = request.path == API + "/gateway" or not request.path.startswith(API)
        if not is_public and request.headers.get("Authorization") != f"Bot {TOKEN}":
            return error(401, 0, "401: Unauthorized")
        return await handler(request)

    def _failure(self, fault: Fault, token: str | None) -> web.Response:
        if fault.status == 429:
            return respond({"retry_after": fault.retry_after, "global": False}, 429)
        if fault.status == 404:
            self._expire(token)
            return error(404, 10062, "Unknown interaction")
        if fault.status == 400:
            return error(400, 50035, "Invalid Form Body")
        return error(fault.status, 0, "Internal Server Error")

    async def _user(self, _: web.Request) -> web.Response:
        return respond(BOT_USER)

    async def _application(self, _: web.Request) -> web.Response:
        about = {"id": APPLICATION_ID, "name": "Untold", "description": "", "icon": None}
        access = {"bot_public": True, "bot_require_code_grant": False, "verify_key": ""}
        endpoint = {"interactions_endpoint_url": self.interactions_endpoint_url}
        return respond(about | access | {"owner": OWNER} | endpoint)

    async def _commands(self, request: web.Request) -> web.Response:
        if request.method == "PUT":
            # As on Discord, a command keeps its id for as long as it keeps its name.
            ids = {command["name"]: command.get("id") for command in self.commands}
            common = {"application_id": APPLICATION_ID, "version": snowflake(), "description": ""}
            self.commands = [
                common | {"id": ids.get(command["name"]) or snowflake()} | command
                for command in await request.json()
            ]
            self.syncs += 1
        return respond(self.commands)

    async def _post(self, request: web.Request) -> web.Response:
        body, _ = await read_body(request)
        return respond(self._write(request.match_info["channel"], body, None))

    async def _download(self, request: web.Request) -> web.Response:
        await asyncio.sleep(self.download_seconds)
        content = self._uploads.get(request.match_info["id"])
        return web.Response(status=404 if content is None else 200, body=content)

    async def _callback(self, request, exchange: Exchange, arrived_at: float) -> web.Response:
        body, files = await read_body(request)
        if exchange.answered_at is not None:
            return error(400, 40060, "Interaction has already been acknowledged.")
        exchange.answered_at = arrived_at
        kind, data = Kind(body["type"]), body.get("data") or {}
        interaction = {"id": exchange.interaction["id"], "type": exchange.interaction["type"]}
        resource = {"type": kind}
        if kind not in (Kind.CHOICES, Kind.FORM):
            in_place = kind in (Kind.UPDATE, Kind.ACKNOWLEDGED)
            clicked = exchange.interaction["message"] if in_place else None
            data = resource["message"] = self._write(exchange.channel_id, data, clicked)
            exchange.original_id = interaction["response_message_id"] = data["id"]
        exchange.replies.put_nowait(Reply(kind, data, files, arrived_at))
        return respond({"interaction": interaction, "resource": resource})

    async def _follow_up(self, request, exchange: Exchange, arrived_at: float) -> web.Response:
        if exchange.answered_at is None:
            return error(404, 10015, "Unknown Webhook")
        body, files = await read_body(request)
        message = self._write(exchange.channel_id, body, None)
        exchange.replies.put_nowait(Reply(Kind.FOLLOW_UP, message, files, arrived_at))
        return respond(message)

    async def _message(self, request, exchange: Exchange, arrived_at: float) -> web.Response:
        name = request.match_info["message"]
        message = self.messages.get(exchange.original_id if name == "@original" else name)
        if message is None:
            return error(404, 10008, "Unknown Message")
        if request.method == "DELETE":
            del self.messages[message["id"]]
            exchange.replies.put_nowait(Reply(Kind.DELETE, message, {}, arrived_at))
            return web.Response(status=204)
        if request.method == "PATCH":
            body, files = await read_body(request)
            message = self._write(exchange.channel_id, body, message)
            exchange.replies.put_nowait(Reply(Kind.EDIT, message, files, arrived_at))
        return respond(message)

    def _write(self, channel_id: str, body: dict, old: dict | None) -> dict:
        """Store a new message, or a changed copy of an old one: earlier replies keep theirs."""
        flags = body.get("flags") or 0
        if old:
            message = dict(self.messages.get(old["id"], old))
            flags &= ~EPHEMERAL  # visibility never changes
        else:
            message = {"id": snowflake(), "channel_id": channel_id}
            message |= {"type": 20, "author": BOT_USER, "content": "", "flags": 0}
        message["flags"] |= flags
        for key, empty in (("content", ""), ("components", []), ("embeds", [])):
            if key in body:
                message[key] = body[key] or empty
        self.messages[message["id"]] = message
        return message
