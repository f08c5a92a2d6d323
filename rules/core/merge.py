"""Carry an edit's own differences onto a sheet that may have changed since."""

from collections import Counter
from typing import Any

from pydantic import ValidationError

from rules.core.refusal import Refusal
from rules.core.sheet import Sheet

_ABSENT: Any = object()


class Conflict(Refusal):
    def __init__(self, path: tuple[str, ...]) -> None:
        where = " › ".join(path[:2]).replace("_", " ")
        super().__init__(f"Someone changed {where} in the meantime, so nothing was saved.")


def merge[S: Sheet](base: S, proposed: S, current: S) -> S:
    if current in (base, proposed):
        return proposed
    old, new, now = (sheet.as_json() for sheet in (base, proposed, current))
    merged = _merge(old, new, now, (), current.never_coalesce)
    try:
        return current.model_validate(merged)
    except ValidationError as error:
        # Two edits that each fit a list may overfill it together.
        raise Conflict(tuple(map(str, error.errors()[0]["loc"]))) from error


def _merge(
    base: object,
    proposed: object,
    current: object,
    path: tuple[str, ...],
    never_coalesce: tuple[str, ...],
) -> object:
    if proposed == base:
        return current
    if current == base:
        return proposed
    if isinstance(base, list) and isinstance(proposed, list) and isinstance(current, list):
        # Lists are bags: two edits that each fill an undetermined slot fill two.
        removed = Counter(base) - Counter(proposed)
        added = Counter(proposed) - Counter(base)
        if removed - Counter(current):
            raise Conflict(path)
        return list((Counter(current) - removed + added).elements())
    if isinstance(base, dict) and isinstance(proposed, dict) and isinstance(current, dict):
        merged = {}
        for key in {**current, **proposed, **base}:
            old, new, now = (side.get(key, _ABSENT) for side in (base, proposed, current))
            merged[key] = _merge(old, new, now, (*path, key), never_coalesce)
        return {key: value for key, value in merged.items() if value is not _ABSENT}
    if current == proposed and path[0] not in never_coalesce:
        return current
    raise Conflict(path)
