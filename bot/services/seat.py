"""Who is asking, in which campaign, and inside which transaction."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar
from zlib import crc32

from bot.db import queries, stores
from bot.db.database import Database, Tx
from bot.db.records import UNSAVED, Campaign, Character, InCampaign
from bot.db.store import Store
from rules.core.dice import Chance
from rules.core.library import Library
from rules.core.refusal import Refusal
from rules.core.sheet import Sheet
from rules.core.text import fold, free_name
from rules.registry import RULESETS

P = ParamSpec("P")
T = TypeVar("T")
R = TypeVar("R", bound=InCampaign)

EMPTY_LIBRARY = Library.parse({})


class Outdated(Refusal):
    """A button was drawn for a state of affairs that has passed."""


def digest(value: object) -> int:
    """Short enough for a button, which can then tell whether it still means the same."""
    return crc32(ascii(value).encode()) >> 1


@dataclass(frozen=True)
class Caller:
    database: Database
    chance: Chance
    now: int
    guild_id: int
    server_owner_id: int | None
    channel_id: int
    # A thread's channel, and the category of either.
    parent_id: int | None
    category_id: int | None
    user_id: int
    role_ids: frozenset[int]
    manages_server: bool

    def is_gm_of(self, campaign: Campaign) -> bool:
        if not campaign.has_gms:
            return self.manages_server
        return self.user_id in campaign.gm_users or not self.role_ids.isdisjoint(campaign.gm_roles)


@dataclass
class Seat:
    """A caller's place at one campaign's table."""

    caller: Caller
    tx: Tx
    campaign: Campaign
    # The active character as the interaction began. It is parsed only if it is wanted.
    active_row: Sequence[object] = ()

    @property
    def user_id(self) -> int:
        return self.caller.user_id

    @property
    def now(self) -> int:
        return self.caller.now

    @property
    def is_gm(self) -> bool:
        return self.caller.is_gm_of(self.campaign)

    def active(self) -> Character | None:
        return stores.characters.load(self.active_row) if any(self.active_row) else None

    def require_gm(self, to: str) -> None:
        if not self.is_gm:
            raise Refusal(f"Only a GM can {to}. /campaign show says who that is.")

    async def get(self, store: Store[R], record_id: int, what: str) -> R:
        """A record by an id that came from outside, and so proves nothing."""
        record = await store.by_id.first(self.tx, row=record_id)
        if record is None or record.campaign_id != self.campaign.id:
            raise Outdated(f"That {what} is closed, or belongs to another campaign.")
        return record

    async def library(self) -> Library:
        shelves = await queries.library_of.first(self.tx, campaign=self.campaign.id)
        return shelves.library if shelves else EMPTY_LIBRARY

    def ruleset(self, rules: str) -> type[Sheet]:
        if rules not in allowed_rulesets(self.campaign):
            title = RULESETS[rules].title if rules in RULESETS else "That ruleset"
            raise Refusal(f"{title} is not played in this campaign. See /campaign show.")
        return RULESETS[rules]

    async def change_campaign(self, **changes: object) -> Campaign:
        self.campaign = await stores.campaigns.change(self.tx, self.campaign, **changes)
        return self.campaign


def allowed_rulesets(campaign: Campaign) -> dict[str, type[Sheet]]:
    return {rules: ruleset for rules, ruleset in RULESETS.items() if rules not in campaign.banned}


async def _take_seat(caller: Caller, tx: Tx) -> Seat:
    rows = await tx.rows(
        queries.seat,
        guild=caller.guild_id,
        channel=caller.channel_id,
        parent=caller.parent_id,
        category=caller.category_id,
        user=caller.user_id,
    )
    if not rows:
        return Seat(caller, tx, Campaign(guild_id=caller.guild_id, is_default=True))
    split = len(stores.campaigns.table.c)
    return Seat(caller, tx, stores.campaigns.load(rows[0][:split]), rows[0][split:])


async def _make_default(tx: Tx, campaign: Campaign) -> Campaign:
    """A server's default campaign is stored when something is first written to it."""
    others = await queries.campaigns_of_server.all(tx, guild=campaign.guild_id)
    taken = {fold(other.name) for other in others if not other.deleted_at}
    return await stores.campaigns.add(tx, campaign.replace(name=free_name(campaign.name, taken)))


UseCase = Callable[Concatenate[Seat, P], Awaitable[T]]
Service = Callable[Concatenate[Caller, P], Awaitable[T]]


def reads(use_case: UseCase[P, T]) -> Service[P, T]:
    @wraps(use_case)
    async def service(caller: Caller, /, *args: P.args, **kwargs: P.kwargs) -> T:
        async with caller.database.read() as tx:
            return await use_case(await _take_seat(caller, tx), *args, **kwargs)

    return service


def writes(use_case: UseCase[P, T]) -> Service[P, T]:
    """All of it is saved before it returns or, if it raises, none of it."""

    @wraps(use_case)
    async def service(caller: Caller, /, *args: P.args, **kwargs: P.kwargs) -> T:
        async with caller.database.write(caller.guild_id) as tx:
            seat = await _take_seat(caller, tx)
            if seat.campaign.id == UNSAVED:
                seat.campaign = await _make_default(tx, seat.campaign)
            return await use_case(seat, *args, **kwargs)

    return service
