"""Finding lines of history."""

from bot.db import stores, tables
from bot.db.parameters import CHARACTER

_entry = tables.history.c
history_of = stores.history.where(_entry.character_id == CHARACTER, order=[_entry.id.desc()])
last_undoable = stores.history.where(
    _entry.character_id == CHARACTER, _entry.undoable, order=[_entry.id.desc()]
)
