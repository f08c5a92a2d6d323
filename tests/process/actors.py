"""The people at the table: they type, click and fill in forms on the stand-in for Discord.

async with Discord([GUILD]) as discord, running(discord, folder):
    player = discord.member(GUILD, 1)
    answer = await player.slash("char show", character="Vex")
"""

import asyncio
import itertools
import mimetypes
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from discord import AppCommandOptionType as OptionType
from discord import AppCommandType, ComponentType, InteractionType, Permissions

from tests.flows.seen import plain
from tests.process.standin import (
    APPLICATION_ID,
    EPHEMERAL,
    LONG_AGO,
    Exchange,
    Kind,
    Reply,
    StandIn,
    channel_payload,
    role_payload,
    snowflake,
    user_payload,
)

PATIENCE = 30.0  # seconds; generous, because a busy test machine is not a slow bot
PLAYER = Permissions(view_channel=True, send_messages=True, use_application_commands=True)
MANAGER = PLAYER | Permissions(manage_guild=True)
SELECTS = (
    ComponentType.select,
    ComponentType.user_select,
    ComponentType.role_select,
    ComponentType.mentionable_select,
    ComponentType.channel_select,
)

_servers = itertools.count(1)


@dataclass(frozen=True)
class Role:
    id: int


@dataclass(frozen=True)
class Channel:
    id: int


@dataclass(frozen=True)
class Upload:
    filename: str
    content: bytes


def walk(components: list[dict]) -> Iterator[dict]:
    """Every component, nested ones included, in reading order."""
    for component in components:
        yield component
        yield from walk(component.get("components", []))
        yield from walk([component[key] for key in ("component", "accessory") if key in component])


class Answer:
    """One thing the bot said, as it was then: clicking an old answer is clicking a stale card."""

    def __init__(self, exchange: Exchange, reply: Reply) -> None:
        self.exchange = exchange
        self.kind = reply.kind
        self.data = reply.data
        self.files = reply.files
        self.was_deferred = False
        self.seconds = self.first_seconds = reply.arrived_at - exchange.sent_at

    def __repr__(self) -> str:
        return f"<Answer {self.kind.name} {self.text!r} buttons={list(self.buttons)}>"

    @classmethod
    async def next_in(cls, exchange: Exchange, seconds: float) -> Answer:
        async with asyncio.timeout(seconds):
            reply = await exchange.replies.get()
        if reply is None:
            raise TimeoutError("The interaction expired before the bot's answer got through")
        return cls(exchange, reply)

    async def follow_up(self, timeout: float = PATIENCE) -> Answer:  # noqa: ASYNC109
        """The next follow-up, edit or deletion that the bot makes for the same interaction."""
        return await self.next_in(self.exchange, timeout)

    def components(self, *types: ComponentType) -> list[dict]:
        found = walk(self.data.get("components", []))
        return [component for component in found if ComponentType(component["type"]) in types]

    @property
    def text(self) -> str:
        parts = [self.data, *self.components(ComponentType.text_display)]
        return "\n".join(part["content"] for part in parts if part.get("content"))

    @property
    def private(self) -> bool:
        return bool(self.data.get("flags", 0) & EPHEMERAL)

    def __contains__(self, words: str) -> bool:
        return words in plain(self.text)

    @property
    def is_unavailable(self) -> bool:
        """Whether the bot says that it could not use its database."""
        return self.private and "nothing changed" in self.text and "database" in self.text

    @property
    def buttons(self) -> dict[str, str]:
        """The custom_id of each button that can be clicked, by label."""
        return {
            button.get("label") or button["emoji"]["name"]: button["custom_id"]
            for button in self.components(ComponentType.button)
            if "custom_id" in button and not button.get("disabled")
        }

    @property
    def choices(self) -> dict[str, object]:
        """The value of each autocomplete choice, by name."""
        return {choice["name"]: choice["value"] for choice in self.data.get("choices", [])}

    @property
    def fields(self) -> dict[str, dict]:
        """A form's inputs, by custom_id."""
        inputs = (label["component"] for label in self.components(ComponentType.label))
        return {component["custom_id"]: component for component in inputs}


@dataclass(frozen=True)
class Member:
    """Someone in one channel of one server. Each action gives the answer, past any deferral.

    Where Discord offers a picker, pass a Member, Role, Channel or Upload.
    """

    discord: StandIn
    guild_id: int | None  # None in a direct message
    id: int
    manage_server: bool = False
    roles: tuple[int, ...] = ()
    channel_id: int | None = None
    timeout: float = PATIENCE

    async def slash(self, command: str, /, **options) -> Answer:
        return await self._send(InteractionType.application_command, self._typed(command, options))

    async def autocomplete(self, command: str, option: str, text: str, /, **others) -> Answer:
        data = self._typed(command, others | {option: text}, focused=option)
        return await self._send(InteractionType.autocomplete, data)

    async def menu(self, command: str, target: Member) -> Answer:
        """Choose an entry of the Apps menu on another member."""
        data = self._command(command, AppCommandType.user)[0] | {"resolved": {}}
        data["target_id"] = self._resolve(target, data["resolved"])
        return await self._send(InteractionType.application_command, data)

    async def click(self, answer: Answer, label: str = "", *, custom_id: str = "") -> Answer:
        if not custom_id and label not in answer.buttons:
            raise LookupError(f"No button {label!r} on {answer}")
        data = {
            "component_type": ComponentType.button.value,
            "custom_id": custom_id or answer.buttons[label],
        }
        return await self._send(InteractionType.component, data, answer.data)

    async def select(self, answer: Answer, values: list, *, custom_id: str = "") -> Answer:
        """Pick from a select menu. Its custom_id is needed only when there are several."""
        menus = [m for m in answer.components(*SELECTS) if custom_id in ("", m["custom_id"])]
        if len(menus) != 1:
            raise LookupError(f"{len(menus)} select menus fit on {answer}")
        data = {"component_type": menus[0]["type"], "custom_id": menus[0]["custom_id"]}
        data["resolved"] = {}
        data["values"] = [self._resolve(value, data["resolved"]) for value in values]
        return await self._send(InteractionType.component, data, answer.data)

    async def submit(self, form: Answer, values: dict[str, object]) -> Answer:
        """Send a form. Fields that are not named keep what the bot filled in."""
        if form.kind is not Kind.FORM or values.keys() - form.fields.keys():
            raise LookupError(f"{list(values)} do not fit the fields {list(form.fields)} of {form}")
        data = {"custom_id": form.data["custom_id"], "components": [], "resolved": {}}
        for custom_id, field in form.fields.items():
            filled = {"type": field["type"], "custom_id": custom_id}
            filled |= self._fill(field, values.get(custom_id), data["resolved"])
            data["components"].append({"type": ComponentType.label.value, "component": filled})
        opener = form.exchange.interaction.get("message")
        return await self._send(InteractionType.modal_submit, data, opener)

    def _fill(self, field: dict, value: object, resolved: dict) -> dict:
        preset = [option["value"] for option in field.get("options", []) if option.get("default")]
        match ComponentType(field["type"]):
            case ComponentType.text_input:
                default = field.get("value", "")
            case ComponentType.checkbox:
                default = field.get("default", False)
            case ComponentType.radio_group:
                default = preset[0] if preset else None
            case _:
                value = preset if value is None else value
                picked = value if isinstance(value, list) else [value]
                return {"values": [self._resolve(each, resolved) for each in picked]}
        return {"value": default if value is None else value}

    def _command(self, name: str, kind: AppCommandType) -> tuple[dict, dict]:
        """The start of an interaction's data, and the synced command that it names."""
        for command in self.discord.commands:
            if (command["name"], command["type"]) == (name, kind.value):
                return {"id": command["id"], "name": name, "type": kind.value}, command
        raise LookupError(f"The bot has synced no command {name!r}")

    def _typed(self, command: str, options: dict, focused: str = "") -> dict:
        top, *path = command.split()
        data, declared = self._command(top, AppCommandType.chat_input)
        data["resolved"] = {}
        level = data
        for name in path:
            declared = self._option(declared, name)
            level["options"] = [{"name": name, "type": declared["type"]}]
            level = level["options"][0]
        level["options"] = []
        for name, value in options.items():
            kind = self._option(declared, name)["type"]
            if isinstance(value, int) and (picker := self._picker(OptionType(kind))):
                value = picker(value)
            option = {"name": name, "type": kind, "value": self._resolve(value, data["resolved"])}
            level["options"].append(option | {"focused": True} if name == focused else option)
        return data

    @staticmethod
    def _option(declared: dict, name: str) -> dict:
        for option in declared.get("options", []):
            if option["name"] == name:
                return option
        raise LookupError(f"{declared['name']!r} has no option or subcommand {name!r}")

    def _picker(self, kind: OptionType):
        """What a bare id stands for in an option of this type."""
        if kind in (OptionType.user, OptionType.mentionable):
            return lambda user_id: Member(self.discord, self.guild_id, user_id)
        return {OptionType.role: Role, OptionType.channel: Channel}.get(kind)

    def _resolve(self, value: object, resolved: dict) -> object:
        """Discord sends a picked thing as an id, and describes it under `resolved`."""
        match value:
            case Member():
                member = value._payload()
                key, tables = str(value.id), {"users": member.pop("user"), "members": member}
            case Role():
                key, tables = str(value.id), {"roles": role_payload(value.id)}
            case Channel():
                key, tables = str(value.id), {"channels": channel_payload(value.id)}
            case Upload():
                attachment = self.discord.upload(value.filename, value.content)
                attachment["content_type"] = mimetypes.guess_type(value.filename)[0]
                key, tables = attachment["id"], {"attachments": attachment}
            case _:
                return value
        for table, payload in tables.items():
            resolved.setdefault(table, {})[key] = payload
        return key

    def _payload(self) -> dict:
        return {
            "user": user_payload(self.id, f"user{self.id}"),
            "roles": [str(role_id) for role_id in self.roles],
            "permissions": str((MANAGER if self.manage_server else PLAYER).value),
            "joined_at": LONG_AGO,
            "flags": 0,
        }

    async def _send(self, kind: InteractionType, data: dict, message: dict | None = None) -> Answer:
        for role_id in self.roles:
            await self.discord.ensure_role(self.guild_id, role_id)
        interaction_id = snowflake()
        channel = channel_payload(self.channel_id or self.guild_id or self.id)
        interaction = {
            "id": interaction_id,
            "token": f"interaction-{interaction_id}",
            "application_id": APPLICATION_ID,
            "version": 1,
            "type": kind.value,
            "data": data,
            "guild_id": str(self.guild_id),
            "channel_id": channel["id"],
            "channel": channel,
            "member": self._payload(),
            "app_permissions": "0",
            "attachment_size_limit": 10 << 20,
            "authorizing_integration_owners": {"0": str(self.guild_id or 0)},
            "context": 0,
            "locale": "en-US",
        }
        if message:
            interaction["message"] = message
        if self.guild_id is None:
            del interaction["guild_id"]
            interaction |= {"user": interaction.pop("member")["user"], "context": 1}
            channel |= {"type": 1, "recipients": [interaction["user"]]}
        answer = await Answer.next_in(await self.discord.interact(interaction), self.timeout)
        if answer.kind not in (Kind.THINKING, Kind.ACKNOWLEDGED):
            return answer
        while (real := await answer.follow_up(self.timeout)).text == "✅ Done.":
            pass
        real.was_deferred = True
        real.first_seconds = answer.seconds
        return real


class Discord(StandIn):
    """The stand-in, with people in it."""

    def member(self, guild_id: int, user_id: int, **details) -> Member:
        return Member(self, guild_id, user_id, **details)

    async def new_server(self, *, shard: int = 0) -> Server:
        """Invite the running bot to a server that it has never seen."""
        guild_id = (next(_servers) * self.shard_count + shard) << 22
        await self._session_for(guild_id).dispatch("GUILD_CREATE", self._guild(guild_id))
        gm = self.member(guild_id, 1, manage_server=True)
        return Server(guild_id, gm, self.member(guild_id, 2), self.member(guild_id, 3))


class Server(NamedTuple):
    id: int
    gm: Member
    ann: Member
    bob: Member
