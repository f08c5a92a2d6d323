"""How a ruleset describes a sheet, so that one card and one builder can draw any game."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rules.text import signed


class Row(NamedTuple):
    label: str
    value: str = ""
    notes: tuple[str, ...] = ()
    mystery: bool = False


class Block(NamedTuple):
    title: str
    rows: list[Row]
    columns: int = 1
    prose: bool = False


class Budget(NamedTuple):
    label: str
    spent: int
    total: int

    @property
    def left(self) -> int:
        return self.total - self.spent

    @property
    def row(self) -> Row:
        return Row(self.label, f"{self.left} of {self.total} left".replace("-", "−"))


class Dial(NamedTuple):
    """A number that can be set by tapping."""

    name: str
    value: int
    low: int
    high: int


class Difference(NamedTuple):
    block: str
    label: str
    before: str | None
    after: str | None


def ratings(title: str, values: Mapping[str, int]) -> Block:
    return Block(title, [Row(name, signed(value)) for name, value in values.items()])


def differences(before: Iterable[Block], after: Iterable[Block]) -> list[Difference]:
    """Only what changes. None stands for a row that is missing on that side."""
    old, new = _facts(before), _facts(after)
    changed = [key for key in {**new, **old} if old.get(key) != new.get(key)]
    blocks = list(dict.fromkeys(block for block, _ in changed))
    changed.sort(key=lambda key: blocks.index(key[0]))
    return [Difference(*key, old.get(key), new.get(key)) for key in changed]


def _facts(blocks: Iterable[Block]) -> dict[tuple[str, str], str]:
    facts: dict[tuple[str, str], str] = {}
    for block in blocks:
        for row in block.rows:
            key = (block.title, row.label)
            facts[key] = f"{facts[key]}, {row.value}" if key in facts else row.value
            for note in row.notes:
                facts[block.title, f"{row.label}: {note}"] = ""
    return facts
