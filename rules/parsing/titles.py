"""The lines of a paste that are titles, headings or totals, and so no entries."""

import re

from rules.parsing import costs, lists
from rules.parsing.markup import Line

_KINDS = "feats|talents|perks|abilities|spells|powers|ladders|classes|list|library"
_SECTION = rf"{lists.SECTION} (?:\d+|[ivx]+)|\d+(?:st|nd|rd|th) {lists.SECTION}"
_TOTAL = "(?:sub|grand )?totals?|sum"
_HEADING = re.compile(
    rf"(?:(?:{_KINDS}) )?(?:{_SECTION})(?: (?:{_KINDS}))?"
    rf"|(?:{_TOTAL})(?: \d+(?: mp| points)?)?"
    r"|(?:\b(?:name|cost|mp|bonus) ?)+"
)


def names_a_list(text: str) -> bool:
    """Such as `Homebrew feats`."""
    return bool(re.search(rf"(?i)\b(?:{_KINDS})\b", text))


def is_total(text: str) -> bool:
    return bool(re.fullmatch(rf"(?i)(?:{_TOTAL}):?", text))


def is_heading(text: str) -> bool:
    """Known by its words alone: `Tier 1`, `2nd level spells`, `Total: 12`, `Name  Cost`."""
    return bool(_HEADING.fullmatch(" ".join(re.findall(r'[\w"“]+', text.lower()))))


def take_out(lines: list[Line]) -> tuple[list[Line], list[str]]:
    """The lines that hold entries, and the titles among them."""
    kept, titles = [], []
    for line, below in zip(lines, [*lines[1:], None], strict=False):
        if is_heading(line.text) or (below and _heads(line, below, on_top=line is lines[0])):
            titles.append(line.text.split("\t")[0].rstrip(":"))
        else:
            kept.append(line)
    return kept, titles


def _heads(line: Line, below: Line, *, on_top: bool) -> bool:
    """A line with no cost may be an entry that lacks one, so a title has to be set apart."""
    if costs.is_cost(below.text):
        return False
    if "#" in line.bullet:
        return True
    if re.search(r'[\d"“]', line.text):
        return False
    return (
        line.text.endswith(":")
        or names_a_list(line.text)
        or (not line.bullet and bool(below.bullet))
        or (line.is_styled and not below.is_styled)
        or (on_top and (below.after_a_gap or "\t" in below.text))
    )
