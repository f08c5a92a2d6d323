"""PostgreSQL, directly or behind a pooler such as PgBouncer.

A pooler may give each transaction to another session, so nothing here relies on one: every setting
and lock is the transaction's own.
"""

import asyncio
import re
import ssl
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, Any, Self
from urllib.parse import urlencode
from weakref import WeakValueDictionary

from sqlalchemy import URL

from bot.db.pool import Pool
from bot.db.statements import Compiler, Parameters
from bot.db.transactions import (
    BUSY_SECONDS,
    LEAST_SECONDS,
    STUCK_SECONDS,
    TURN_SECONDS,
    Database,
    Held,
    Rows,
    Tx,
    Unavailable,
    Unusable,
    taking_turns,
)

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncEngine

# For readers, and again for writers.
MOST_CONNECTIONS = 15
MOST_PREPARED = 300
# After this the server frees the locks of a process that it can no longer hear.
ABANDONED_SECONDS = 60
# Connection, deadlock, resources, lock, shutdown and I/O.
UNAVAILABLE_STATES = ("08", "40", "53", "55", "57", "58")
READ_ONLY_STATE = "25006"
LOGIN_STATES = "28"
UNNAMED = ""

BEGIN_READING = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
BEGIN_WRITING = (
    "BEGIN ISOLATION LEVEL READ COMMITTED;"
    f" SET LOCAL lock_timeout = '{BUSY_SECONDS}s';"
    f" SET LOCAL idle_in_transaction_session_timeout = '{ABANDONED_SECONDS}s'"
)


def lock(number: int) -> str:
    """SQL that waits for a lock, which is held until the transaction ends."""
    return f"SELECT pg_advisory_xact_lock({number:d})"


def engine(url: URL, **options: Any) -> AsyncEngine:  # noqa: ANN401
    """For work outside play, such as migrations and backups. The options are SQLAlchemy's."""
    from sqlalchemy.ext.asyncio import create_async_engine

    arguments = {
        "async_creator_fn": lambda **_: _log_in(url),
        "prepared_statement_name_func": lambda: UNNAMED,
    }
    return create_async_engine(url, hide_parameters=True, connect_args=arguments, **options)


def _state(error: Exception) -> str:
    return getattr(error, "sqlstate", None) or ""


async def _log_in(url: URL) -> Any:  # noqa: ANN401
    # An extra, which most hosts lack.
    import asyncpg  # type: ignore[import-untyped]

    _, arguments = url.get_dialect()().create_connect_args(url)
    arguments = dict(arguments)
    if (authority := arguments.pop("sslrootcert", None)) == "system":
        arguments["ssl"] = True
    elif authority:
        # asyncpg takes this option in no other way.
        arguments["dsn"] = f"postgresql://?{urlencode({'sslrootcert': authority})}"
    try:
        # Its own cache would name statements, and a name belongs to a session.
        return await asyncpg.connect(**arguments, statement_cache_size=0)
    except (ssl.SSLCertVerificationError, asyncpg.ClientConfigurationError) as error:
        raise Unusable(
            f"Could not make sure that the server is the one in DATABASE_URL: {error}\n"
            "Add sslrootcert=FILE with your provider's certificate, or sslrootcert=system."
        ) from error
    except asyncpg.PostgresError as error:
        # PgBouncer gives all its refusals one code.
        if _state(error).startswith(LOGIN_STATES) or "authentication failed" in str(error):
            raise Unusable(
                f"PostgreSQL refused the login: {error}\n"
                "Check the user and password in DATABASE_URL. In a password, write @ as %40."
            ) from error
        raise


def _can_carry(sql: str, riders: Sequence[Held]) -> bool:
    """The parts of one statement cannot see each other's changes, so no two may share a table."""
    # Not a DELETE, which cascades to tables that it does not name.
    is_plain = sql.startswith(("SELECT", "INSERT", "UPDATE"))
    return all(is_plain and update.table not in sql for update in riders)


def _as_one(riders: Sequence[Held], sql: str, parameters: Parameters) -> tuple[str, Parameters]:
    """asyncpg sends one statement a trip, but a statement can carry updates in its WITH."""
    parts = []
    for n, update in enumerate(riders):
        parts.append(f"held_{n} AS ({_renumbered(update.sql, after=len(parameters))})")
        parameters = [*parameters, *update.parameters]
    return f"WITH {', '.join(parts)} {sql}" if parts else sql, parameters


def _renumbered(sql: str, after: int) -> str:
    return re.sub(r"\$(\d+)", lambda placeholder: f"${int(placeholder[1]) + after}", sql)


class PostgresConnection:
    def __init__(self, driver: Any, compiler: Compiler, *, reads_only: bool) -> None:  # noqa: ANN401
        self.driver = driver
        self.compiler = compiler
        self.has_served = False
        self._reads_only = reads_only
        self._is_pooled = True
        self._prepared: dict[str, Any] = {}

    @classmethod
    async def open(cls, url: URL, compiler: Compiler, *, reads_only: bool) -> Self:
        try:
            driver = await _log_in(url)
        except Exception as error:
            raise Unavailable(error) from error
        connection = cls(driver, compiler, reads_only=reads_only)
        try:
            [(session,)] = await connection.fetch("SELECT pg_backend_pid()", ())
        except BaseException:
            driver.terminate()
            raise
        # A pooler makes up the id that it gives at login.
        connection._is_pooled = session != driver.get_server_pid()
        return connection

    @contextmanager
    def _watched(self, deadline: float | None = None) -> Iterator[None]:
        """Hangs up at the deadline, since asking a silent server to cancel would wait too."""
        loop = asyncio.get_running_loop()
        alarm = loop.call_at(deadline or loop.time() + STUCK_SECONDS, self.driver.terminate)
        try:
            yield
        except Exception as error:
            # For a writer, read-only means a standby. For a reader, it means a bug.
            is_standby = _state(error) == READ_ONLY_STATE and not self._reads_only
            is_lost = self.driver.is_closed() or isinstance(error, OSError)
            if is_lost or is_standby or _state(error).startswith(UNAVAILABLE_STATES):
                if is_standby:
                    # After a failover, a new connection may find the new primary.
                    self.driver.terminate()
                raise Unavailable(error) from error
            raise
        finally:
            alarm.cancel()

    @asynccontextmanager
    async def _statement(self, sql: str) -> AsyncIterator[Any]:
        with self._watched():
            # An unnamed statement is sent again with its values, in the same trip.
            name = UNNAMED if self._is_pooled else None
            statement = self._prepared.pop(sql, None) or await self.driver.prepare(sql, name=name)
            yield statement
        # Put back only if it worked, and as the newest.
        self._prepared[sql] = statement
        if len(self._prepared) > MOST_PREPARED:
            del self._prepared[next(iter(self._prepared))]

    async def fetch(self, sql: str, parameters: Parameters, first: Sequence[Held] = ()) -> Rows:
        riders: list[Held] = []
        for update in first:
            if not _can_carry(update.sql, riders):
                await self._send(riders)
                riders = []
            riders.append(update)
        if not _can_carry(sql, riders):
            await self._send(riders)
            riders = []
        return await self._fetch(*_as_one(riders, sql, parameters))

    async def apply(self, updates: Sequence[Held]) -> None:
        *first, last = updates
        await self.fetch(last.sql, last.parameters, first)

    async def _send(self, updates: Sequence[Held]) -> None:
        *riders, last = updates
        await self._fetch(*_as_one(riders, last.sql, last.parameters))

    async def _fetch(self, sql: str, parameters: Parameters) -> Rows:
        async with self._statement(sql) as statement:
            return [tuple(row) for row in await statement.fetch(*parameters)]

    async def run_many(self, sql: str, rows: Sequence[Parameters]) -> None:
        async with self._statement(sql) as statement:
            await statement.executemany(rows)

    async def run(self, script: str, deadline: float | None = None) -> None:
        with self._watched(deadline):
            await self.driver.execute(script)

    async def commit(self) -> None:
        if self.driver.is_closed():
            raise Unavailable("PostgreSQL hung up.")
        # If this fails, nobody knows whether it was saved, so it is not called Unavailable.
        if await self.driver.execute("COMMIT") != "COMMIT":
            raise RuntimeError("A failed statement was ignored, so nothing was saved.")

    async def close(self) -> None:
        with suppress(Unavailable), self._watched():
            await self.driver.close()


async def _begin(pool: Pool[PostgresConnection], script: str, seconds: float) -> PostgresConnection:
    clock = asyncio.get_running_loop().time
    deadline = clock() + seconds
    while clock() < deadline:
        try:
            connection = await pool.take(deadline)
        except TimeoutError:
            break
        was_idle = connection.has_served
        connection.has_served = True
        try:
            await connection.run(script, max(deadline, clock() + BUSY_SECONDS + LEAST_SECONDS))
        except BaseException as error:
            pool.give_back_after(connection, connection.run("ROLLBACK"))
            # It may have been dropped while idle. Finding out here saves a ping before every use.
            if not (isinstance(error, Unavailable) and was_idle and connection.driver.is_closed()):
                raise
        else:
            return connection
    raise Unavailable("PostgreSQL does not answer.")


class Postgres(Database):
    def __init__(self, url: URL) -> None:
        compiler = Compiler(url.get_dialect()(paramstyle="numeric_dollar"))  # type: ignore[call-arg]
        open_one = partial(PostgresConnection.open, url, compiler)
        self._readers = Pool(partial(open_one, reads_only=True), MOST_CONNECTIONS)
        self._writers = Pool(partial(open_one, reads_only=False), MOST_CONNECTIONS)
        # A server's writers queue here, or one busy server would take every connection.
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Tx]:
        reader = await _begin(self._readers, BEGIN_READING, TURN_SECONDS)
        try:
            async with Tx(reader) as tx:
                yield tx
        finally:
            self._readers.give_back_after(reader, reader.run("ROLLBACK"))

    @asynccontextmanager
    async def write(self, *guild_ids: int) -> AsyncIterator[Tx]:
        # In one order, so that two writers never wait for each other.
        guilds = sorted(set(guild_ids))
        turns = [self._turns.setdefault(guild_id, asyncio.Lock()) for guild_id in guilds]
        script = "; ".join([BEGIN_WRITING, *map(lock, guilds)])
        async with taking_turns(*turns) as seconds:
            writer = await _begin(self._writers, script, seconds)
            try:
                async with Tx(writer) as tx:
                    yield tx
                await writer.commit()
            except BaseException:
                self._writers.give_back_after(writer, writer.run("ROLLBACK"))
                raise
            self._writers.give_back(writer)

    async def checkpoint(self) -> None:
        """The server looks after its own log."""

    async def aclose(self) -> None:
        await asyncio.gather(self._readers.close(), self._writers.close())
