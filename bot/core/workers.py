"""Heavy work in a short-lived process, so that the bot neither stalls nor keeps its memory.

Long jobs and short ones each have a lane, so that a large campaign holds up nobody's portrait.
The lanes share the memory. A job that fails with its share is run again with all of it, and only
that one waits for both lanes and holds both up.
"""

import asyncio
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Lock
from typing import cast

from rules.core.refusal import Refusal

# With Python's own code and the bot's 200 MiB, one of the first or two of the second stay below
# 512. Only Linux enforces them, so a job should also refuse what it can see will not fit.
MOST_MEMORY = 288 * 2**20
SHARE_OF_MEMORY = 124 * 2**20
WORK_SECONDS = 60
QUEUE_SECONDS = 60

_START = (
    f"import sys; sys.path[:] = sys.argv[2:]; from {__name__} import serve; serve(int(sys.argv[1]))"
)
_long_lane, _short_lane = Lock(), Lock()
# Held on the way to `run`, so that jobs which wait take neither a thread nor an upload's memory.
places_in_line = asyncio.Semaphore(3)


class LimitExceeded(Exception):
    """The job ran out of time or memory, or took its process down."""


class _OutOfMemory(LimitExceeded):
    """A library that is written in C may simply die of it."""


class Busy(Refusal):
    """Nothing is wrong with the job."""


class Undecodable(Refusal):
    """A decoder has failed, and would say the same of a lack of memory as of a damaged file."""


def run[*Arguments, T](
    job: Callable[[*Arguments], T],
    *arguments: *Arguments,
    seconds: float = WORK_SECONDS,
    is_long: bool = False,
) -> T:
    """Returns or raises as the job does. It blocks, so call it in a thread.

    The job is a module's function, which may be run twice. What it takes and gives must be fit
    for pickle.
    """
    order = pickle.dumps((job, arguments))
    lane = _long_lane if is_long else _short_lane
    with _taking(lane), suppress(_OutOfMemory, Undecodable, RuntimeError):
        return cast(T, _in_a_process(order, seconds, SHARE_OF_MEMORY))
    # In this order, short jobs go on while this one waits for a long one.
    with _taking(_long_lane), _taking(_short_lane):
        return cast(T, _in_a_process(order, seconds, MOST_MEMORY))


@contextmanager
def _taking(lane: Lock) -> Iterator[None]:
    if not lane.acquire(timeout=QUEUE_SECONDS):
        raise Busy("The bot is busy with other files. Try again in a minute.")
    try:
        yield
    finally:
        lane.release()


def _in_a_process(order: bytes, seconds: float, memory: int) -> object:
    try:
        worker = subprocess.run(
            [sys.executable, "-I", "-c", _START, str(memory), *sys.path],
            input=order,
            capture_output=True,
            timeout=seconds,
            # Out of reach of Ctrl+C, which lets the work in flight finish.
            start_new_session=True,
        )
    except subprocess.TimeoutExpired as error:
        raise LimitExceeded("It took too long.") from error
    if worker.returncode < 0:
        raise _OutOfMemory(f"It was ended by signal {-worker.returncode}.")
    if worker.returncode:
        raise RuntimeError(f"The worker failed:\n{worker.stderr.decode(errors='replace')}")
    outcome = pickle.loads(worker.stdout)
    if isinstance(outcome, Refusal | LimitExceeded):
        raise outcome
    return outcome


def serve(memory: int) -> None:
    """The worker's whole life. A bug ends it with a traceback, which `run` passes on."""
    if sys.platform == "linux":
        import resource

        _, ceiling = resource.getrlimit(resource.RLIMIT_DATA)
        most = memory if ceiling == resource.RLIM_INFINITY else min(memory, ceiling)
        resource.setrlimit(resource.RLIMIT_DATA, (most, ceiling))
    answer = sys.stdout.buffer
    sys.stdout = sys.stderr
    try:
        job, arguments = pickle.load(sys.stdin.buffer)
        outcome = job(*arguments)
    except Refusal as refusal:
        outcome = refusal
    except MemoryError:
        outcome = _OutOfMemory("It needed too much memory.")
    pickle.dump(outcome, answer)
    answer.flush()
