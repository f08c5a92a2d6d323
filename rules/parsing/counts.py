"""How many of a thing a name asks for: `Arrow x20`, `3x Wolf`."""

import re

from rules.core.refusal import Refusal
from rules.core.text import quote

_TIMES = re.compile(
    r"(?P<before>\d{1,9}) ?[x×] (?P<name>.+)|(?P<thing>.+) [x×] ?(?P<after>\d{1,9})"
)
_NUMBER_FIRST = re.compile(r"(\d[\d,]*) (.+)")


def split(name: str, typed: str) -> tuple[str, int]:
    """A name from the list that was typed, and its count. What is in quotes is all name."""
    if re.search(f'["“]{re.escape(name)}["”]', typed):
        return name, 1
    if found := _TIMES.fullmatch(name):
        if not (count := int(found["before"] or found["after"])):
            raise Refusal(f"{quote(name)} is none at all. A count is at least 1.")
        return found["name"] or found["thing"], count
    if found := _NUMBER_FIRST.fullmatch(name):
        raise Refusal(
            f"Is {found[1]} how many? Then type {quote(found[2])}, and give {found[1]} as the "
            f"count. If it is part of the name, put {quote(name)} in double quotes."
        )
    return name, 1
