"""Finding a call, and the rolls that were made for it."""

from sqlalchemy import bindparam, exists

from bot.db import stores, tables
from bot.db.parameters import CHARACTER

_call = tables.calls.c
_attempt = tables.attempts.c
_is_for_call = _attempt.call_id == bindparam("call")
attempts_at = stores.attempts.where(_is_for_call)
attempt_by = stores.attempts.where(_is_for_call, _attempt.character_id == CHARACTER)
own_roll_on = stores.calls.where(
    _call.character_id == CHARACTER, _call.message_id == bindparam("message"), ~_call.by_gm
)
called_for_in_channel = stores.attempts.where(
    _attempt.character_id == CHARACTER,
    exists().where(
        _call.id == _attempt.call_id, _call.channel_id == bindparam("channel"), _call.by_gm
    ),
    order=[_attempt.id.desc()],
)
