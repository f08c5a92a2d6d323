"""The rows of a campaign that travel, and a campaign that has been read in but not confirmed."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Executable,
    Table,
    bindparam,
    case,
    delete,
    func,
    or_,
    select,
    union,
    union_all,
    update,
)

from bot.core.queries import is_kept
from bot.db import stores
from bot.db.parameters import CAMPAIGN, GUILD
from bot.db.tables import (
    campaigns,
    characters,
    chronicle,
    history,
    kept_rolls,
    libraries,
    milestones,
    portraits,
    requests,
)

# What stands for a channel, until the importer has said who may read the stories.
TOLD_THERE = -1
TOLD_ELSEWHERE = -2
NO_STORY = -3
DISCARDED_AT_ONCE = 100

_kept = select(characters.c.id).where(*is_kept)


def _in_campaign(table: Table) -> ColumnElement[bool]:
    if "campaign_id" in table.c:
        return table.c.campaign_id == CAMPAIGN
    return table.c.character_id.in_(_kept)


def _of_the_living(table: Table) -> ColumnElement[bool]:
    about = table.c.character_id
    return _in_campaign(table) & or_(about.is_(None), about.in_(_kept))


_travels = {
    libraries: _in_campaign(libraries),
    characters: characters.c.id.in_(_kept),
    portraits: _in_campaign(portraits),
    # A deleted character's roll is its player's to use again.
    kept_rolls: _in_campaign(kept_rolls),
    milestones: _of_the_living(milestones)
    & or_(milestones.c.status == "granted", milestones.c.status == "undone"),
    history: _in_campaign(history),
    chronicle: _of_the_living(chronicle),
    requests: _of_the_living(requests) & requests.c.closed_at.is_(None),
}
travelling = {
    table: select(table.c.id).where(travels).order_by(table.c.id)
    for table, travels in _travels.items()
}
rows_among = {
    table: table.select()
    .where(table.c.id.in_(bindparam("ids", expanding=True)))
    .order_by(table.c.id)
    for table in _travels
}
_TOLD = (history, chronicle, requests)
channels = union(*(select(table.c.channel_id).where(_in_campaign(table)) for table in _TOLD))

staged = stores.campaigns.where(campaigns.c.guild_id == GUILD, campaigns.c.staging.is_not(None))
count_in = {table: select(func.count()).where(_in_campaign(table)) for table in _TOLD}
cast = select(characters.c.name, characters.c.owner_id).where(*is_kept).order_by(characters.c.key)
_told = union_all(
    *(select(table.c.channel_id).where(_in_campaign(table)) for table in (chronicle, requests))
).subquery()
stories_by_place = select(_told.c.channel_id, func.count()).group_by(_told.c.channel_id)


def _placing(table: Table) -> Executable:
    places: dict[int, Any] = {
        stand_in: bindparam(name, type_=BigInteger).cast(BigInteger)
        for stand_in, name in (
            (TOLD_THERE, "there"),
            (TOLD_ELSEWHERE, "elsewhere"),
            (NO_STORY, "here"),
        )
    }
    place = case(*((table.c.channel_id == stand_in, new) for stand_in, new in places.items()))
    return update(table).where(_in_campaign(table), table.c.channel_id < 0).values(channel_id=place)


place_stories = {table: _placing(table) for table in _TOLD}


def _some_of(table: Table) -> Executable:
    some = select(table.c.id).where(_in_campaign(table)).limit(DISCARDED_AT_ONCE)
    return delete(table).where(table.c.id.in_(some)).returning(table.c.id)


discard_some = [_some_of(table) for table in reversed(_travels)]
