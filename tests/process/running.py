"""Runs a bot as a real process whose Discord is the stand-in."""

import asyncio
import os
import re
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from sqlalchemy import URL

from tests.process.standin import TOKEN, StandIn

UNTOLD = Path(sys.executable).with_name("untold")
LOOPBACK = Path(__file__).resolve().with_name("loopback")
PATIENCE = 60.0  # seconds to start or to stop


@dataclass
class Running:
    process: asyncio.subprocess.Process
    log_path: Path
    ready_seconds: float | None = None  # stays None when the process exits first

    @property
    def pid(self) -> int:
        return self.process.pid

    @property
    def exit_code(self) -> int | None:
        return self.process.returncode

    @property
    def log(self) -> str:
        return self.log_path.read_text(encoding="utf-8", errors="replace")

    async def wait(self) -> int:
        async with asyncio.timeout(PATIENCE):
            return await self.process.wait()

    async def terminate(self) -> int:
        """Send SIGTERM and return the exit code."""
        with suppress(ProcessLookupError):
            self.process.terminate()
        return await self.wait()

    async def kill(self) -> int:
        """Send SIGKILL, as `kill -9` does, and wait until the process is gone."""
        with suppress(ProcessLookupError):
            self.process.kill()
        return await self.wait()


def environment(discord: StandIn, extra: dict[str, str | None]) -> dict[str, str]:
    """Built from nothing, so that no real token or proxy is inherited. None unsets a variable."""
    basics = {"PATH": os.defpath, "PYTHONUTF8": "1", "PYTHONUNBUFFERED": "1"}
    # Last, so that no caller can override it.
    redirection = {"PYTHONPATH": str(LOOPBACK), "STANDIN_PORT": str(discord.port)}
    variables = basics | {"DISCORD_TOKEN": TOKEN} | extra | redirection
    return {name: value for name, value in variables.items() if value is not None}


def check_redirection(command: list[str]) -> None:
    """Refuse a command that would not load sitecustomize, and so would call the real Discord."""
    with Path(command[0]).open("rb") as program:
        start = program.read(1024)
    # Two lines, because pip starts a script through /bin/sh when the path to Python is long.
    shebang = start.decode(errors="replace").splitlines()[:2] if start.startswith(b"#!") else []
    launcher = " ".join(shebang) or Path(command[0]).name
    skips_site = any(re.match(r"-[a-zA-Z]*[EIS]", word) for word in launcher.split() + command[1:])
    if "python" not in launcher or skips_site or not (LOOPBACK / "sitecustomize.py").is_file():
        raise ValueError(f"{command} would run without the redirection to loopback")


def using(url: URL) -> dict[str, str]:
    return {"DATABASE_URL": url.render_as_string(hide_password=False)}


async def until(condition: Callable[[], object]) -> None:
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110 - another process makes it true
            await asyncio.sleep(0.005)


def shards_of(discord: StandIn, variables: dict[str, str]) -> set[int]:
    listed = {int(shard) for shard in re.findall(r"\d+", variables.get("SHARD_IDS", ""))}
    return listed or set(range(int(variables.get("SHARD_COUNT", discord.shard_count))))


@asynccontextmanager
async def started(
    discord: StandIn,
    folder: Path,
    command: Sequence[str | Path] = (UNTOLD,),
    *,
    env: dict[str, str | None] | None = None,
    stdin: int = asyncio.subprocess.DEVNULL,
    stderr: int | None = None,
) -> AsyncIterator[Running]:
    """Start a command in a folder, and kill it afterwards.

    The command starts with the full path of Python or of a Python script.
    """
    arguments = [str(word) for word in command]
    check_redirection(arguments)
    with tempfile.NamedTemporaryFile(dir=folder, prefix="bot-", suffix=".log", delete=False) as log:
        process = await asyncio.create_subprocess_exec(
            *arguments,
            cwd=folder,
            env=environment(discord, env or {}),
            stdin=stdin,
            stdout=log,
            stderr=stderr or log,
            # Away from the terminal of whoever runs the tests, where it might ask for a token.
            start_new_session=True,
            # The loosest, so that private files are the program's own doing.
            umask=0,
        )
    bot = Running(process, Path(log.name))
    try:
        yield bot
    finally:
        await bot.kill()


@asynccontextmanager
async def running(
    discord: StandIn,
    folder: Path,
    command: Sequence[str | Path] = (UNTOLD,),
    *,
    env: dict[str, str | None] | None = None,
) -> AsyncIterator[Running]:
    """Start a bot, and wait until it is ready or has exited.

    Ready means that all its shards have identified, and that the stand-in knows the commands.
    """
    shards, earlier = shards_of(discord, environment(discord, env or {})), len(discord.sessions)

    def ready() -> bool:
        identified = {session.shard for session in discord.sessions[earlier:]}
        return bool(discord.commands) and shards <= identified

    began = time.perf_counter()
    async with started(discord, folder, command, env=env) as bot:
        try:
            await until(lambda: bot.exit_code is not None or ready())
        except TimeoutError:
            raise TimeoutError(f"The bot never became ready. Its log:\n{bot.log}") from None
        if bot.exit_code is None:
            bot.ready_seconds = time.perf_counter() - began
        yield bot


@dataclass
class Host:
    """Someone who runs `untold` in one folder, with the same settings each time."""

    discord: StandIn
    folder: Path
    env: dict[str, str | None] = field(default_factory=dict)
    command: Sequence[str | Path] = (UNTOLD,)

    def on(self, url: URL) -> Host:
        return replace(self, env=self.env | using(url))

    @asynccontextmanager
    async def bot(self, **env: str | None) -> AsyncIterator[Running]:
        async with running(self.discord, self.folder, self.command, env=self.env | env) as bot:
            assert bot.exit_code is None, bot.log
            yield bot

    async def run(self, *arguments: str | Path, status: int = 0, **env: str | None) -> str:
        """Run a command that should end with this status and no traceback. Gives its output."""
        command = [*self.command, *arguments]
        async with started(self.discord, self.folder, command, env=self.env | env) as process:
            assert await process.wait() == status, process.log
        assert "Traceback" not in process.log, process.log
        return process.log
