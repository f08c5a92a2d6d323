"""What an earlier version stored can leave in a campaign's file."""

from tests.flows.played import exported, imported, lines_of, without_workers
from tests.released.test_0_1_0 import table as table


async def test_an_evening_from_0_1_0_moves_to_another_server(table):
    other = table.another_server().gm
    with without_workers():
        [file] = await exported(table.gm)
        await imported(other, file)
        assert await exported(other) == [file]
    assert {"character", "history", "request"} <= {line.get("type") for line in lines_of(file)}
