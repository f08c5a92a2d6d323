"""A fresh database for each test: SQLite, or PostgreSQL where TEST_POSTGRES_URL names a server."""

import os
import shutil
from uuid import uuid4

import pytest
import pytest_asyncio
from sqlalchemy import make_url, text

from bot.db import postgres
from bot.hosting import backups

POSTGRES = os.environ.get("TEST_POSTGRES_URL")


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def migrated_file(tmp_path_factory):
    file = tmp_path_factory.mktemp("migrated") / "untold.db"
    await backups.prepare(backups.sqlite_url(file))
    return file


@pytest.fixture
async def empty_postgres():
    if not POSTGRES:
        pytest.skip("TEST_POSTGRES_URL names no PostgreSQL server")
    server, name = make_url(POSTGRES).set(drivername="postgresql+asyncpg"), f"untold_{uuid4().hex}"
    engine = postgres.engine(server, isolation_level="AUTOCOMMIT")
    async with engine.connect() as connection:
        await connection.execute(text(f"CREATE DATABASE {name}"))
        yield server.set(database=name)
        await connection.execute(text(f"DROP DATABASE {name} WITH (FORCE)"))
    await engine.dispose()


@pytest.fixture
def sqlite_url(migrated_file, tmp_path):
    return backups.sqlite_url(shutil.copy(migrated_file, tmp_path / "untold.db"))


@pytest.fixture
async def postgres_url(empty_postgres):
    await backups.prepare(empty_postgres)
    return empty_postgres


@pytest.fixture
def database_url(request):
    return request.getfixturevalue("postgres_url" if POSTGRES else "sqlite_url")
