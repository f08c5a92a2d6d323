"""What a chat or a document adds to a list that is copied out of it: Markdown and bullets."""

import re
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from rules.core.refusal import Refusal
from rules.core.text import DASHES, quote, storable

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# Dots, arrows, shapes, ticks and Word's own symbols. A picture such as 🔥 belongs to its name.
_SYMBOLS = "•‣⁃∙·←-⇿■-◿★☆☐-☒♦⚪⚫✅✓✔✦✧❔❖➔-➿⬅-⭐🔴-🔽🟠-🟫\uf000-\uf0ff"
_BULLET = (
    rf"[{_SYMBOLS}*>]\ufe0f?",
    rf"[-{DASHES}](?![\d.])|\+(?! ?\d)",  # Before a digit, these are signs.
    r"-?#+\s",
    r"\[[ xX]?\]",
    r"\d+[.)](?=\s|[^\W\d])|[a-z](?:\) |[.)]\t)|o\t",
    r"\d+\t(?=[^\W\d].*\d)",  # A row's number, if the entry has another.
)
_BULLETS = re.compile(rf"\s*(?:(?:{'|'.join(_BULLET)})\s*){{1,4}}")
_MARKS = re.compile(r"[*_`~\[\\]")
_IN_QUOTES = re.compile(r'"[^"]*"|“[^“”]*”')
_FENCE = re.compile(r"^```(?:\w*$)?|```$")
_RULE = re.compile(r"[-=_*+|:,;\s─—]*")


class Line(NamedTuple):
    typed: str
    plain: str
    bullet: str
    after_a_gap: bool

    @property
    def text(self) -> str:
        return self.plain.removeprefix(self.bullet).strip()

    @property
    def is_styled(self) -> bool:
        """It starts in bold, italics or the like."""
        return self.plain[:1] != self.typed[:1]


def lines(text: str) -> list[Line]:
    """The lines that say something."""
    typed = storable(text).splitlines()
    found = []
    for above, line in zip(["", *typed], typed, strict=False):
        if not is_blank(line):
            words = plain(line)
            found.append(Line(line, words, bullet(words), after_a_gap=is_blank(above)))
    return found


def bullet(text: str) -> str:
    """What stands before an entry: bullets, its number in a list, a heading's or a quote's mark."""
    found = _BULLETS.match(text)
    return found[0] if found else ""


def is_blank(line: str) -> bool:
    """An empty line or row, a ruled line such as `|---|`, or the edge of a code block."""
    return bool(_RULE.fullmatch(_FENCE.sub("", line.strip())))


def plain(line: str) -> str:
    """One line without its inline Markdown. What is in double quotes stays as it was typed."""
    if not _MARKS.search(_IN_QUOTES.sub("", line)):
        return line
    source = _IN_QUOTES.sub(lambda name: _MARKS.sub(r"\\\g<0>", name[0]), _FENCE.sub("", line))
    tokens = _markdown().parseInline(source)[0].children or []
    if any(token.type == "s_open" for token in tokens):
        raise Refusal(f"{quote(line)} has words struck out. Delete them, or take away the ~~.")
    text = "".join(token.content for token in tokens)
    if re.search(r"(?<![\w*])\*\*\w|[\w:)]\*\*(?!\*)", _IN_QUOTES.sub("", text)):
        raise Refusal(f"{quote(line)} has a stray **. Take it away, or put the name in quotes.")
    return text


@cache
def _markdown() -> MarkdownIt:
    # Imported late: most lists have no markup, and start-up should not pay for it.
    from markdown_it import MarkdownIt

    return MarkdownIt("zero", {"maxNesting": 3}).enable(
        ["emphasis", "strikethrough", "backticks", "escape", "link"]
    )
