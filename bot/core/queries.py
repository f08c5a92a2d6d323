"""The questions that more than one feature asks."""

from sqlalchemy import ScalarSelect, bindparam, func, or_, select

from bot.db import stores, tables
from bot.db.parameters import CAMPAIGN, CHARACTER, GUILD, USER

# Campaigns

_binding = tables.bindings.c
_live = tables.campaigns.alias("live")
_live_here = select(_live.c.id).where(_live.c.guild_id == GUILD, _live.c.deleted_at.is_(None))


def _bound_to(place: str) -> ScalarSelect[int]:
    bound = _live_here.join(tables.bindings).where(_binding.channel_id == bindparam(place))
    return bound.scalar_subquery()


_campaign_here = func.coalesce(
    _bound_to("channel"),
    _bound_to("parent"),
    _bound_to("category"),
    _live_here.where(_live.c.is_default).scalar_subquery(),
)
is_campaign_here = tables.campaigns.c.id == _campaign_here
_own = tables.characters.alias("own")
_active = (
    select(_own.c.id)
    .where(_own.c.campaign_id == tables.campaigns.c.id, _own.c.owner_id == USER)
    .where(_own.c.deleted_at.is_(None), ~_own.c.retired)
    .order_by(_own.c.active_order.desc())
    .limit(1)
    .correlate(tables.campaigns)
    .scalar_subquery()
)
# The channel's campaign, then the caller's active character: all that most commands read.
seat = (
    select(tables.campaigns, tables.characters)
    .outerjoin_from(tables.campaigns, tables.characters, tables.characters.c.id == _active)
    .where(is_campaign_here)
)
_named = tables.characters.alias("named")
seat_and_named = seat.add_columns(_named).outerjoin(
    _named,
    (_named.c.campaign_id == tables.campaigns.c.id)
    & (_named.c.key == bindparam("key"))
    & _named.c.deleted_at.is_(None),
)
campaigns_of_server = stores.campaigns.where(
    tables.campaigns.c.guild_id == GUILD, tables.campaigns.c.staging.is_(None)
)
library_of = stores.libraries.where(tables.libraries.c.campaign_id == CAMPAIGN)

channels_bound = select(_binding.channel_id).where(_binding.campaign_id.in_(_live_here))

# Characters

_character = tables.characters.c
is_kept = (_character.campaign_id == CAMPAIGN, _character.deleted_at.is_(None))
is_in_play = (*is_kept, ~_character.retired)
character_named = stores.characters.where(*is_kept, _character.key == bindparam("key"))
characters_in_play = stores.characters.where(*is_in_play, order=[_character.key])
party = stores.characters.where(
    *is_in_play, _character.owner_id.is_not(None), order=[_character.key]
)
roster = (
    select(_character.id, _character.name, _character.key, _character.owner_id, _character.retired)
    .where(*is_kept)
    .order_by(_character.key)
)
top_active_order = select(func.coalesce(func.max(_character.active_order), 0)).where(
    _character.campaign_id == CAMPAIGN, _character.owner_id == USER
)

# Play

_contest = tables.contests.c
_side = tables.contestants.c
contest_of = stores.contests.where(
    _contest.id.in_(
        select(_side.contest_id).where(_side.character_id == CHARACTER, _side.standing)
    ),
    or_(_contest.status == "open", _contest.status == "challenged"),
    order=[_contest.id.desc()],
)
_is_fought = (tables.fights.c.campaign_id == CAMPAIGN, ~tables.fights.c.ended)
running_fights = stores.fights.where(*_is_fought)
fight_here = stores.fights.where(*_is_fought, tables.fights.c.channel_id == bindparam("channel"))
