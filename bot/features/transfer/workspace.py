"""Room to move a campaign: a folder on disk, and a worker, so that memory holds little of it."""

import asyncio
import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bot.core import workers
from rules.core.refusal import Refusal

MOST_AT_ONCE = 3
WORK_SECONDS = 120

_moving: set[int] = set()


@contextmanager
def folder_for(guild_id: int) -> Iterator[Path]:
    """One at a time for each server, so that none can take all the room."""
    if guild_id in _moving or len(_moving) >= MOST_AT_ONCE:
        raise Refusal("Another campaign is on its way in or out. Try again in a minute.")
    _moving.add(guild_id)
    try:
        with TemporaryDirectory(prefix="untold-") as folder:
            yield Path(folder)
    finally:
        _moving.remove(guild_id)


async def in_a_worker[*Arguments, T](
    job: Callable[[*Arguments], T], *arguments: *Arguments, is_long: bool
) -> T:
    try:
        return await asyncio.to_thread(
            lambda: workers.run(job, *arguments, seconds=WORK_SECONDS, is_long=is_long)
        )
    except workers.LimitExceeded as error:
        raise Refusal(f"That campaign was too much work, so nothing changed. {error}") from error


def spool(path: Path, batch: object) -> None:
    with path.open("ab") as file:
        pickle.dump(batch, file)


def spooled(path: Path) -> Iterator[Any]:
    """What the bot or its worker has spooled, and never what a user sent."""
    with path.open("rb") as file:
        while file.peek(1):
            yield pickle.load(file)
