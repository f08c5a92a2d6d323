"""Finding a campaign's channels, and whether anything is in it."""

from sqlalchemy import bindparam, select, union, update

from bot.db import stores, tables
from bot.db.parameters import CAMPAIGN

_binding = tables.bindings.c
bindings_of = stores.bindings.where(_binding.campaign_id == CAMPAIGN)
binding_of_channel = stores.bindings.where(_binding.channel_id == bindparam("channel"))
anything_in = union(
    *(
        select(table.c.campaign_id).where(table.c.campaign_id == CAMPAIGN)
        for table in tables.metadata.sorted_tables
        if "campaign_id" in table.c
    )
)
_entry = tables.history.c
_is_of_event = (
    _entry.character_id.in_(
        select(tables.characters.c.id).where(tables.characters.c.campaign_id == CAMPAIGN)
    ),
    _entry.event == bindparam("stored"),
)
still_changed_by = select(_entry.character_id).where(*_is_of_event, _entry.undoable).distinct()
replace_event = update(tables.history).where(*_is_of_event).values(event=bindparam("text"))
