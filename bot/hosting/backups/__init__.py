"""Backups, which are SQLite files whatever the database, and the work that relies on them."""

from bot.hosting.backups.keeping import folder, kept
from bot.hosting.backups.making import (
    back_up,
    back_up_daily,
    prepare,
    size_of,
    sqlite_url,
    version_of,
)
from bot.hosting.backups.restoring import restore

__all__ = [
    "back_up",
    "back_up_daily",
    "folder",
    "kept",
    "prepare",
    "restore",
    "size_of",
    "sqlite_url",
    "version_of",
]
