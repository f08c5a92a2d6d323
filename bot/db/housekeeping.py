"""Statements that reach across campaigns: pruning, and everything about one person."""

from sqlalchemy import Executable, Table, Text, bindparam, delete, func, select, union, update

from bot.db import stores
from bot.db.queries import GUILD, USER
from bot.db.tables import (
    campaigns,
    characters,
    drafts,
    history,
    kept_rolls,
    requests,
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
owned_characters = stores.characters.where(*_owned)
own_drafts = stores.drafts.where(drafts.c.user_id == USER, drafts.c.campaign_id.in_(_in_server))
own_requests = stores.requests.where(
    requests.c.user_id == USER, requests.c.campaign_id.in_(_in_server)
)
own_rolls = stores.kept_rolls.where(
    kept_rolls.c.user_id == USER, kept_rolls.c.campaign_id.in_(_in_server)
)
count_of_acts = select(func.count()).where(*_acted)

ERASURE = (
    delete(characters).where(*_owned),
    *map(_theirs, (drafts, requests, kept_rolls)),
    update(history).where(*_acted).values(user_id=None),
    update(requests).where(*_decided).values(decided_by=None),
)
