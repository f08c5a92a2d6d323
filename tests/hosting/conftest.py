import pytest

from bot.db import schema
from bot.hosting import backups
from tests.hosting.dump import DUMPS, load
from tests.process.conftest import discord, host

__all__ = ["discord", "host"]


@pytest.fixture(autouse=True)
def in_the_hosts_folder(tmp_path, monkeypatch):
    """PostgreSQL's backups are kept under the working directory."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def sample(tmp_path):
    """A SQLite database with something of everything in it, which also serves as a backup."""
    load(DUMPS / f"{schema.LATEST}.sql", tmp_path / "sample.db")
    return tmp_path / "sample.db"


@pytest.fixture
def sample_url(sample):
    return backups.sqlite_url(sample)


@pytest.fixture
async def lived_in(database_url, sample):
    """The database under test, holding the sample's rows."""
    (await backups.restore(database_url, sample)).replaced.unlink()
    return database_url
