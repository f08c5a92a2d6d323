"""Everything about one person, across campaigns."""

from sqlalchemy import (
    ColumnElement,
    Executable,
    Table,
    Text,
    bindparam,
    delete,
    func,
    null,
    or_,
    select,
    union,
    update,
)

from bot.db import stores
from bot.db.parameters import GUILD, USER
from bot.db.tables import (
    campaigns,
    characters,
    chronicle,
    drafts,
    history,
    kept_rolls,
    requests,
)

_PATTERN = bindparam("pattern", type_=Text)
_UNTIL = bindparam("until", type_=history.c.at.type)
_in_server = select(campaigns.c.id).where(campaigns.c.guild_id == GUILD)
_characters_in_server = select(characters.c.id).where(characters.c.campaign_id.in_(_in_server))
_PEOPLE = (history.c.asked_by, history.c.approved_by, history.c.given_to)
_names_them = or_(*(person == USER for person in _PEOPLE))
_line_in_server = history.c.character_id.in_(_characters_in_server)
_decided = (requests.c.decided_by == USER, requests.c.campaign_id.in_(_in_server))
_told = (chronicle.c.told_by == USER, chronicle.c.campaign_id.in_(_in_server))
_owned = (characters.c.owner_id == USER, characters.c.campaign_id.in_(_in_server))


def _theirs(table: Table, *conditions: ColumnElement[bool]) -> Executable:
    in_server = table.c.campaign_id.in_(_in_server)
    return delete(table).where(table.c.user_id == USER, in_server, *conditions)


user_ids = union(
    *map(select, (characters.c.owner_id, requests.c.decided_by, chronicle.c.told_by, *_PEOPLE)),
    *(select(table.c.user_id) for table in (drafts, requests, kept_rolls)),
)
texts_with_user_ids = select(campaigns.c.gm_users + campaigns.c.member_names)
servers_of_user = (
    select(campaigns.c.guild_id)
    .distinct()
    .where(
        campaigns.c.id.in_(
            union(
                select(characters.c.campaign_id).where(characters.c.owner_id == USER),
                select(characters.c.campaign_id).join(history).where(_names_them),
                select(requests.c.campaign_id).where(requests.c.decided_by == USER),
                *(select(t.c.campaign_id).where(t.c.user_id == USER) for t in (drafts, requests)),
                select(chronicle.c.campaign_id).where(chronicle.c.told_by == USER),
                select(kept_rolls.c.campaign_id).where(kept_rolls.c.user_id == USER),
            )
        )
        | campaigns.c.gm_users.like(_PATTERN)
        | campaigns.c.member_names.like(_PATTERN)
    )
)
owned_characters = stores.characters.where(*_owned)
# A finished draft holds nothing of its own.
own_drafts = stores.drafts.where(
    drafts.c.outcome.is_(None), drafts.c.user_id == USER, drafts.c.campaign_id.in_(_in_server)
)
own_requests = stores.requests.where(
    requests.c.user_id == USER, requests.c.campaign_id.in_(_in_server)
)
own_rolls = stores.kept_rolls.where(
    kept_rolls.c.user_id == USER, kept_rolls.c.campaign_id.in_(_in_server)
)
count_of_acts = select(func.count()).where(_names_them, _line_in_server)

# Without their sheets, which are large and are not theirs.
_line = [null().label(c.name) if c.name in ("before", "after") else c for c in history.c]
lines_on_others = (
    select(characters.c.owner_id, *_line)
    .join_from(history, characters)
    .where(_names_them, _line_in_server, characters.c.owner_id.is_distinct_from(USER))
    .order_by(history.c.id)
)
own_moments = stores.chronicle.where(*_told)
decisions = select(requests.c.id, requests.c.status, requests.c.closed_at).where(*_decided)

ERASURE = (
    delete(characters).where(*_owned, characters.c.created_at <= _UNTIL),
    _theirs(drafts, drafts.c.updated_at <= _UNTIL),
    _theirs(requests, requests.c.created_at <= _UNTIL),
    _theirs(kept_rolls),
    *(
        update(history)
        .where(each == USER, _line_in_server, history.c.at <= _UNTIL)
        .values({each: None})
        for each in _PEOPLE
    ),
    update(chronicle).where(*_told, chronicle.c.at <= _UNTIL).values(told_by=None),
    update(requests).where(*_decided, requests.c.created_at <= _UNTIL).values(decided_by=None),
)
