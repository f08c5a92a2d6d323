"""Finding drafts."""

from bot.db import stores, tables
from bot.db.parameters import CAMPAIGN, CHARACTER, USER

_draft = tables.drafts.c
_is_mine = (_draft.user_id == USER, _draft.closed_at.is_(None))
_latest_first = [_draft.updated_at.desc(), _draft.id.desc()]
new_drafts = stores.drafts.where(
    _draft.campaign_id == CAMPAIGN, _draft.character_id.is_(None), *_is_mine, order=_latest_first
)
edits_of = stores.drafts.where(_draft.character_id == CHARACTER, *_is_mine, order=_latest_first)
# A character's first moment is their arrival.
moments_of = stores.chronicle.where(tables.chronicle.c.character_id == CHARACTER)
