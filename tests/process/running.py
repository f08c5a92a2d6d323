"""Runs a bot as a real process whose Discord is the stand-in."""

import asyncio
import os
import re
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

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


def shards_of(discord: StandIn, variables: dict[str, str]) -> set[int]:
    listed = {int(shard) for shard in re.findall(r"\d+", variables.get("SHARD_IDS", ""))}
    return listed or set(range(int(variables.get("SHARD_COUNT", discord.shard_count))))


@asynccontextmanager
async def running(
    discord: StandIn,
    folder: Path,
    command: Sequence[str | Path] = (UNTOLD,),
    *,
    env: dict[str, str | None] | None = None,
) -> AsyncIterator[Running]:
    """Start a bot in a folder, wait until it is ready or has exited, and kill it afterwards.

    The command starts with the full path of Python or of a Python script. Ready means that all
    the process's shards have identified, and that the stand-in knows the commands.
    """
    arguments = [str(word) for word in command]
    check_redirection(arguments)
    variables = environment(discord, env or {})
    shards, earlier = shards_of(discord, variables), len(discord.sessions)

    def ready() -> bool:
        identified = {session.shard for session in discord.sessions[earlier:]}
        return bool(discord.commands) and shards <= identified

    with tempfile.NamedTemporaryFile(dir=folder, prefix="bot-", suffix=".log", delete=False) as log:
        started = time.perf_counter()
        process = await asyncio.create_subprocess_exec(
            *arguments,
            cwd=folder,
            env=variables,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
    bot = Running(process, Path(log.name))
    try:
        while bot.exit_code is None and not ready():
            if time.perf_counter() - started > PATIENCE:
                raise TimeoutError(f"The bot never became ready. Its log:\n{bot.log}")
            await asyncio.sleep(0.005)
        if bot.exit_code is None:
            bot.ready_seconds = time.perf_counter() - started
        yield bot
    finally:
        await bot.kill()
