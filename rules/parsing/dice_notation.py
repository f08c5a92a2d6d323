"""One handful of dice as it is typed: `2d6`, `4d6dl1`, `3d6!`, `2d6ro<3`, `4dF`."""

import re

from rules.core.dice import Dice

# What may come straight after dice or a number.
ENDED = r"(?=[\s+\-*/)\[#]|$)"
DICE = re.compile(
    rf"""
    (?:(?P<count>[0-9]+)\s*)? d\s*
    (?: (?P<fate>f)
      | (?P<sides>[0-9]+|%)
        (?: \s*(?P<reroll>ro|rr)(?:1|<(?P<or_equal>=)?(?P<below>[1-9][0-9]*))
          | \s*ir(?P<up_to>[0-9]+)
          | (?P<explodes>!|\s*ie(?P=sides)?)
        )?
        (?: (?P<gap>\s*)(?P<pick>k\s*[hl]?|[dp][hl]|(?<!\s)d(?=[0-9]))(?:\s*(?P<picked>[0-9]+))? )?
    ) {ENDED}
    """,
    re.VERBOSE,
)


def read(found: re.Match[str]) -> Dice:
    count = int(found["count"] or 1)
    if found["fate"]:
        return Dice(count, sides=3, fate=True)
    keep, highest = _kept(found)
    return Dice(
        count,
        sides=100 if found["sides"] == "%" else int(found["sides"]),
        keep=keep,
        highest=highest,
        explodes=bool(found["explodes"]),
        reroll_up_to=_rerolled_up_to(found),
        reroll_once=not (found["reroll"] == "rr" or found["up_to"]),
    )


def _kept(found: re.Match[str]) -> tuple[int | None, bool]:
    pick, number = found["pick"], int(found["picked"] or 1)
    if not pick:
        return None, True
    if pick.startswith("k"):
        return number, not pick.endswith("l")
    return -number or None, not pick.endswith("h")


def _rerolled_up_to(found: re.Match[str]) -> int:
    if found["below"]:
        return int(found["below"]) - (not found["or_equal"])
    return 1 if found["reroll"] else int(found["up_to"] or 0)
