"""The one escaper, and the little that cards write in Discord's markdown."""

import re
from collections.abc import Mapping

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
_SPOILER = re.compile(r"\|\|(.+?)\|\|", re.DOTALL)
_MENTION = re.compile(r"<@(\d+)>")


def _escaped(mark: re.Match[str]) -> str:
    return f"\\{mark[0]}"


def escape(text: str) -> str:
    escaped = _SPECIAL.sub(_escaped, text)
    # A heading, a strike-through or a spoiler would take a last mark for its own end.
    return f"{escaped}\N{ZERO WIDTH SPACE}" if text.endswith(("#", "~", "|")) else escaped


def size(text: str) -> int:
    """In UTF-16 units, the strictest way that Discord might count."""
    return len(text.encode("utf-16-le")) // 2


def cut(text: str, limit: int) -> str:
    if len(text) <= limit // 2:
        return text
    return text.encode("utf-16-le")[: 2 * limit].decode("utf-16-le", "ignore")


def clip(text: str, limit: int) -> str:
    fits = len(text) <= limit // 2 or size(text) <= limit
    return text if fits else f"{cut(text, limit - 1)}…"


def brief(text: str, limit: int) -> str:
    """A user's text as one short, escaped line."""
    return escape(clip(" ".join(text.split()), limit))


def prose_lines(text: str, limit: int | None = None) -> list[str]:
    """A description, story or note: all text, except that a spoiler stays hidden, even if cut."""
    lines = [""]
    for place, span in enumerate(_SPOILER.split(text)):
        shown = span if limit is None else clip(span, limit)
        for n, line in enumerate(shown.split("\n")):
            lines += [""] * (n > 0)
            lines[-1] += f"||{escape(line)}||" if place % 2 and line.strip() else escape(line)
        if limit is not None and (limit := limit - size(span)) <= 0:
            break
    return [line for line in lines if line.strip()]


def quoted(text: str) -> list[str]:
    return [f"> {line}" for line in prose_lines(text)]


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


def with_names(markdown: str, names: Mapping[int, str]) -> str:
    """A mention that pings nobody may be drawn as a bare number, so known people are named."""
    return _MENTION.sub(lambda found: escape(names.get(int(found[1]), "")) or found[0], markdown)


def day(seconds: int) -> str:
    return f"<t:{seconds}:D>"


def link(text: str, guild_id: int, channel_id: int, message_id: int | None) -> str:
    """To a message or, if that is not known, to its channel."""
    path = "/".join(map(str, filter(None, (guild_id, channel_id, message_id))))
    return f"[{text}](https://discord.com/channels/{path})"
