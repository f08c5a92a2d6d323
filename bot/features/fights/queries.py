"""The attacks that have been made."""

from sqlalchemy import bindparam, func, select

from bot.db import stores, tables
from bot.db.parameters import CAMPAIGN

_attack = tables.attacks.c
last_attack = select(func.coalesce(func.max(_attack.id), 0)).where(_attack.campaign_id == CAMPAIGN)
attacks_since = stores.attacks.where(
    _attack.campaign_id == CAMPAIGN, _attack.id > bindparam("seen")
)
