"""A caller's place in one campaign, inside one transaction."""

from collections.abc import Awaitable, Callable, Sequence
from functools import lru_cache, wraps
from typing import Any, Concatenate, NamedTuple
from zlib import crc32

from sqlalchemy import Executable

from bot.core import queries
from bot.core.caller import Caller
from bot.db import stores
from bot.db.records import UNSAVED, Campaign, Character, InCampaign, Record
from bot.db.store import Store
from bot.db.transactions import Rows, Tx
from rules.core.library import EMPTY_LIBRARY, Library
from rules.core.refusal import Refusal
from rules.core.ruleset import Ruleset
from rules.core.text import fold, free_name, storable
from rules.registry import RULESETS

# Names, and threads. Far more than a campaign has players. The oldest make room.
MOST_REMEMBERED = 1000
# After so many, a writer keeps the lock, or a busy table could keep it from ever finishing.
MOST_STEPS_BACK = 2
ONLY_ON_A_SERVER = "Characters live on a server. Use this in one of its channels."


class Outdated(Refusal):
    """A button was drawn for a state of affairs that has passed."""


class StepBack(Exception):
    """A writer has slow work to do, and starts over once that is done without the lock."""

    def __init__(self, work: Callable[[], Awaitable[None]]) -> None:
        self.work = work


def digest(value: object) -> int:
    """Short enough for a button, which can then tell whether it still means the same."""
    return crc32(ascii(value).encode()) >> 1


class Approval(NamedTuple):
    """Whose request is being carried out, on which GM's word, and where it was asked."""

    asked_by: int
    approved_by: int | None
    channel_id: int
    message_id: int | None


def _character_in(row: Sequence[object]) -> Character | None:
    return stores.characters.read(row) if any(row) else None


class Seat:
    def __init__(
        self, caller: Caller, tx: Tx, campaign: Campaign, active_row: Sequence[object] = ()
    ) -> None:
        self.caller = caller
        self.tx = tx
        self.campaign = campaign
        # The active character as the interaction began. It is parsed only if it is wanted.
        self.active_row = active_row
        # For a reader, the character that the command names, by its key. Also parsed if wanted.
        self.named_rows: dict[str, Sequence[object]] = {}
        self.approval: Approval | None = None
        self.may_step_back = False

    @property
    def campaign(self) -> Campaign:
        assert self.caller.campaign
        return self.caller.campaign

    @campaign.setter
    def campaign(self, campaign: Campaign) -> None:
        # Kept on the caller, where the reply path finds out who is a GM.
        self.caller.campaign = self.caller.without_lost_roles(campaign)

    @property
    def user_id(self) -> int:
        return self.caller.user_id

    @property
    def now(self) -> int:
        return self.caller.now

    @property
    def is_gm(self) -> bool:
        return self.caller.is_gm

    def active(self) -> Character | None:
        return _character_in(self.active_row)

    async def named(self, name: str) -> Character | None:
        if (key := fold(name)) in self.named_rows:
            return _character_in(self.named_rows[key])
        return await queries.character_named.first(self.tx, campaign=self.campaign.id, key=key)

    def require_gm(self, to: str) -> None:
        if not self.is_gm:
            raise Refusal(f"Only a GM can {to}. /campaign show says who that is.")

    async def get[R: InCampaign](self, store: Store[R], record_id: int, what: str) -> R:
        """A record by an id that came from outside, and so proves nothing."""
        return self.ours(await store.by_id.first(self.tx, row=record_id), what)

    def ours[R: InCampaign](self, record: R | None, what: str) -> R:
        if record is None or record.campaign_id != self.campaign.id:
            raise Outdated(f"That {what} is closed, or belongs to another campaign.")
        return record

    async def library(self) -> Library:
        stored = await queries.library_of.first(self.tx, campaign=self.campaign.id)
        return stored.library if stored else EMPTY_LIBRARY

    def ruleset(self, rules: str) -> Ruleset:
        if rules not in allowed_rulesets(self.campaign):
            title = RULESETS[rules].title if rules in RULESETS else "That ruleset"
            raise Refusal(f"{title} is not played in this campaign. See /campaign show.")
        return RULESETS[rules]

    async def change_campaign(self, **changes: object) -> Campaign:
        self.campaign = await stores.campaigns.change(self.tx, self.campaign, **changes)
        return self.campaign

    def note_message_on(self, store: Store[Any], record: Record) -> None:
        """Have the record's `message_id` set to the last card that the answer shows the table."""
        self.caller.awaiting_message.append(
            lambda tx, message_id: store.change(tx, record, message_id=message_id)
        )

    async def remember_thread(self) -> None:
        """Where a story is told, so that its channel's readers keep it once it is archived."""
        known = self.campaign.thread_parents
        if self.caller.is_public_thread and self.caller.channel_id not in known:
            threads = [*known.items(), (self.caller.channel_id, self.caller.parent_id)]
            await self.change_campaign(thread_parents=dict(threads[-MOST_REMEMBERED:]))

    async def remember_name(self, user_id: int, name: str) -> None:
        """For whoever cards will name, since Discord may show their mention as a bare number."""
        if self.campaign.member_names.get(user_id) != (name := storable(name)):
            others = [pair for pair in self.campaign.member_names.items() if pair[0] != user_id]
            await self.change_campaign(
                member_names=dict([*others, (user_id, name)][-MOST_REMEMBERED:])
            )


def allowed_rulesets(campaign: Campaign) -> dict[str, Ruleset]:
    return {rules: ruleset for rules, ruleset in RULESETS.items() if rules not in campaign.banned}


async def rows_here(caller: Caller, tx: Tx, statement: Executable, **values: object) -> Rows:
    """For a query that finds the channel's campaign by itself."""
    if caller.category_unknown:
        await _require_no_category_matters(caller, tx, caller.category_unknown)
    return await tx.rows(
        statement,
        guild=caller.guild_id,
        channel=caller.channel_id,
        parent=caller.parent_id,
        category=caller.category_id,
        user=caller.user_id,
        **values,
    )


# Where each character begins in a seat's row.
_ACTIVE = len(stores.campaigns.table.c)
_NAMED = _ACTIVE + len(stores.characters.table.c)
# Every interaction reads its campaign, which seldom changes. The key is the whole stored row.
_read_campaign = lru_cache(maxsize=64)(stores.campaigns.read)


async def _take_seat(caller: Caller, tx: Tx, named: str | None = None) -> Seat:
    if named:
        rows = await rows_here(caller, tx, queries.seat_and_named, key=fold(named))
    else:
        rows = await rows_here(caller, tx, queries.seat)
    if not rows:
        return Seat(caller, tx, Campaign(guild_id=caller.guild_id, is_default=True))
    [row] = rows
    seat = Seat(caller, tx, _read_campaign(tuple(row[:_ACTIVE])), row[_ACTIVE:_NAMED])
    if named:
        seat.named_rows[fold(named)] = row[_NAMED:]
    return seat


async def _require_no_category_matters(caller: Caller, tx: Tx, refusal: Refusal) -> None:
    """Any other binding may be this thread's category, which would mean another campaign."""
    bound = {channel for (channel,) in await tx.rows(queries.channels_bound, guild=caller.guild_id)}
    if bound and bound.isdisjoint((caller.channel_id, caller.parent_id)):
        raise refusal


async def _make_default(tx: Tx, campaign: Campaign) -> Campaign:
    """A server's default campaign is stored when something is first written to it."""
    others = await queries.campaigns_of_server.all(tx, guild=campaign.guild_id)
    taken = {fold(other.name) for other in others if not other.deleted_at}
    return await stores.campaigns.add(tx, campaign.replace(name=free_name(campaign.name, taken)))


type UseCase[**P, T] = Callable[Concatenate[Seat, P], Awaitable[T]]
type Service[**P, T] = Callable[Concatenate[Caller, P], Awaitable[T]]


def reads[**P, T](use_case: UseCase[P, T]) -> Service[P, T]:
    @wraps(use_case)
    async def service(caller: Caller, /, *args: P.args, **kwargs: P.kwargs) -> T:
        async with caller.database.read() as tx:
            return await use_case(await _take_seat(caller, tx, caller.named), *args, **kwargs)

    return service


def writes[**P, T](use_case: UseCase[P, T]) -> Service[P, T]:
    """All of it is saved before it returns or, if it raises, none of it."""

    @wraps(use_case)
    async def service(caller: Caller, /, *args: P.args, **kwargs: P.kwargs) -> T:
        if caller.is_direct:
            raise Refusal(ONLY_ON_A_SERVER)
        steps_back, first_throw = 0, caller.chance.place
        while True:
            try:
                async with caller.writing(caller.guild_id) as tx:
                    seat = await _take_seat(caller, tx)
                    seat.may_step_back = steps_back < MOST_STEPS_BACK
                    if seat.campaign.id == UNSAVED:
                        seat.campaign = await _make_default(tx, seat.campaign)
                    return await use_case(seat, *args, **kwargs)
            except StepBack as step_back:
                await step_back.work()
                steps_back += 1
                # Or a hit, which has more to read than a miss, would have to be rolled twice.
                caller.chance.place = first_throw

    return service
