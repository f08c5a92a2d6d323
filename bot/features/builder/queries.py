"""Finding drafts."""

from bot.db import stores, tables
from bot.db.parameters import CAMPAIGN, CHARACTER, USER

_draft = tables.drafts.c
new_drafts = stores.drafts.where(
    _draft.campaign_id == CAMPAIGN,
    _draft.user_id == USER,
    _draft.character_id.is_(None),
    order=[_draft.updated_at.desc(), _draft.id.desc()],
)
edit_of = stores.drafts.where(_draft.character_id == CHARACTER, _draft.user_id == USER)
