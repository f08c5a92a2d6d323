"""Finding open requests."""

from sqlalchemy import bindparam, or_, select

from bot.core.queries import is_kept
from bot.db import stores, tables
from bot.db.parameters import CAMPAIGN, CHARACTER, USER

_character = tables.characters.c
_request = tables.requests.c
with_its_character = (
    select(tables.requests, tables.characters)
    .outerjoin_from(tables.requests, tables.characters)
    .where(_request.id == bindparam("request"))
)
_is_open = (_request.campaign_id == CAMPAIGN, _request.closed_at.is_(None))
open_requests = stores.requests.where(*_is_open)
open_requests_for = stores.requests.where(
    _request.character_id == CHARACTER, _request.closed_at.is_(None)
)
open_requests_by = stores.requests.where(
    *_is_open, _request.user_id == USER, _request.status != "sealed"
)
_is_undecided = _request.status != "sealed"
open_requests_for_gms = stores.requests.where(*_is_open, order=[~_is_undecided, _request.id])
open_requests_concerning = stores.requests.where(
    _request.campaign_id == CAMPAIGN,
    or_(_request.closed_at.is_(None), _request.player_untold),
    or_(
        _request.user_id == USER,
        _request.character_id.in_(
            select(_character.id).where(*is_kept, _character.owner_id == USER)
        ),
    ),
)
