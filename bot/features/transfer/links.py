"""Where a record names another, and where it holds a story: in a column, or inside its JSON."""

from collections.abc import Callable, Container

from bot.db.kinds import Kinded, Tale
from bot.db.records import Entry, Moment, Record, Request
from bot.features.characters.arrivals import PortableCharacter
from rules.core.library import Library
from rules.core.sheet import Sheet
from rules.core.values import Value

# By the name of a field, the table that it points into.
LINKS = {
    "character_id": "characters",
    "milestone_id": "milestones",
    "entry_id": "history",
    "undoes": "history",
    "redoes": "history",
}
# The fields of an event or a request that are read only where they were told.
STORIES = ("story", "stories", "note", "text", "stakes")

# From a table and one of its ids to the new id, or to None if that row does not travel.
Renumbering = Callable[[str, int], int | None]


def stays_behind(field: str) -> bool:
    """Whether it ties something to play that does not travel, such as a roll or an attack."""
    return field == "stake" or (field.endswith("_id") and field not in LINKS)


def relinked[V: Value](value: V, new: Renumbering, *, is_json: bool = False) -> V:
    changes: dict[str, object] = {}
    for name, held in value:
        if name in LINKS and held is not None:
            changes[name] = new(LINKS[name], held)
        elif name == "party":
            changes[name] = tuple(each and (new("characters", each) or 0) for each in held)
        elif is_json and stays_behind(name):
            changes[name] = type(value).model_fields[name].default
        else:
            changes[name] = _relinked_inside(held, new)
    return value.model_copy(update=changes)


def _relinked_inside(held: object, new: Renumbering) -> object:
    if isinstance(held, tuple):
        return tuple(_relinked_inside(each, new) for each in held)
    # The rules' own values are large, and name no row.
    if isinstance(held, Value) and not isinstance(held, Sheet | Library):
        return relinked(held, new, is_json=True)
    return held


def untold[V: Value](value: V) -> V:
    """An event or a request, without its story."""
    changes: dict[str, object] = {}
    for name, held in value:
        if isinstance(held, Kinded | PortableCharacter):
            changes[name] = untold(held)
        elif name in STORIES:
            changes[name] = dict.fromkeys(held, "") if isinstance(held, dict) else ""
    return value.model_copy(update=changes)


def is_all_story(moment: Moment, npcs: Container[int | None]) -> bool:
    """Whether even its sentence is for those who could read it where it was told."""
    is_on_a_sheet = isinstance(moment.event, Tale) and moment.event.is_on_the_sheet
    return not is_on_a_sheet or any(each in npcs for each in (moment.character_id, *moment.party))


def holds_story(record: Record, npcs: Container[int | None]) -> bool:
    if isinstance(record, Request):
        return untold(record.change) != record.change
    if isinstance(record, Moment) and is_all_story(record, npcs):
        return True
    return isinstance(record, Entry | Moment) and bool(record.event.told())
