"""What is drawn from a sheet alone need be drawn only once, since a sheet never changes."""

import weakref
from collections.abc import Callable
from functools import partial, wraps
from typing import Concatenate

from rules.core.sheet import Sheet


def per_sheet[**P, T](
    draw: Callable[Concatenate[Sheet, P], T],
) -> Callable[Concatenate[Sheet, P], T]:
    """A sheet's last drawing is kept while the sheet lives, and so must not refer to it."""
    # By identity, because a sheet holds dictionaries and so has no hash.
    drawn: dict[int, tuple[object, T, weakref.ref[Sheet]]] = {}

    @wraps(draw)
    def remembered(sheet: Sheet, /, *args: P.args, **kwargs: P.kwargs) -> T:
        last = drawn.get(key := id(sheet))
        if last and last[0] == (args, kwargs):
            return last[1]
        drawing = draw(sheet, *args, **kwargs)
        drawn[key] = (args, kwargs), drawing, weakref.ref(sheet, partial(drawn.pop, key))
        return drawing

    return remembered
