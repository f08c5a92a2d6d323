"""Whom a change of the library may reach."""

from bot.core.queries import is_kept
from bot.db import stores

kept_characters = stores.characters.where(*is_kept)
