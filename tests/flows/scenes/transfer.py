from tests.flows.played import file_of, previewed, without_workers


async def play(table):
    heading = {"format": "untold-campaign", "version": 1}
    file = file_of([heading, {"type": "campaign", "name": "Hushhush"}, {"type": "end"}])
    with without_workers():
        await previewed(table.gm, file)
