"""Names as people type them, and numbers as the books print them."""

import re
import unicodedata
from collections.abc import Container, Iterable
from functools import lru_cache

from rules.core.refusal import Refusal

NAME_LENGTH = 60
ENTRY_LENGTH = 100
PROSE_LENGTH = 1000
LIST_LENGTH = 100

DASHES = "−–—‐‑‒"
_LOOKALIKES = str.maketrans("‘’ʼ“”øłđ" + DASHES, "'''\"\"old" + "-" * len(DASHES))
# Latin accents only: in Japanese or Hindi, a combining mark makes another letter.
_IGNORED = re.compile(
    r"[\s\u0300-\u036f\u00ad\u115f\u1160\u2800\u200b-\u200f\u2060-\u2064\ufe0f\ufeff]"
)
# Databases refuse NUL and lone surrogates, and direction overrides would garble a whole card.
_UNSTORABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\u202a-\u202e\ufeff]")


@lru_cache(maxsize=1024)
def fold(name: str) -> str:
    """What is left of a name without its case, accents, spacing and curly quotes."""
    # No name is this long, and normalising a long run of accents takes quadratic time.
    plain = unicodedata.normalize("NFKD", storable(name[:PROSE_LENGTH]))
    return _IGNORED.sub("", plain.casefold().translate(_LOOKALIKES))


def storable(text: str) -> str:
    return _UNSTORABLE.sub("", text)


def tidy(text: str, what: str, limit: int = ENTRY_LENGTH) -> str:
    """One line of text, which may be empty."""
    line = " ".join(storable(text).split())
    return _within(line if fold(line) else "", what, limit)


def required(text: str, what: str, limit: int = ENTRY_LENGTH) -> str:
    if line := tidy(text, what, limit):
        return line
    raise Refusal(f"{what} cannot be blank.")


def prose(text: str, what: str) -> str:
    return _within("\n".join(storable(text).strip().splitlines()), what, PROSE_LENGTH)


def _within(text: str, what: str, limit: int) -> str:
    if len(text) > limit:
        raise Refusal(
            f"{what} {quote(text)} has {len(text):,} characters, and the limit is {limit:,}."
        )
    return text


def quote(text: str) -> str:
    text = storable(text)
    return f"“{text}”" if len(text) <= NAME_LENGTH else f"“{text[:40]}…”"


def numeral(number: int) -> str:
    return str(number).replace("-", "−")


@lru_cache(maxsize=256, typed=True)
def signed(number: int) -> str:
    return f"+{number}" if number > 0 else numeral(number)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def listing(words: Iterable[str], last: str = "and", most: int = 8) -> str:
    words = list(words)
    if len(words) > most:
        words = [*words[:most], f"{len(words) - most} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def same_name(typed: str, names: Iterable[str]) -> str | None:
    key = fold(typed)
    return next((name for name in names if fold(name) == key), None)


def free_name(name: str, taken: Container[str]) -> str:
    """The name, with a number if it needs one. `taken` holds folded names."""
    free = name
    n = 1
    while fold(free) in taken:
        n += 1
        free = f"{name[: NAME_LENGTH - len(f' ({n})')].rstrip()} ({n})"
    return free


def choose(typed: str, names: Iterable[str], what: str, advice: str = "") -> str:
    """The name that was meant: an exact one, else the only one that starts so."""
    key = fold(typed)
    known = {fold(name): name for name in names}
    if key in known:
        return known[key]
    starting = [name for folded, name in known.items() if key and folded.startswith(key)]
    if len(starting) == 1:
        return starting[0]
    if starting:
        raise Refusal(f"{quote(typed)} could be {listing(starting, 'or')}. Which one?")
    # Large, and wanted only after a slip.
    from rapidfuzz import process

    if close := process.extractOne(key, list(known), score_cutoff=70):
        advice = f"Did you mean {known[close[0]]}? {advice}"
    raise Refusal(f"There is no {what} called {quote(typed)}. {advice}".strip())
