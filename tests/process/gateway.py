"""The stand-in's gateway: shards, their sessions, and the servers that they hear about."""

import asyncio
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

import orjson
from aiohttp import WSMsgType, web

from tests.process.wire import (
    APPLICATION_ID,
    BOT_USER,
    LONG_AGO,
    OWNER,
    channel_payload,
    respond,
    role_payload,
    snowflake,
)

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
LOGINS_A_DAY = 1000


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


class Gateway:
    """Each guild has one channel, which shares the guild's id."""

    port: int

    def __init__(self, guilds, shard_count: int) -> None:
        self.guilds: list[int] = list(guilds)
        self.shard_count = shard_count  # recommended to a bot that asks
        self.sessions: list[Session] = []
        self.logins_left = LOGINS_A_DAY
        self.logins_reset_in = 24 * 60 * 60.0  # seconds
        self._roles: defaultdict[int, set[int]] = defaultdict(set)
        self._without_bot_user: set[int] = set()
        self._connections: set[asyncio.Transport] = set()
        self._down_until = 0.0

    @property
    def _gateway_url(self) -> str:
        return f"ws://127.0.0.1:{self.port}/gateway"

    def add_app(self) -> int:
        """The id of a new server that has the commands but no bot user, as Add App gives.

        Its interactions arrive, and nothing else about it ever does.
        """
        self._without_bot_user.add(guild_id := int(snowflake()))
        return guild_id

    async def ensure_role(self, guild_id: int, role_id: int) -> None:
        """discord.py hides those of a member's roles that it has not been told about."""
        if guild_id not in self._without_bot_user and role_id not in self._roles[guild_id]:
            self._roles[guild_id].add(role_id)
            event = {"guild_id": str(guild_id), "role": role_payload(role_id)}
            await self._session_for(guild_id).dispatch("GUILD_ROLE_CREATE", event)

    def drop_gateway(self) -> None:
        """Cut every gateway connection without a goodbye, as a network does."""
        for transport in self._connections:
            transport.abort()

    def hold_gateway_down(self, seconds: float) -> None:
        """Drop it, and let nobody back for so long. A resume then replays what was missed."""
        self._down_until = time.monotonic() + seconds
        self.drop_gateway()

    async def _gateway_address(self, _: web.Request) -> web.Response:
        limit = {"total": LOGINS_A_DAY, "remaining": self.logins_left, "max_concurrency": 1}
        limit["reset_after"] = int(self.logins_reset_in * 1000)
        address = {"url": self._gateway_url, "shards": self.shard_count}
        return respond(address | {"session_start_limit": limit})

    def _session_for(self, guild_id: int) -> Session:
        for session in reversed(self.sessions):
            if session.holds(guild_id):
                return session
        raise LookupError(f"No shard has identified for guild {guild_id}")

    async def _gateway(self, request: web.Request) -> web.WebSocketResponse:
        await asyncio.sleep(max(self._down_until - time.monotonic(), 0))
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
        self.logins_left -= 1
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
