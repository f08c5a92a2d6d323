"""Finding characters, their portraits and their kept rolls."""

from sqlalchemy import bindparam, delete, func, or_, select, update

from bot.core.queries import is_kept, roster
from bot.db import stores, tables
from bot.db.parameters import CAMPAIGN, CHARACTER, USER

_character = tables.characters.c
_is_retired = _character.deleted_at.is_(None) & _character.retired
characters_of_player = stores.characters.where(
    *is_kept,
    _character.owner_id == USER,
    order=[_character.retired, _character.active_order.desc()],
)
all_characters = stores.characters.where(*is_kept, order=[_character.retired, _character.key])
restorable = (
    select(_character.id, _character.name, _character.owner_id)
    .where(
        _character.campaign_id == CAMPAIGN,
        or_(_character.deleted_at > bindparam("since"), _is_retired),
    )
    .order_by(func.coalesce(_character.deleted_at, 0).desc(), _character.id.desc())
)
_entry = tables.history.c
# Once deleted, a character changes only if a milestone is taken back, and that line has a sheet.
_deleted_by = (
    select(_entry.asked_by)
    .where(_entry.character_id == _character.id, _entry.after.is_(None))
    .order_by(_entry.id.desc())
    .limit(1)
    .scalar_subquery()
)
deleted = select(*roster.selected_columns, _deleted_by).where(
    _character.id == CHARACTER,
    _character.campaign_id == CAMPAIGN,
    _character.deleted_at.is_not(None),
)
portrait_of = stores.portraits.where(tables.portraits.c.character_id == CHARACTER)
_side = tables.contestants.c
side_in_contest = stores.contestants.where(
    _side.character_id == CHARACTER, _side.contest_id == bindparam("contest")
)
_roll = tables.kept_rolls.c
_is_unused = ~(
    select(_character.id)
    .where(_character.id == _roll.character_id, _character.deleted_at.is_(None))
    .exists()
)
unused_rolls = stores.kept_rolls.where(
    _roll.campaign_id == CAMPAIGN, _roll.user_id == USER, _is_unused
)
clear_unused_rolls = (
    delete(tables.kept_rolls).where(_roll.campaign_id == CAMPAIGN, _is_unused).returning(_roll.id)
)

set_deleted = (
    update(tables.characters).where(_character.id == CHARACTER).values(deleted_at=bindparam("now"))
)
