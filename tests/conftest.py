"""A fresh database for each test: SQLite, or PostgreSQL where TEST_POSTGRES_URL names a server.

TEST_PGBOUNCER_MODE, as session or transaction, puts PgBouncer in front of that server.
"""

import asyncio
import os
import shutil
import socket
from uuid import uuid4

import pytest
import pytest_asyncio
from sqlalchemy import make_url, text

from bot.db import postgres
from bot.hosting import backups

POSTGRES = os.environ.get("TEST_POSTGRES_URL")
PGBOUNCER_MODE = os.environ.get("TEST_PGBOUNCER_MODE")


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
async def pgbouncer(empty_postgres, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = empty_postgres
    (users := tmp_path / "users.txt").write_text(f'"{url.username}" "{url.password or ""}"')
    (settings := tmp_path / "pgbouncer.ini").write_text(
        f"[databases]\n* = host={url.host} port={url.port or 5432}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        f"auth_type = trust\nauth_file = {users}\npool_mode = {PGBOUNCER_MODE}\n"
        # Each transaction finds its session wiped, so relying on one fails every time.
        "server_reset_query_always = 1\nlog_connections = 0\nlog_disconnections = 0\n"
    )
    program = shutil.which("pgbouncer") or "/usr/sbin/pgbouncer"
    # It refuses to run as root.
    user = ["--user", "nobody"] if os.geteuid() == 0 else []
    process = await asyncio.create_subprocess_exec(
        program, *user, settings, stderr=asyncio.subprocess.PIPE
    )
    await process.stderr.readuntil(b"process up")
    yield url.set(host="127.0.0.1", port=port)
    process.kill()
    await process.communicate()


@pytest.fixture
def reachable_postgres(request):
    return request.getfixturevalue("pgbouncer" if PGBOUNCER_MODE else "empty_postgres")


@pytest.fixture
async def postgres_url(reachable_postgres):
    await backups.prepare(reachable_postgres)
    return reachable_postgres


@pytest.fixture
def database_url(request):
    return request.getfixturevalue("postgres_url" if POSTGRES else "sqlite_url")
