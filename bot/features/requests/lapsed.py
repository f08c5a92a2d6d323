"""The cards of requests that lapsed because of something else, which must stop looking live."""

from sqlalchemy import bindparam

from bot.core.caller import Caller
from bot.core.seat import Seat, reads
from bot.db import stores, tables
from bot.db.parameters import CAMPAIGN, USER
from bot.features.requests import cards
from bot.features.requests.kinds import RequestView
from bot.ui.cards import Elsewhere, redrawn
from bot.ui.live_cards import follows_characters

# Longer than any one interaction takes.
JUST_NOW_SECONDS = 30

_request = tables.requests.c
_lapsed_since = stores.requests.where(
    _request.campaign_id == CAMPAIGN,
    _request.status == "void",
    _request.decided_by == USER,
    _request.closed_at >= bindparam("since"),
)
_among = stores.characters.where(tables.characters.c.id.in_(bindparam("ids", expanding=True)))


@reads
async def _just_lapsed(seat: Seat) -> list[RequestView]:
    since = seat.now - JUST_NOW_SECONDS
    found = await _lapsed_since.all(
        seat.tx, campaign=seat.campaign.id, user=seat.user_id, since=since
    )
    if not (ids := [each.character_id for each in found if each.character_id]):
        return []
    characters = {each.id: each for each in await _among.all(seat.tx, ids=ids)}
    return [
        RequestView(each, characters[each.character_id])
        for each in found
        if each.character_id in characters
    ]


@follows_characters
async def redrawings(caller: Caller) -> list[Elsewhere | None]:
    if not any(event.lapses_requests for _, event in caller.happened):
        return []
    return [
        redrawn(view.request.channel_id, view.request.message_id, cards.card(view, caller))
        for view in await _just_lapsed(caller)
        if not view.is_secret
    ]
