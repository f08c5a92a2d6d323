"""An entry of a sheet or of the library, as a button names it."""

from collections.abc import Sequence

from bot.core.seat import Outdated, digest
from rules.mechanics.attacks import Action


def key_of(action: Action) -> int:
    return digest((action.kind, action.name))


def place_of(actions: Sequence[Action], key: int) -> int:
    for place, action in enumerate(actions):
        if key_of(action) == key:
            return place
    raise Outdated("That entry has been renamed or removed.")
