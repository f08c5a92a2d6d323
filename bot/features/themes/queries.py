"""Finding what a character has lately asked for."""

from bot.db import stores, tables
from bot.db.parameters import CHARACTER

_request = tables.requests.c
latest_approved = stores.requests.where(
    _request.character_id == CHARACTER,
    _request.status == "approved",
    order=[_request.closed_at.desc()],
)
