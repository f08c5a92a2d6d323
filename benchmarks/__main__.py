"""python -m benchmarks [--against COMMIT] [PART...]. It prints Markdown tables."""

import asyncio
import os
import platform
import time

import click

from benchmarks import bench, capacity, distant, everyday, strain, tour, upkeep, versions

# Each gives a column of figures for every version or, if it gives one, for the working tree.
PARTS = {
    part.__name__: part
    for part in (
        everyday.few,
        everyday.many,
        strain.milestone,
        strain.party,
        strain.files,
        strain.disk,
        distant.distant,
        upkeep.upkeep,
        capacity.capacity,
        tour.tour,
        tour.limits,
    )
}


def _print_table(headings, columns):
    print(f"\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}")
    for name in {name: None for column in columns for name in column}:
        print(f"| {' | '.join([name, *(column.get(name, '') for column in columns)])} |")


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--against", metavar="COMMIT", help="Measure this too, in the same run.")
@click.option(
    "--characters", default=100_000, type=click.IntRange(100), help="In a large database."
)
@click.option("--postgres", metavar="URL", envvar="TEST_POSTGRES_URL", help="On this machine.")
def main(parts, against, characters, postgres):
    """Measure the named parts, or all of them."""
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    with bench.scratch() as folder:
        earlier = [versions.checked_out(against, folder)] if against else []
        plan = bench.Plan([*earlier, versions.WORKING_TREE], characters, postgres)
        for name in parts or PARTS:
            began = time.monotonic()
            columns = asyncio.run(PARTS[name](plan))
            names = [version.name for version in plan.versions[-len(columns) :]]
            _print_table([PARTS[name].__doc__, *names], columns)
            print(f"\n`{name}` took {time.monotonic() - began:.0f} s.", flush=True)


main()
