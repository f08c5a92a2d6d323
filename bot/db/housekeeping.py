"""Statements that reach across campaigns: pruning, and everything about one person."""

from sqlalchemy import Executable, Table, Text, bindparam, delete, func, select, union, update

from bot.db import queries
from bot.db.queries import GUILD, USER
from bot.db.records import RESTORABLE_DAYS
from bot.db.tables import (
    campaigns,
    characters,
    contests,
    drafts,
    fights,
    history,
    kept_rolls,
    milestones,
    requests,
)

_BEFORE = bindparam("before", type_=history.c.at.type)
_BATCH = 500


def _oldest(table: Table, *conditions: object) -> Executable:
    """In batches, so that no player waits long for the write lock."""
    batch = select(table.c.id).where(*conditions).limit(_BATCH)  # type: ignore[arg-type]
    return delete(table).where(table.c.id.in_(batch)).returning(table.c.id)


# Each with the days that it keeps. Open requests and live or retired characters stay for good.
PRUNING = (
    (RESTORABLE_DAYS, _oldest(characters, characters.c.deleted_at < _BEFORE)),
    (RESTORABLE_DAYS, _oldest(campaigns, campaigns.c.deleted_at < _BEFORE)),
    (90, _oldest(history, history.c.is_play, history.c.at < _BEFORE)),
    (90, _oldest(requests, requests.c.closed_at < _BEFORE)),
    (90, _oldest(contests, contests.c.updated_at < _BEFORE)),
    (90, _oldest(fights, fights.c.updated_at < _BEFORE)),
    (90, _oldest(milestones, milestones.c.status != "granted", milestones.c.created_at < _BEFORE)),
)

_in_server = select(campaigns.c.id).where(campaigns.c.guild_id == GUILD)
_characters_in_server = select(characters.c.id).where(characters.c.campaign_id.in_(_in_server))
_acted = (history.c.user_id == USER, history.c.character_id.in_(_characters_in_server))
_decided = (requests.c.decided_by == USER, requests.c.campaign_id.in_(_in_server))
_owned = (characters.c.owner_id == USER, characters.c.campaign_id.in_(_in_server))


def _theirs(table: Table) -> Executable:
    return delete(table).where(table.c.user_id == USER, table.c.campaign_id.in_(_in_server))


servers_of_user = (
    select(campaigns.c.guild_id)
    .distinct()
    .where(
        campaigns.c.id.in_(
            union(
                select(characters.c.campaign_id).where(characters.c.owner_id == USER),
                select(characters.c.campaign_id).join(history).where(history.c.user_id == USER),
                select(requests.c.campaign_id).where(requests.c.decided_by == USER),
                *(select(t.c.campaign_id).where(t.c.user_id == USER) for t in (drafts, requests)),
                select(kept_rolls.c.campaign_id).where(kept_rolls.c.user_id == USER),
            )
        )
        | campaigns.c.gm_users.like(bindparam("pattern", type_=Text))
    )
)
owned_characters = queries.characters.where(*_owned)
own_drafts = queries.drafts.where(drafts.c.user_id == USER, drafts.c.campaign_id.in_(_in_server))
own_requests = queries.requests.where(
    requests.c.user_id == USER, requests.c.campaign_id.in_(_in_server)
)
own_rolls = queries.kept_rolls.where(
    kept_rolls.c.user_id == USER, kept_rolls.c.campaign_id.in_(_in_server)
)
count_of_acts = select(func.count()).where(*_acted)

ERASURE = (
    delete(characters).where(*_owned),
    *map(_theirs, (drafts, requests, kept_rolls)),
    update(history).where(*_acted).values(user_id=None),
    update(requests).where(*_decided).values(decided_by=None),
)
