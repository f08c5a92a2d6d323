"""A campaign on its way in.

It is stored out of sight for its preview, in many short transactions. Confirm is one more, which
brings all of it into play at once.
"""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterable
from pathlib import Path
from typing import NamedTuple

from bot.core import queries as shared_queries
from bot.core.audiences import StoryAccess
from bot.core.caller import Caller
from bot.core.seat import MOST_REMEMBERED, Outdated, Seat, reads, writes
from bot.db import stores, tables
from bot.db.database import Tx
from bot.db.records import DAY, RESTORABLE_DAYS, Campaign, Character, InCampaign, Record
from bot.features.campaigns import service as campaigns
from bot.features.transfer import links, parts, queries, unpacking, workspace
from bot.features.transfer.campaign_lines import ROWS
from bot.features.transfer.unpacking import Unpacked
from rules.core.text import fold, free_name

PREVIEW_DAYS = 1
# A request must have a channel, and nobody can read this one.
LOST_CHANNEL = 0
GONE = "That preview was cancelled, replaced or left too long. Run /campaign import again."


class Destination(NamedTuple):
    name: str
    # The server's own campaign, if that is empty and so makes way.
    is_default: bool
    replaced: Campaign | None


class Preview(NamedTuple):
    campaign: Campaign
    destination: Destination
    # Names, each with its player.
    cast: list[tuple[str, int | None]]
    history: int
    chronicle: int
    requests: int
    # Stories, by whether they were told in the channel where the file was made.
    told_there: int
    told_elsewhere: int


def _require_admin(caller: Caller) -> None:
    campaigns.require_admin(caller, "import a campaign")


async def _destination(seat: Seat, name: str) -> Destination:
    found = await shared_queries.campaigns_of_server.all(seat.tx, guild=seat.caller.guild_id)
    live = [each for each in found if not each.deleted_at]
    default = next((each for each in live if each.is_default), None)
    makes_way = default is None or await campaigns.is_untouched(seat, default)
    others = [each for each in live if not (makes_way and each is default)]
    campaigns.require_room(others)
    name = free_name(name, {fold(each.name) for each in others})
    return Destination(name, makes_way, default if makes_way else None)


async def _find(tx: Tx, caller: Caller, campaign_id: int) -> Campaign:
    campaign = await stores.campaigns.by_id.first(tx, row=campaign_id)
    if campaign is None or campaign.guild_id != caller.guild_id:
        raise Outdated(GONE)
    return campaign


async def _discard(caller: Caller, campaign_id: int) -> None:
    async with caller.writing(caller.guild_id) as tx:
        if not (campaign := await _find(tx, caller, campaign_id)).staging:
            raise Outdated("That campaign is in already. /campaign delete takes it out again.")
        # From here on it cannot be confirmed.
        await stores.campaigns.change(tx, campaign, staging="loading")
    for statement in queries.discard_some:
        removed = None
        while removed != 0:
            async with caller.writing(caller.guild_id) as tx:
                removed = len(await tx.rows(statement, campaign=campaign_id))
    async with caller.writing(caller.guild_id) as tx:
        await stores.campaigns.remove(tx, campaign)


def _completed(record: Record, campaign: Campaign, unpacked: Unpacked) -> Record:
    known: dict[str, object] = (
        {"campaign_id": campaign.id} if isinstance(record, InCampaign) else {}
    )
    if isinstance(record, Character):
        known["has_portrait"] = record.id in unpacked.pictured
        known["waiting_reveals"] = unpacked.waiting_reveals[record.id]
    return record.model_copy(update=known)


async def _load(caller: Caller, unpacked: Unpacked, records: Path) -> int:
    # Dated so that, if it is never confirmed, it is pruned with the deleted campaigns.
    deleted_at = caller.now - (RESTORABLE_DAYS - PREVIEW_DAYS) * DAY
    hidden = {"guild_id": caller.guild_id, "staging": "loading", "deleted_at": deleted_at}
    async with caller.writing(caller.guild_id) as tx:
        campaign = await stores.campaigns.add(
            tx, Campaign.model_validate(unpacked.campaign | hidden)
        )
    store_of = {kind.type: kind.store for kind in ROWS}
    ids: defaultdict[str, dict[int, int]] = defaultdict(dict)
    for batch in workspace.spooled(records):
        async with caller.writing(caller.guild_id) as tx:
            await _find(tx, caller, campaign.id)
            for kind, record in batch:
                linked = links.relinked(record, lambda table, number: ids[table][number])
                added = await store_of[kind].add(tx, _completed(linked, campaign, unpacked))
                ids[store_of[kind].table.name][record.id] = added.id
    async with caller.writing(caller.guild_id) as tx:
        await stores.campaigns.change(tx, await _find(tx, caller, campaign.id), staging="ready")
    return campaign.id


@reads
async def _earlier_previews(seat: Seat) -> list[Campaign]:
    # So that a full server is refused before any work.
    await _destination(seat, "")
    return await queries.staged.all(seat.tx, guild=seat.caller.guild_id)


async def stage(caller: Caller, uploads: AsyncIterable[bytes]) -> int:
    """Gives the id to preview. A server has one preview at a time."""
    _require_admin(caller)
    with workspace.folder_for(caller.guild_id) as folder:
        earlier = await _earlier_previews(caller)
        paths: list[Path] = []
        async for data in uploads:
            paths.append(folder / f"upload-{len(paths)}")
            await asyncio.to_thread(paths[-1].write_bytes, data)
        is_long = await asyncio.to_thread(parts.are_long, paths)
        unpacked = await workspace.in_a_worker(
            unpacking.unpack, paths, folder / "records", is_long=is_long
        )
        for campaign in earlier:
            await _discard(caller, campaign.id)
        return await _load(caller, unpacked, folder / "records")


async def cancel(caller: Caller, campaign_id: int) -> None:
    _require_admin(caller)
    await _discard(caller, campaign_id)


@reads
async def preview(seat: Seat, campaign_id: int) -> Preview:
    _require_admin(seat.caller)
    tx = seat.tx
    if (campaign := await _find(tx, seat.caller, campaign_id)).staging != "ready":
        raise Outdated(GONE if campaign.staging else "That campaign is in already.")
    counts = {
        table.name: (await tx.rows(count, campaign=campaign_id))[0][0]
        for table, count in queries.count_in.items()
    }
    stories = {
        row[0]: row[1] for row in await tx.rows(queries.stories_by_place, campaign=campaign_id)
    }
    return Preview(
        campaign,
        await _destination(seat, campaign.name),
        [(name, player) for name, player in await tx.rows(queries.cast, campaign=campaign_id)],
        told_there=stories.get(queries.TOLD_THERE, 0),
        told_elsewhere=stories.get(queries.TOLD_ELSEWHERE, 0),
        **counts,
    )


async def _place_stories(seat: Seat, campaign: Campaign, opening: StoryAccess) -> None:
    here = seat.caller.channel_id
    for table, statement in queries.place_stories.items():
        closed = LOST_CHANNEL if table is tables.requests else None
        await seat.tx.rows(
            statement,
            campaign=campaign.id,
            here=here,
            there=closed if opening == "none" else here,
            elsewhere=here if opening == "all" else closed,
        )


@writes
async def confirm(seat: Seat, campaign_id: int, opening: StoryAccess, as_default: bool) -> Campaign:
    """Pressed again, as when its answer was lost, it gives the campaign that it brought in."""
    _require_admin(seat.caller)
    campaign = await _find(seat.tx, seat.caller, campaign_id)
    if not (campaign.staging or campaign.deleted_at):
        return campaign
    if campaign.staging != "ready":
        raise Outdated(GONE)
    name, is_default, replaced = await _destination(seat, campaign.name)
    if is_default != as_default:
        raise Outdated("This server's campaigns have changed. Look it over, and confirm again.")
    await _place_stories(seat, campaign, opening)
    changes: dict[str, object] = {
        "name": name,
        "is_default": is_default,
        "staging": None,
        "deleted_at": None,
    }
    if replaced:
        names = [*campaign.member_names.items(), *replaced.member_names.items()]
        changes |= {"gm_users": replaced.gm_users, "gm_roles": replaced.gm_roles}
        changes["member_names"] = dict(names[-MOST_REMEMBERED:])
        await stores.campaigns.remove(seat.tx, replaced)
    return await stores.campaigns.change(seat.tx, campaign, **changes)
