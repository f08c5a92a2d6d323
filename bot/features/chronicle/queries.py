"""Finding moments, in the order that they happened."""

from sqlalchemy import Text, bindparam, func, or_, select

from bot.core.queries import is_kept
from bot.db import stores, tables
from bot.db.parameters import CAMPAIGN, CHARACTER

_moment = tables.chronicle.c
_living = select(tables.characters.c.id).where(*is_kept)
_is_told = (
    _moment.campaign_id == CAMPAIGN,
    ~_moment.struck,
    # A deleted character leaves the chronicle for as long as it is deleted.
    or_(_moment.character_id.is_(None), _moment.character_id.in_(_living)),
)
_party = func.replace(func.replace(_moment.party, "[", ","), "]", ",", type_=Text)
_is_about = or_(_moment.character_id == CHARACTER, _party.like(bindparam("in_party", type_=Text)))

moments = stores.chronicle.where(*_is_told)
moments_about = stores.chronicle.where(*_is_told, _is_about)
# Whatever a GM has removed too, for the character's own file.
all_moments_of = stores.chronicle.where(_moment.character_id == CHARACTER)
count_of_moments = select(func.count()).where(*_is_told)
count_of_moments_about = select(func.count()).where(*_is_told, _is_about)
_entry = tables.history.c
history_at = stores.history.where(
    _entry.character_id == CHARACTER, _entry.at == bindparam("at"), order=[_entry.id.desc()]
)


def about(character_id: int) -> dict[str, object]:
    return {"character": character_id, "in_party": f"%,{character_id},%"}
