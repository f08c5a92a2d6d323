"""python -m benchmarks [everyday | tour]. It prints Markdown tables."""

import asyncio
import os
import platform
import sys
from statistics import median

from benchmarks import everyday, tour

SIZES = (100, 100_000)


def table(headings, columns):
    print(f"\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}")
    for name in {name: None for column in columns for name in column}:
        print(
            f"| {' | '.join([name, *(column.get(name, '') for column in columns)])} |", flush=True
        )


async def main(parts):
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    if "everyday" in parts:
        columns = [await everyday.measure(size, long_run=size == SIZES[-1]) for size in SIZES]
        table(["Ratio to the floor", *(f"{size:,} characters" for size in SIZES)], columns)
    if "tour" in parts:
        small, large = [await tour.measure(at_the_limits=each) for each in (False, True)]
        order = sorted(large, key=large.get, reverse=True)
        columns = [
            {f"The median of all {len(order)}": f"{median(times.values()) * 1000:.1f}"}
            | {f"`{name}`": f"{times[name] * 1000:.1f}" for name in order}
            for times in (small, large)
        ]
        table(["Milliseconds", "Small campaign", "At the limits"], columns)


asyncio.run(main(sys.argv[1:] or ["everyday", "tour"]))
