"""The one escaper, and the little that cards write in Discord's markdown."""

import re

from rules.core.play_state import Pool

BAR_LENGTH = 10

# discord.py's escape_markdown lets links, lists and indented headings through.
_SPECIAL = re.compile(
    r"""
    [\\*_~`|\[<>@\#:.+-]        # any mark, which is quick to find, and of those:
    (?: (?<![:.+-])             # most, always
      | (?<=:)(?=\S)            # a colon, as in a link or an emoji's name
      | (?<=(?i:discord)\.)     # an invite, which is linked even without https
      | (?<=\d\.)(?=\s)         # a numbered list
      | (?<=[+-])(?<!\S.)(?!\S) # a bulleted one
    )""",
    re.VERBOSE,
)


def escape(text: str) -> str:
    return _SPECIAL.sub(lambda mark: f"\\{mark[0]}", text)


def size(text: str) -> int:
    """In UTF-16 units, the strictest way that Discord might count."""
    return len(text.encode("utf-16-le")) // 2


def cut(text: str, limit: int) -> str:
    return text.encode("utf-16-le")[: 2 * limit].decode("utf-16-le", "ignore")


def clip(text: str, limit: int) -> str:
    fits = len(text) <= limit // 2 or size(text) <= limit
    return text if fits else f"{cut(text, limit - 1)}…"


def brief(text: str, limit: int) -> str:
    """A user's text as one short, escaped line."""
    return escape(clip(" ".join(text.split()), limit))


def quoted(text: str) -> list[str]:
    return [f"> {escape(line)}" for line in text.splitlines() if line.strip()]


def small(*parts: str) -> str:
    return "-# " + " · ".join(filter(None, parts))


def mention(user_id: int | None) -> str:
    return f"<@{user_id}>" if user_id else ""


def ago(seconds: int) -> str:
    return f"<t:{seconds}:R>"


def bar(pool: Pool, length: int = BAR_LENGTH) -> str:
    # Rounded so that a bar looks full or empty only when it is.
    full = round(length * pool.current / pool.maximum) if pool.maximum else 0
    full = min(max(full, pool.current > 0), length - (pool.current < pool.maximum))
    return "▰" * full + "▱" * (length - full)
