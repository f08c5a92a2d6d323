import pytest

from tests.process.actors import Discord
from tests.process.running import Host


@pytest.fixture
async def discord():
    async with Discord() as discord:
        yield discord


@pytest.fixture
def host(discord, tmp_path):
    """With the default settings: SQLite, in data/ under the test's folder."""
    return Host(discord, tmp_path)
