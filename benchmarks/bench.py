"""What every measurement needs: a bot to measure, a clock, and the refusal to time a failure."""

import asyncio
import time
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.process.actors import Discord, Upload
from tests.process.running import Host, until

GM = 1
MEBIBYTE = 2**20
# Lets a bot finish with one answer, and any ping that follows it, before the next is timed.
PAUSE = 0.003


class Failed(Exception):
    """What was to be measured did not happen, so there is no figure."""


@dataclass
class Plan:
    """What the command line asked for. The working tree is the last of the versions."""

    versions: list
    characters: int
    postgres: str | None


def server(number):
    return number << 22


@contextmanager
def scratch():
    # Beside the checkout, because /tmp may be memory, where a sync costs nothing.
    with TemporaryDirectory(prefix=".benchmark-", dir=".") as folder:
        yield Path(folder).resolve()


@asynccontextmanager
async def hosting(version, servers=(), **options):
    """A host of this version, with a folder and a stand-in for Discord of its own."""
    with scratch() as folder:
        async with Discord(servers, **options) as discord:
            yield Host(discord, folder, command=version.command)


@asynccontextmanager
async def together(contexts):
    async with AsyncExitStack() as stack:
        yield [await stack.enter_async_context(each) for each in contexts]


@asynccontextmanager
async def at_rest(host, **env):
    """The bot once it has done its chores, which would compete for the disk."""
    async with host.bot(**env) as bot:
        if env.get("SHARD_IDS", "0") == "0":
            await until(lambda: list(host.folder.glob("data/backups/daily-*")))
        await idle(bot)
        yield bot
        if bot.exit_code is not None or "Traceback" in bot.log:
            raise Failed(f"The bot failed:\n{bot.log}")
        await bot.terminate()


async def idle(bot):
    async with asyncio.timeout(120):
        used = None
        while used != (used := cpu_seconds(bot)):  # noqa: ASYNC110 - another process is busy
            await asyncio.sleep(0.3)


def is_refusal(answer):
    return answer.text.startswith("⚠️")


def checked(answer, expected=""):
    if is_refusal(answer) or expected not in answer:
        raise Failed(f"This is not the answer that was to be timed: {answer}")
    return answer


async def timed(answering, expected=""):
    answer = checked(await answering, expected)
    await asyncio.sleep(PAUSE)
    return answer


def uploaded(answer):
    """The one file of an answer, to attach to a command."""
    if len(answer.files) != 1:
        raise Failed(f"One file was to come with {answer}")
    return Upload(*next(iter(answer.files.items())))


async def while_playing(player, work):
    """What some work gave, and the answers to an `/hp` sent every 20 ms meanwhile."""
    blows = []
    async with asyncio.timeout(120), asyncio.TaskGroup() as group:
        working = group.create_task(work)
        while not working.done():
            blows.append(group.create_task(player.slash("hp", change=f"={len(blows) % 9 + 1}")))
            await asyncio.wait([working], timeout=0.02)
    return working.result(), [blow.result() for blow in blows]


def how_it_went(answers):
    """For answers that may be refused as busy, and for no other reason."""
    served = [checked(answer) for answer in answers if not answer.is_unavailable]
    slowest = max(answer.seconds for answer in answers) * 1000
    return f"{len(answers) - len(served)} of {len(answers):,} refused, slowest {slowest:,.0f} ms"


def cpu_seconds(bot):
    """With those of any workers that have ended."""
    return sum(psutil.Process(bot.pid).cpu_times()[:4])


def mebibytes(bot):
    return psutil.Process(bot.pid).memory_info().rss / MEBIBYTE


async def seconds_of(work):
    began = time.perf_counter()
    await work
    return time.perf_counter() - began
