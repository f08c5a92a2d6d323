import pytest

from bot.db.database import connect


@pytest.fixture
async def database(database_url):
    async with connect(database_url) as database:
        yield database
