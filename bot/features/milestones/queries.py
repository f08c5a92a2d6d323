"""Finding previews, and what a milestone gave."""

from sqlalchemy import bindparam, func, select, update

from bot.core.queries import is_in_play
from bot.core.rehearsals import stored_sheets
from bot.db import stores, tables
from bot.db.parameters import CAMPAIGN, USER

_character = tables.characters.c
_entry = tables.history.c
_milestone = tables.milestones.c
entries_of_milestone = (
    select(_entry.id, _entry.character_id)
    .where(_entry.milestone_id == bindparam("milestone"))
    .order_by(_entry.id)
)
gained_by_player = stores.characters.where(
    *is_in_play,
    _character.owner_id == USER,
    _character.id.in_(
        select(_entry.character_id).where(_entry.milestone_id == bindparam("milestone"))
    ),
)
_is_standing = (_entry.milestone_id == bindparam("milestone"), _entry.undoable)
still_advanced = (
    stored_sheets.add_columns(_entry.id)
    .join_from(tables.characters, tables.history)
    .where(*_is_standing)
    .order_by(_entry.id)
)
mark_undone = update(tables.history).where(*_is_standing).values(undoable=False)
previews = stores.milestones.where(
    _milestone.campaign_id == CAMPAIGN, _milestone.status == "preview"
)

_granted = tables.history.alias("granted").c
_is_of_milestone = _granted.milestone_id == bindparam("milestone")
_is_since = (
    _entry.character_id.in_(select(_granted.character_id).where(_is_of_milestone)),
    _entry.id > select(func.max(_granted.id)).where(_is_of_milestone).scalar_subquery(),
    _entry.event == bindparam("stored"),
    _entry.undoable,
)
# Of the lines with some event that have come after a milestone, and stand.
changed_since = select(_entry.character_id).where(*_is_since)
mark_undone_since = update(tables.history).where(*_is_since).values(undoable=False)
