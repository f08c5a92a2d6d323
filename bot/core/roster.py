"""Which character is meant, and whether the caller may act for it."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import orjson
from sqlalchemy import select

from bot.core import queries, rehearsals
from bot.core.audiences import audience_of
from bot.core.battlefield import foes_in
from bot.core.caller import Caller
from bot.core.seat import Outdated, Seat, rows_here
from bot.db import stores, tables
from bot.db.parameters import CAMPAIGN, USER
from bot.db.records import Campaign, Character
from bot.db.store import Unreadable
from rules.core.refusal import Refusal
from rules.core.text import choose, fold, listing, quote

# A name as typed, the id on a button, or None for the caller's active character.
Who = str | int | None

_draft = tables.drafts.c
_last_draft = stores.drafts.where(
    _draft.campaign_id == CAMPAIGN,
    _draft.user_id == USER,
    _draft.character_id.is_(None),
    _draft.closed_at.is_(None),
    ~_draft.npc,
    order=[_draft.updated_at.desc(), _draft.id.desc()],
)
_request = tables.requests.c
_waiting_newcomers = select(_request.id).where(
    _request.campaign_id == CAMPAIGN,
    _request.user_id == USER,
    _request.character_id.is_(None),
    _request.closed_at.is_(None),
)
_character = tables.characters.c
_last_retired = stores.characters.where(
    *queries.is_kept,
    _character.owner_id == USER,
    _character.retired,
    order=[_character.active_order.desc()],
)
# The caller's own first, and the retired last.
_names_here = (
    select(_character.name, _character.owner_id, *tables.campaigns.c["gm_users", "gm_roles"])
    .join_from(tables.campaigns, tables.characters)
    .where(queries.is_campaign_here, _character.deleted_at.is_(None))
    .order_by(_character.retired, _character.owner_id.is_distinct_from(USER), _character.key)
)


class Listed(NamedTuple):
    id: int
    name: str
    key: str
    owner_id: int | None
    retired: bool


async def everyone(seat: Seat) -> list[Listed]:
    return list(map(Listed._make, await seat.tx.rows(queries.roster, campaign=seat.campaign.id)))


async def known(seat: Seat) -> list[Listed]:
    """Players are never offered an NPC's name."""
    return [listed for listed in await everyone(seat) if audience_of(listed).admits(seat.caller)]


async def party(seat: Seat) -> list[Character]:
    """The players' characters that are in play, by name."""
    return await rehearsals.characters(seat, queries.party)


async def full_name(seat: Seat, typed: str, others: Iterable[str] = ()) -> str:
    names = [*(listed.name for listed in await known(seat)), *others]
    return choose(typed, names, "character", "See /char list.")


async def _way_to_one(seat: Seat) -> str:
    mine = {"campaign": seat.campaign.id, "user": seat.user_id}
    ways = []
    if await seat.tx.rows(_waiting_newcomers, **mine):
        ways.append("Your new one is waiting for the GM, in /pending.")
    if draft := await _last_draft.first(seat.tx, **mine):
        of = f" of {draft.sheet.name}" if draft.sheet and draft.sheet.name else ""
        ways.append(f"Your draft{of} is not finished: /char create carries on with it.")
    if not ways:
        ways.append("Make one with /char create.")
    if retired := await _last_retired.first(seat.tx, **mine):
        ways.append(_why_out_of_play(retired))
    if seat.is_gm:
        ways.append("To act for another, name them in the character option.")
    return " ".join(ways)


def _why_out_of_play(character: Character) -> str:
    who = "A GM's " if character.retired_by_gm else ""
    return f"{character.name} is retired. {who}/char restore brings them back into play."


async def find(seat: Seat, who: Who) -> Character:
    if isinstance(who, int):
        character = await seat.get(stores.characters, who, "character")
        if character.deleted_at:
            raise Outdated("That character was deleted. /char restore brings one back.")
        return character
    if who is None:
        if found := seat.active():
            return found
        raise Refusal(f"You have no character in this campaign. {await _way_to_one(seat)}")
    if found := await seat.named(who) or await seat.named(await full_name(seat, who)):
        return found
    raise Refusal(f"{quote(who)} has just been renamed or deleted. See /char list.")


def _require_visible(seat: Seat, character: Character | Listed) -> None:
    if not audience_of(character).admits(seat.caller):
        seat.require_gm("see or play an NPC")


def _require_own(seat: Seat, character: Character | Listed) -> None:
    _require_visible(seat, character)
    if not acts_for(seat, character):
        raise Refusal(f"{character.name} is another player's. Only they or a GM can do that.")


async def visible(seat: Seat, who: Who) -> Character:
    _require_visible(seat, character := await find(seat, who))
    return character


def acts_for(seat: Seat, character: Character | Listed) -> bool:
    return character.owner_id == seat.user_id or seat.is_gm


async def own(seat: Seat, who: Who) -> Character:
    """One that the caller plays or, for a GM, any."""
    _require_own(seat, character := await find(seat, who))
    return character


async def own_even_if_damaged(seat: Seat, who: Who) -> Listed:
    """As `own`, for what needs no sheet."""
    try:
        character_id = (await find(seat, who)).id
    except Unreadable as damage:
        character_id = damage.row_id
    for listed in await everyone(seat):
        if listed.id == character_id:
            _require_own(seat, listed)
            return listed
    raise Outdated("That character is gone.")


async def playing(seat: Seat, who: Who) -> Character:
    return in_play(await own(seat, who))


def in_play(character: Character) -> Character:
    if character.retired:
        raise Refusal(_why_out_of_play(character))
    return character


def capable[S](character: Character, capability: type[S], of: str) -> S:
    """The sheet, if its game has what is asked for."""
    if not isinstance(character.sheet, capability):
        raise Refusal(f"{character.name} plays {character.ruleset.title}, which has no {of}.")
    return character.sheet


async def _foes_keys(seat: Seat) -> set[str]:
    fights = await queries.running_fights.each(seat.tx, campaign=seat.campaign.id)
    return {fold(name) for fight in fights for name in foes_in(fight)}


async def taken_keys(seat: Seat) -> set[str]:
    """The folded names that a character cannot be given."""
    return {listed.key for listed in await everyone(seat)} | await _foes_keys(seat)


async def name_clash(seat: Seat, name: str, besides: int | None = None) -> str:
    holder = await seat.named(name)
    is_taken = holder.id != besides if holder else fold(name) in await _foes_keys(seat)
    return f"The name {quote(name)} is taken in this campaign. Choose another." if is_taken else ""


def to_restore[S](typed: str | None, gone: Mapping[str, S], what: str) -> S:
    """The one that was named, or the only one that there is."""
    if typed is None and len(gone) > 1:
        raise Refusal(f"Name the one to restore: {listing(gone, 'or')}.")
    return gone[choose(typed or next(iter(gone)), gone, what)]


async def names(caller: Caller, *, anyones: bool = False) -> list[str]:
    """For autocomplete, which asks at every keystroke, and so in one query with no seat."""
    async with caller.database.read() as tx:
        rows = await rows_here(caller, tx, _names_here)
    if not rows:
        return []
    try:
        users, roles = map(orjson.loads, rows[0][2:])
        campaign = Campaign(guild_id=caller.guild_id, gm_users=users, gm_roles=roles)
    except ValueError:
        # The command itself will say that the row is damaged.
        return []
    is_gm = caller.is_gm_of(campaign)
    # An NPC has no owner, and players are never offered its name.
    return [
        name
        for name, owner, _, _ in rows
        if is_gm or owner == caller.user_id or (anyones and owner is not None)
    ]


async def next_active_order(seat: Seat, user_id: int) -> int:
    [(top,)] = await seat.tx.rows(queries.top_active_order, campaign=seat.campaign.id, user=user_id)
    return int(top) + 1
