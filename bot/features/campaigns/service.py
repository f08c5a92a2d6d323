"""A server's campaigns: their GMs, their channels, and their making and deleting."""

from collections.abc import Sized
from typing import NamedTuple

from bot.core import queries as shared_queries
from bot.core import roster
from bot.core.caller import Caller
from bot.core.seat import Outdated, Seat, reads, writes
from bot.db import stores
from bot.db.records import DAY, RESTORABLE_DAYS, UNSAVED, Binding, Campaign
from bot.features.campaigns import queries
from rules.core.refusal import Refusal
from rules.core.text import NAME_LENGTH, choose, fold, free_name, quote, required, same_name

MOST_CAMPAIGNS = 25
MOST_GMS = 20


class Gm(NamedTuple):
    id: int
    is_role: bool


class Overview(NamedTuple):
    campaign: Campaign
    channels: list[int]
    others: list[str]
    is_gm: bool


async def _all(seat: Seat) -> list[Campaign]:
    return await shared_queries.campaigns_of_server.all(seat.tx, guild=seat.caller.guild_id)


async def _live(seat: Seat) -> dict[str, Campaign]:
    return {each.name: each for each in await _all(seat) if not each.deleted_at}


async def _deleted(seat: Seat) -> dict[str, Campaign]:
    since = seat.now - RESTORABLE_DAYS * DAY
    recent = [each for each in await _all(seat) if (each.deleted_at or 0) > since]
    # Of two with one name, the later deletion comes back first.
    return {each.name: each for each in sorted(recent, key=lambda each: each.deleted_at or 0)}


def _require_organiser(seat: Seat, campaign: Campaign, to: str) -> None:
    if not (seat.caller.manages_server or seat.caller.is_gm_of(campaign)):
        raise Refusal(f"Only a GM of {campaign.name}, or someone with Manage Server, can {to}.")


async def _overview(seat: Seat, campaign: Campaign) -> Overview:
    bindings = await queries.bindings_of.all(seat.tx, campaign=campaign.id)
    others = [name for name, each in (await _live(seat)).items() if each.id != campaign.id]
    caller = seat.caller
    channels = [b.channel_id for b in bindings if not caller.server.has_lost_channel(b.channel_id)]
    return Overview(
        caller.without_lost_roles(campaign), channels, others, caller.is_gm_of(campaign)
    )


@reads
async def show(seat: Seat) -> Overview:
    return await _overview(seat, seat.campaign)


@reads
async def names(seat: Seat, *, deleted: bool = False) -> list[str]:
    return list(await (_deleted(seat) if deleted else _live(seat)))


@writes
async def change_gms(seat: Seat, add: Gm | None, remove: Gm | None, added_name: str) -> Campaign:
    _require_organiser(seat, seat.campaign, "name its GMs")
    users, roles = seat.campaign.gm_users, seat.campaign.gm_roles
    gms = [*(Gm(user, False) for user in users), *(Gm(role, True) for role in roles)]
    if not (add or remove):
        raise Refusal("Fill in add or remove with a user or a role. /campaign show lists the GMs.")
    if remove and remove not in gms:
        raise Refusal("They are not among this campaign's named GMs. See /campaign show.")
    if add in gms:
        raise Refusal("They are a GM already.")
    gms = [gm for gm in (*gms, add) if gm and gm != remove]
    if len(gms) > MOST_GMS:
        raise Refusal(f"A campaign names at most {MOST_GMS} GMs. Name a role instead.")
    if add and not add.is_role:
        await seat.remember_name(add.id, added_name)
    return await seat.change_campaign(
        gm_users=[gm.id for gm in gms if not gm.is_role],
        gm_roles=[gm.id for gm in gms if gm.is_role],
    )


async def _free_name(seat: Seat, typed: str, besides: Campaign | None = None) -> str:
    name = required(typed, "The name", NAME_LENGTH)
    live = await _live(seat)
    if (taken := same_name(name, live)) and live[taken] != besides:
        raise Refusal(f"This server has a campaign called {quote(taken)}. Choose another name.")
    return name


def require_room(others: Sized) -> None:
    if len(others) >= MOST_CAMPAIGNS:
        raise Refusal(f"A server holds at most {MOST_CAMPAIGNS} campaigns. Delete one first.")


def require_admin(caller: Caller, to: str) -> None:
    # A channel may be another table's, so running one campaign is not enough.
    if not caller.manages_server:
        raise Refusal(f"You need the Manage Server permission to {to}.")


async def _bind(seat: Seat, campaign: Campaign, channel_id: int) -> Overview:
    if old := await queries.binding_of_channel.first(seat.tx, channel=channel_id):
        await stores.bindings.remove(seat.tx, old)
    await stores.bindings.add(seat.tx, Binding(campaign_id=campaign.id, channel_id=channel_id))
    return await _overview(seat, campaign)


@writes
async def create(seat: Seat, name: str, channel_id: int | None) -> Overview:
    require_admin(seat.caller, "create a campaign")
    require_room(await _live(seat))
    new = Campaign(guild_id=seat.caller.guild_id, name=await _free_name(seat, name))
    campaign = await stores.campaigns.add(seat.tx, new)
    return await (_bind(seat, campaign, channel_id) if channel_id else _overview(seat, campaign))


@writes
async def bind(seat: Seat, which: str | int, channel_id: int) -> Overview:
    """A campaign by its name as typed, or by the id on a button."""
    require_admin(seat.caller, "bind a channel")
    live = await _live(seat)
    if isinstance(which, str):
        which = live[choose(which, live, "campaign", "See /campaign show.")].id
    if (campaign := next((each for each in live.values() if each.id == which), None)) is None:
        raise Outdated("That campaign is gone.")
    return await _bind(seat, campaign, channel_id)


@writes
async def rename(seat: Seat, name: str) -> Campaign:
    seat.require_gm("rename the campaign")
    return await seat.change_campaign(name=await _free_name(seat, name, besides=seat.campaign))


@reads
async def deletable(seat: Seat) -> Campaign:
    seat.require_gm("delete the campaign")
    if seat.campaign.id == UNSAVED:
        raise Refusal("Nothing has been stored here yet, so there is nothing to delete.")
    return seat.campaign


@writes
async def delete(seat: Seat, campaign_id: int, name: str) -> Campaign:
    """Sent again, as when its answer was lost, it gives what it gave the first time."""
    for gone in (await _deleted(seat)).values():
        if (gone.id, fold(gone.name)) == (campaign_id, fold(name)) and seat.caller.is_gm_of(gone):
            return gone
    seat.require_gm("delete the campaign")
    if campaign_id != seat.campaign.id:
        raise Outdated("This channel's campaign has changed, so nothing was deleted.")
    if fold(name) != fold(seat.campaign.name):
        raise Refusal(f"To delete it, type its name: {seat.campaign.name}")
    return await seat.change_campaign(deleted_at=seat.now)


@writes
async def restore(seat: Seat, name: str | None) -> Overview:
    if not (deleted := await _deleted(seat)):
        raise Refusal(f"No campaign was deleted here in the last {RESTORABLE_DAYS} days.")
    campaign = roster.to_restore(name, deleted, "deleted campaign")
    _require_organiser(seat, campaign, "restore it")
    for other in (await _live(seat)).values():
        if campaign.is_default and other.is_default:
            campaign = await _settle_default(seat, campaign, other)
    require_room(await _live(seat))
    name = free_name(campaign.name, set(map(fold, await _live(seat))))
    changes = {"name": name, "is_default": campaign.is_default, "deleted_at": None}
    return await _overview(seat, await stores.campaigns.change(seat.tx, campaign, **changes))


async def is_untouched(seat: Seat, default: Campaign) -> bool:
    """Whether nothing has been done in a default campaign, unless to name its GMs."""
    people = {name: getattr(default, name) for name in ("gm_users", "gm_roles", "member_names")}
    as_new = Campaign(id=default.id, guild_id=default.guild_id, is_default=True, **people)
    return default == as_new and not await seat.tx.rows(queries.anything_in, campaign=default.id)


async def _settle_default(seat: Seat, restored: Campaign, stand_in: Campaign) -> Campaign:
    """Deleting the default campaign makes a new one, which stays the default if it is played."""
    if await seat.tx.rows(shared_queries.roster, campaign=stand_in.id):
        return restored.replace(is_default=False)
    # Its GMs are neither forgotten nor let into another campaign's secrets.
    if not stand_in.has_gms and await is_untouched(seat, stand_in):
        await stores.campaigns.remove(seat.tx, stand_in)
    else:
        await stores.campaigns.change(seat.tx, stand_in, is_default=False)
    return restored
