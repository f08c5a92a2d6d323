"""Where the bot's own backups are, and for how long."""

import re
import shutil
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import URL

from bot.db.database import is_sqlite
from bot.db.records import DAY

# The privacy policy promises these.
KEPT_FOR = {"daily": timedelta(days=7), "before": timedelta(days=30)}
UNFINISHED = "unfinished-"

_NAME = re.compile(r"(daily|before)-(?:[a-z]+-)?(\d{4}-\d\d-\d\d).*\.db")


class Backup(NamedTuple):
    # From its name, which survives copying as a file's time does not.
    made: date
    file: Path
    lifetime: timedelta

    def remove(self) -> None:
        # A damaged database that was set aside has its log beside it.
        for part in reversed(_with_log(self.file)):
            part.unlink(missing_ok=True)


def _with_log(database: Path) -> list[Path]:
    return [Path(f"{database}{suffix}") for suffix in ("", "-wal", "-shm")]


def move(database: Path, to: Path) -> None:
    """With its write-ahead log, if it has one."""
    for part, target in zip(_with_log(database), _with_log(to), strict=True):
        with suppress(FileNotFoundError):
            part.replace(target)


def folder(url: URL) -> Path:
    return (Path(url.database or "").parent if is_sqlite(url) else Path("data")) / "backups"


def kept(url: URL) -> list[Backup]:
    """Those that the bot made, the newest first."""
    found = []
    for file in folder(url).glob("*.db"):
        if named := _NAME.fullmatch(file.name):
            with suppress(ValueError):
                found.append(Backup(date.fromisoformat(named[2]), file, KEPT_FOR[named[1]]))
    return sorted(found, reverse=True)


def daily(url: URL, now: datetime) -> Path:
    return folder(url) / f"daily-{now:%Y-%m-%d}.db"


def before(reason: str, url: URL, now: datetime | None = None) -> Path:
    """With no trusted time, it is dated no earlier than the others, in case the clock is slow."""
    time_here = datetime.now(UTC)
    day = now.date() if now else max([time_here.date(), *(each.made for each in kept(url))])
    return folder(url) / f"before-{reason}-{day}-{time_here:%H%M%S-%f}.db"


def _redate(backup: Backup, today: date) -> None:
    name = backup.file.name.replace(str(backup.made), f"{today}-not-{backup.made}", 1)
    move(backup.file, backup.file.with_name(name))


async def expire(url: URL, today: date, is_good: Callable[[Path], Awaitable[bool]]) -> None:
    """Delete what has had its time, but never the newest good backup."""
    for left_by_a_crash in folder(url).glob(f"{UNFINISHED}*"):
        if abs(time.time() - left_by_a_crash.stat().st_mtime) > DAY:
            shutil.rmtree(left_by_a_crash)
    for backup in kept(url):
        # Dated by a fast clock, it would outlive the policy.
        if backup.made > today:
            _redate(backup, today)
    backups = kept(url)
    if expired := {each for each in backups if each.made + each.lifetime <= today}:
        for backup in backups:
            if await is_good(backup.file):
                for old in expired - {backup}:
                    old.remove()
                return
