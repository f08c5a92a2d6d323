"""A store for each table, and every question that play asks of them."""

from sqlalchemy import ScalarSelect, bindparam, delete, func, or_, select, union

from bot.db import tables
from bot.db.stores import (
    bindings,
    campaigns,
    characters,
    contests,
    drafts,
    fights,
    history,
    kept_rolls,
    libraries,
    milestones,
    portraits,
    requests,
)

GUILD = bindparam("guild", type_=tables.campaigns.c.guild_id.type)
USER = bindparam("user", type_=tables.drafts.c.user_id.type)
CAMPAIGN = bindparam("campaign", type_=tables.campaigns.c.id.type)
CHARACTER = bindparam("character", type_=tables.characters.c.id.type)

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
_own = tables.characters.alias("own")
_active = (
    select(_own.c.id)
    .where(_own.c.campaign_id == tables.campaigns.c.id, _own.c.owner_id == USER)
    .where(_own.c.deleted_at.is_(None), ~_own.c.retired)
    .order_by(_own.c.preference.desc())
    .limit(1)
    .correlate(tables.campaigns)
    .scalar_subquery()
)
# The channel's campaign, then the caller's active character: all that most commands read.
seat = (
    select(tables.campaigns, tables.characters)
    .outerjoin_from(tables.campaigns, tables.characters, tables.characters.c.id == _active)
    .where(tables.campaigns.c.id == _campaign_here)
)
campaigns_of_server = campaigns.where(tables.campaigns.c.guild_id == GUILD)
bindings_of = bindings.where(_binding.campaign_id == CAMPAIGN)
binding_of_channel = bindings.where(_binding.channel_id == bindparam("channel"))
library_of = libraries.where(tables.libraries.c.campaign_id == CAMPAIGN)
anything_in = union(
    *(
        select(table.c.campaign_id).where(table.c.campaign_id == CAMPAIGN)
        for table in tables.metadata.sorted_tables
        if "campaign_id" in table.c
    )
)

# Characters

_character = tables.characters.c
_kept = (_character.campaign_id == CAMPAIGN, _character.deleted_at.is_(None))
_in_play = (*_kept, ~_character.retired)
_is_retired = _character.deleted_at.is_(None) & _character.retired

character_named = characters.where(*_kept, _character.key == bindparam("key"))
characters_in_play = characters.where(*_in_play, order=[_character.key])
party = characters.where(*_in_play, _character.owner_id.is_not(None), order=[_character.key])
characters_of_player = characters.where(
    *_kept, _character.owner_id == USER, order=[_character.retired, _character.preference.desc()]
)
all_characters = characters.where(*_kept, order=[_character.retired, _character.key])
roster = (
    select(_character.id, _character.name, _character.key, _character.owner_id, _character.retired)
    .where(*_kept)
    .order_by(_character.key)
)
restorable = (
    select(_character.id, _character.name, _character.owner_id)
    .where(
        _character.campaign_id == CAMPAIGN,
        or_(_character.deleted_at > bindparam("since"), _is_retired),
    )
    .order_by(func.coalesce(_character.deleted_at, 0).desc(), _character.id.desc())
)
top_preference = select(func.coalesce(func.max(_character.preference), 0)).where(
    _character.campaign_id == CAMPAIGN, _character.owner_id == USER
)
portrait_of = portraits.where(tables.portraits.c.character_id == CHARACTER)

_entry = tables.history.c
history_of = history.where(_entry.character_id == CHARACTER, order=[_entry.id.desc()])
last_undoable = history.where(
    _entry.character_id == CHARACTER, _entry.undoable, order=[_entry.id.desc()]
)
entries_of_milestone = history.where(_entry.milestone_id == bindparam("milestone"))
gained_by_player = characters.where(
    *_in_play,
    _character.owner_id == USER,
    _character.id.in_(
        select(_entry.character_id).where(_entry.milestone_id == bindparam("milestone"))
    ),
)

# Building

_draft = tables.drafts.c
new_drafts = drafts.where(
    _draft.campaign_id == CAMPAIGN,
    _draft.user_id == USER,
    _draft.character_id.is_(None),
    order=[_draft.updated_at.desc(), _draft.id.desc()],
)
edit_of = drafts.where(_draft.character_id == CHARACTER, _draft.user_id == USER)

_roll = tables.kept_rolls.c
_is_unused = ~(
    select(_character.id)
    .where(_character.id == _roll.character_id, _character.deleted_at.is_(None))
    .exists()
)
unused_rolls = kept_rolls.where(_roll.campaign_id == CAMPAIGN, _roll.user_id == USER, _is_unused)
clear_unused_rolls = (
    delete(tables.kept_rolls).where(_roll.campaign_id == CAMPAIGN, _is_unused).returning(_roll.id)
)

# Requests and milestones

_request = tables.requests.c
_is_open = (_request.campaign_id == CAMPAIGN, _request.closed_at.is_(None))
open_requests = requests.where(*_is_open)
open_requests_for = requests.where(_request.character_id == CHARACTER, _request.closed_at.is_(None))
open_requests_by = requests.where(*_is_open, _request.user_id == USER)
open_requests_concerning = requests.where(
    *_is_open,
    or_(
        _request.user_id == USER,
        _request.character_id.in_(select(_character.id).where(*_kept, _character.owner_id == USER)),
    ),
)

_milestone = tables.milestones.c
previews = milestones.where(_milestone.campaign_id == CAMPAIGN, _milestone.status == "preview")

# Play

_contest = tables.contests.c
_involves = or_(_contest.character_id == CHARACTER, _contest.opponent_id == CHARACTER)
_is_running = or_(_contest.status == "open", _contest.status == "challenged")
contest_of = contests.where(_involves, _is_running)
fight_here = fights.where(
    tables.fights.c.campaign_id == CAMPAIGN, tables.fights.c.channel_id == bindparam("channel")
)
