"""Finding lines of history."""

from sqlalchemy import bindparam, or_, select

from bot.db import stores, tables
from bot.db.parameters import CAMPAIGN, CHARACTER, USER

_entry = tables.history.c
history_of = stores.history.where(_entry.character_id == CHARACTER, order=[_entry.id.desc()])
undoable = stores.history.where(
    _entry.character_id == CHARACTER, _entry.undoable, order=[_entry.id.desc()]
)
revisions_since = stores.history.where(
    _entry.character_id == CHARACTER,
    _entry.id > bindparam("entry"),
    _entry.before.is_not(None),
    order=[_entry.id.desc()],
)
_character = tables.characters.c
acts_of = stores.history.where(
    _entry.character_id.in_(select(_character.id).where(_character.campaign_id == CAMPAIGN)),
    or_(_entry.asked_by == USER, _entry.approved_by == USER),
    order=[_entry.id.desc()],
)
