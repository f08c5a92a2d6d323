"""Showing that long work is getting on."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

import click

Advance = Callable[[int], None]
# Takes a label, and the number of steps to come.
Progress = Callable[[str, int], AbstractContextManager[Advance]]


@contextmanager
def at_a_terminal(label: str, steps: int) -> Iterator[Advance]:
    with click.progressbar(
        length=steps, label=f"{label:<24}", file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        yield bar.update


def unseen(label: str, steps: int) -> AbstractContextManager[Advance]:
    return nullcontext(lambda _: None)
