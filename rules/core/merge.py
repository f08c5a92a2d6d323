"""Carry an edit's own differences onto a sheet that may have changed since."""

from collections import Counter
from typing import Any, TypeVar

from rules.core.refusal import Refusal
from rules.core.sheet import Sheet

S = TypeVar("S", bound=Sheet)
_ABSENT: Any = object()


class Conflict(Refusal):
    def __init__(self, path: tuple[str, ...]) -> None:
        where = " › ".join(path[:2]).replace("_", " ")
        super().__init__(f"Someone changed {where} in the meantime, so nothing was saved.")


def merge(base: S, proposed: S, current: S) -> S:
    if current in (base, proposed):
        return proposed
    return current.parse(_merge(base.as_json(), proposed.as_json(), current.as_json(), ()))


def _merge(base: object, proposed: object, current: object, path: tuple[str, ...]) -> object:
    if proposed == base:
        return current
    if current == base:
        return proposed
    if isinstance(base, list) and isinstance(proposed, list) and isinstance(current, list):
        # Lists are bags: two edits that each fill an undetermined slot fill two.
        removed, added = Counter(base) - Counter(proposed), Counter(proposed) - Counter(base)
        if removed - Counter(current):
            raise Conflict(path)
        return list((Counter(current) - removed + added).elements())
    if isinstance(base, dict) and isinstance(proposed, dict) and isinstance(current, dict):
        merged = {}
        for key in {**current, **proposed, **base}:
            old, new, now = (side.get(key, _ABSENT) for side in (base, proposed, current))
            merged[key] = _merge(old, new, now, (*path, key))
        return {key: value for key, value in merged.items() if value is not _ABSENT}
    # A Theme that both sides gained took a slot from each, so it cannot count as one change.
    if current == proposed and path[0] != "themes":
        return current
    raise Conflict(path)
