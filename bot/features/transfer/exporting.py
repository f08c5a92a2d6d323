"""A campaign on its way out."""

import asyncio
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import batched
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from bot.core.audiences import may_read_story
from bot.core.caller import Caller
from bot.core.seat import Seat, reads
from bot.db.records import Campaign
from bot.features.transfer import packing, parts, queries, workspace
from bot.features.transfer.campaign_lines import ROWS
from bot.features.transfer.packing import Exporter

# A line of history may hold two large sheets.
ROWS_AT_ONCE = 10
TO_EXPORT = "export the campaign"


class Export(NamedTuple):
    campaign: Campaign
    part_count: int
    # Each is read from disk only when it is reached.
    parts: Iterator[bytes]
    withheld: int


@reads
async def _require_gm(seat: Seat) -> None:
    seat.require_gm(TO_EXPORT)


@reads
async def _spool_rows(seat: Seat, rows: Path) -> tuple[Campaign, Exporter]:
    """From one snapshot, which holds up no writer."""
    seat.require_gm(TO_EXPORT)
    tx, caller = seat.tx, seat.caller
    await asyncio.to_thread(rows.touch)
    for kind in ROWS:
        if (travelling := queries.travelling.get(table := kind.store.table)) is None:
            continue
        ids = [row_id for (row_id,) in await tx.rows(travelling, campaign=seat.campaign.id)]
        for some in batched(ids, ROWS_AT_ONCE, strict=False):
            batch = await kind.store.fetch(tx, queries.rows_among[table], ids=some)
            await asyncio.to_thread(workspace.spool, rows, (kind.type, list(map(tuple, batch))))
    channels = await tx.rows(queries.channels, campaign=seat.campaign.id)
    readable = frozenset(each for (each,) in channels if may_read_story(caller, each))
    return seat.campaign, Exporter(caller.user_id, caller.channel_id, readable)


def _kept(paths: list[Path]) -> Iterator[bytes]:
    """In a nameless file, which outlasts their folder and goes when it is read or dropped."""
    with ExitStack() as stack:
        file = stack.enter_context(TemporaryFile())
        for path in paths:
            with path.open("rb") as part:
                copyfileobj(part, file)
        return _read_back(file, [path.stat().st_size for path in paths], stack.pop_all())


def _read_back(file: IO[bytes], sizes: list[int], closing: ExitStack) -> Iterator[bytes]:
    with closing:
        file.seek(0)
        yield from map(file.read, sizes)


async def export(caller: Caller) -> Export:
    await _require_gm(caller)
    with workspace.folder_for(caller.guild_id) as folder:
        campaign, exporter = await _spool_rows(caller, rows := folder / "rows")
        is_long = rows.stat().st_size > parts.QUICK_BYTES
        paths, withheld = await workspace.in_a_worker(
            packing.pack, campaign, rows, exporter, parts.PART_BYTES, is_long=is_long
        )
        return Export(campaign, len(paths), await asyncio.to_thread(_kept, paths), withheld)
