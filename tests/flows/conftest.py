import pytest

from tests.flows.table import TULKOTH, VEX, set_table


@pytest.fixture
async def table(database_url):
    async with set_table(database_url) as table:
        yield table


@pytest.fixture
def gm(table):
    return table.gm


@pytest.fixture
def ann(table):
    return table.ann


@pytest.fixture
def bob(table):
    return table.bob


@pytest.fixture
async def vex(ann):
    """Ann's sheet."""
    return await ann.slash("char create", **VEX)


@pytest.fixture
async def tulkoth(bob):
    """Bob's sheet."""
    return await bob.slash("char create", **TULKOTH)
