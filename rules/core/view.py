"""How a ruleset describes a sheet, so that one card and one builder can draw any game."""

from collections import Counter
from collections.abc import Iterable, Mapping
from enum import Enum, auto
from typing import NamedTuple

from rules.core.text import plural, signed


class Row(NamedTuple):
    label: str
    value: str = ""
    notes: tuple[str, ...] = ()
    mystery: bool = False
    is_theme: bool = False
    # A sheet that draws HP and MP as bars need not list their maximums too.
    in_a_bar: bool = False


class BlockKind(Enum):
    GAME = auto()
    # Descriptions, which no rule reads.
    PROSE = auto()
    # What is left to spend.
    UNSPENT = auto()


class Block(NamedTuple):
    title: str
    rows: list[Row]
    columns: int = 1
    kind: BlockKind = BlockKind.GAME


class Budget(NamedTuple):
    label: str
    spent: int
    total: int

    @property
    def left(self) -> int:
        return self.total - self.spent


def left_to_spend(budgets: Iterable[Budget]) -> str:
    return ", ".join(plural(each.left, each.label.lower().removesuffix("s")) for each in budgets)


class Dial(NamedTuple):
    """A number that can be set by tapping."""

    name: str
    value: int
    low: int
    high: int
    # What a short name stands for.
    meaning: str = ""


class Difference(NamedTuple):
    block: str
    label: str
    before: str | None
    after: str | None
    kind: BlockKind = BlockKind.GAME


def ratings(title: str, values: Mapping[str, int]) -> Block:
    return Block(title, [Row(name, signed(value)) for name, value in values.items()])


def differences(before: Iterable[Block], after: Iterable[Block]) -> list[Difference]:
    """Only what changes. None stands for a row that is missing on that side."""
    before, after = list(before), list(after)
    kinds = {block.title: block.kind for block in (*before, *after)}
    old, new = _facts(before), _facts(after)
    changed = [key for key in {**new, **old} if old.get(key) != new.get(key)]
    order = {block.title: place for place, block in enumerate(after)}
    changed.sort(key=lambda key: order.get(key[0], len(order)))
    return [Difference(*key, old.get(key), new.get(key), kinds[key[0]]) for key in changed]


def _facts(blocks: Iterable[Block]) -> dict[tuple[str, str], str]:
    facts: dict[tuple[str, str], str] = {}
    for block in blocks:
        for row in block.rows:
            key = (block.title, row.label)
            facts[key] = _counted(block, row) if row.mystery else row.value
            for note in row.notes:
                facts[block.title, f"{row.label}: {note}"] = ""
    return facts


def _counted(block: Block, row: Row) -> str:
    """Rows with no name of their own are told apart by how many there are."""
    values = Counter(each.value for each in block.rows if each.label == row.label)
    return ", ".join(f"{count} at {value}" for value, count in values.items())
