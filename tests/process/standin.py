"""Just enough of Discord's gateway and REST API, on loopback, to run a real bot process.

This module speaks the wire protocol; `actors` plays the people. Discord's size limits and its
three-second deadline are not enforced: every reply carries its time, for the test to judge.
"""

import asyncio
import itertools
import re
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum

import orjson
from aiohttp import WSMsgType, web

TOKEN = "stand-in.token.for-loopback"
APPLICATION_ID = "900000000000000001"
EPHEMERAL = 1 << 6
LONG_AGO = "2020-01-01T00:00:00+00:00"
DISCORD_EPOCH_MS = 1_420_070_400_000
DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11

_serial = itertools.count()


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


@dataclass
class Fault:
    status: int
    path: str
    remaining: int
    retry_after: float


@dataclass
class Session:
    """One shard's stream of events, which outlives its connection so that it can be resumed."""

    id: str
    intents: int
    shard: int
    shard_count: int
    socket: web.WebSocketResponse | None
    sequence: int = 0
    resumes: int = 0
    backlog: list[tuple[int, str]] = field(default_factory=list)

    def holds(self, guild_id: int) -> bool:
        return (guild_id >> 22) % self.shard_count == self.shard

    async def dispatch(self, event: str, data: dict) -> float:
        """Send an event, or keep it for a resume, and return the time at which it left."""
        self.sequence += 1
        frame = orjson.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data}).decode()
        self.backlog.append((self.sequence, frame))
        with suppress(ConnectionError):
            sent_at = time.perf_counter()
            if self.socket is not None:
                await self.socket.send_str(frame)
        return sent_at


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


class StandIn:
    """Use as `async with`. Each guild has one channel, which shares the guild's id."""

    def __init__(self, guilds=(), *, shard_count: int = 1) -> None:
        self.guilds: list[int] = list(guilds)
        self.shard_count = shard_count  # recommended to a bot that asks
        self.commands: list[dict] = []
        self.syncs = 0
        self.sessions: list[Session] = []
        self.messages: dict[str, dict] = {}
        self._exchanges: dict[str, Exchange] = {}
        self._uploads: dict[str, bytes] = {}
        self._roles: defaultdict[int, set[int]] = defaultdict(set)
        self._faults: list[Fault] = []
        self._connections: set[asyncio.Transport] = set()

    async def __aenter__(self):
        app = web.Application(middlewares=[self._guard], client_max_size=64 << 20)
        api, webhook = "/api/v10", "/api/v10/webhooks/{application}/{token}"
        routes = [
            web.post(api + "/interactions/{id}/{token}/callback", self._callback),
            web.post(webhook, self._follow_up),
            web.route("*", webhook + "/messages/{message}", self._message),
            web.get(api + "/users/@me", self._user),
            web.get(api + "/oauth2/applications/@me", self._application),
            web.get(api + "/gateway/bot", self._gateway_address),
            web.route("*", api + "/applications/{application}/commands", self._commands),
            web.get("/cdn/attachments/{id}", self._download),
            web.get("/gateway", self._gateway),
        ]
        app.add_routes(routes)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        self._gateway_url = f"ws://127.0.0.1:{self.port}/gateway"
        return self

    async def __aexit__(self, *_) -> None:
        self.drop_gateway()
        await self._runner.cleanup()

    async def interact(self, interaction: dict) -> Exchange:
        """Send an interaction to the shard of its guild."""
        session = self._session_for(int(interaction["guild_id"]))
        exchange = self._exchanges[interaction["token"]] = Exchange(interaction)
        exchange.sent_at = await session.dispatch("INTERACTION_CREATE", interaction)
        return exchange

    async def ensure_role(self, guild_id: int, role_id: int) -> None:
        """discord.py hides those of a member's roles that it has not been told about."""
        if role_id not in self._roles[guild_id]:
            self._roles[guild_id].add(role_id)
            event = {"guild_id": str(guild_id), "role": role_payload(role_id)}
            await self._session_for(guild_id).dispatch("GUILD_ROLE_CREATE", event)

    def upload(self, filename: str, content: bytes) -> dict:
        """Offer a file for download, and return its attachment object."""
        key = snowflake()
        self._uploads[key] = content
        url = f"http://127.0.0.1:{self.port}/cdn/attachments/{key}"
        return {"id": key, "filename": filename, "size": len(content), "url": url, "proxy_url": url}

    def fail(self, status: int, *, path="/callback", times=1, retry_after=0.05) -> Fault:
        """Answer the next requests whose path matches a pattern with 429, 500 or 404 (10062)."""
        self._faults.append(fault := Fault(status, path, times, retry_after))
        return fault

    def drop_gateway(self) -> None:
        """Cut every gateway connection without a goodbye, as a network does."""
        for transport in self._connections:
            transport.abort()

    def forget(self) -> None:
        """Drop finished business, so that a long run does not fill the memory."""
        self._exchanges.clear()
        self._uploads.clear()
        self.messages.clear()

    def _session_for(self, guild_id: int) -> Session:
        for session in reversed(self.sessions):
            if session.holds(guild_id):
                return session
        raise LookupError(f"No shard has identified for guild {guild_id}")

    async def _gateway(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        self._connections.add(transport := request.transport)
        session = None
        with suppress(ConnectionError):  # the bot may be killed at any moment
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                if frame.type is not WSMsgType.TEXT:
                    break
                op, data = frame.json()["op"], frame.json()["d"]
                if op == HEARTBEAT:
                    if session and data:
                        session.backlog = [event for event in session.backlog if event[0] > data]
                    await socket.send_json({"op": HEARTBEAT_ACK})
                elif op == IDENTIFY:
                    session = await self._identify(socket, data)
                elif op == RESUME:
                    session = await self._resume(socket, data)
        self._connections.discard(transport)
        if session and session.socket is socket:
            session.socket = None
        return socket

    async def _identify(self, socket: web.WebSocketResponse, data: dict) -> Session:
        shard = data.get("shard", [0, 1])
        session = Session(snowflake(), data["intents"], *shard, socket)
        guilds = [guild_id for guild_id in self.guilds if session.holds(guild_id)]
        ready = {
            "user": BOT_USER,
            "application": {"id": APPLICATION_ID, "flags": 0},
            "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in guilds],
            "session_id": session.id,
            "resume_gateway_url": self._gateway_url,
            "shard": shard,
        }
        await session.dispatch("READY", ready)
        for guild_id in guilds:
            await session.dispatch("GUILD_CREATE", self._guild(guild_id))
        self.sessions.append(session)  # only now, so that no interaction overtakes its guild
        return session

    async def _resume(self, socket: web.WebSocketResponse, data: dict) -> Session | None:
        session = next((each for each in self.sessions if each.id == data["session_id"]), None)
        if session is None:
            await socket.send_json({"op": INVALID_SESSION, "d": False})
            return None
        session.socket = None  # events that come up during the replay queue behind it
        for sequence, frame in session.backlog:
            if sequence > data["seq"]:
                await socket.send_str(frame)
        session.socket = socket
        session.resumes += 1
        await session.dispatch("RESUMED", {})
        return session

    def _guild(self, guild_id: int) -> dict:
        return {
            "id": str(guild_id),
            "name": f"Server {guild_id}",
            "unavailable": False,
            "owner_id": OWNER["id"],
            "members": [{"user": BOT_USER, "roles": [], "joined_at": LONG_AGO, "flags": 0}],
            "roles": [role_payload(role_id) for role_id in (guild_id, *self._roles[guild_id])],
            "channels": [channel_payload(guild_id)],
        }

    @web.middleware
    async def _guard(self, request: web.Request, handler) -> web.StreamResponse:
        arrived_at = time.perf_counter()
        token = request.match_info.get("token")
        for fault in self._faults:
            if fault.remaining and re.search(fault.path, request.path):
                fault.remaining -= 1
                return self._failure(fault, token)
        if token in self._exchanges:  # an interaction's own token stands in for the bot's
            return await handler(request, self._exchanges[token], arrived_at)
        if token:
            return error(404, 10062 if request.path.endswith("/callback") else 10015, "Unknown")
        authorised = request.headers.get("Authorization") == f"Bot {TOKEN}"
        if request.path.startswith("/api") and not authorised:
            return error(401, 0, "401: Unauthorized")
        return await handler(request)

    def _failure(self, fault: Fault, token: str | None) -> web.Response:
        if fault.status == 429:
            return respond({"retry_after": fault.retry_after, "global": False}, 429)
        if fault.status == 404:
            if exchange := self._exchanges.pop(token, None):  # expired for good
                exchange.replies.put_nowait(None)
            return error(404, 10062, "Unknown interaction")
        return error(fault.status, 0, "Internal Server Error")

    async def _user(self, _: web.Request) -> web.Response:
        return respond(BOT_USER)

    async def _application(self, _: web.Request) -> web.Response:
        about = {"id": APPLICATION_ID, "name": "Untold", "description": "", "icon": None}
        access = {"bot_public": True, "bot_require_code_grant": False, "verify_key": ""}
        return respond(about | access | {"owner": OWNER})

    async def _gateway_address(self, _: web.Request) -> web.Response:
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        address = {"url": self._gateway_url, "shards": self.shard_count}
        return respond(address | {"session_start_limit": limit})

    async def _commands(self, request: web.Request) -> web.Response:
        if request.method == "PUT":
            self.commands = [
                {"id": snowflake(), "application_id": APPLICATION_ID, "description": ""} | command
                for command in await request.json()
            ]
            self.syncs += 1
        return respond(self.commands)

    async def _download(self, request: web.Request) -> web.Response:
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
            data = resource["message"] = self._write(exchange, data, clicked)
            exchange.original_id = interaction["response_message_id"] = data["id"]
        exchange.replies.put_nowait(Reply(kind, data, files, arrived_at))
        return respond({"interaction": interaction, "resource": resource})

    async def _follow_up(self, request, exchange: Exchange, arrived_at: float) -> web.Response:
        if exchange.answered_at is None:
            return error(404, 10015, "Unknown Webhook")
        body, files = await read_body(request)
        message = self._write(exchange, body, None)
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
            message = self._write(exchange, body, message)
            exchange.replies.put_nowait(Reply(Kind.EDIT, message, files, arrived_at))
        return respond(message)

    def _write(self, exchange: Exchange, body: dict, old: dict | None) -> dict:
        """Store a new message, or a changed copy of an old one: earlier replies keep theirs."""
        flags = body.get("flags") or 0
        if old:
            message = dict(self.messages.get(old["id"], old))
            flags &= ~EPHEMERAL  # visibility never changes
        else:
            message = {"id": snowflake(), "channel_id": exchange.interaction["channel_id"]}
            message |= {"type": 20, "author": BOT_USER, "content": "", "flags": 0}
        message["flags"] |= flags
        for key, empty in (("content", ""), ("components", []), ("embeds", [])):
            if key in body:
                message[key] = body[key] or empty
        self.messages[message["id"]] = message
        return message
