"""Heavy work in a short-lived process, so that the bot neither stalls nor keeps its memory."""

import asyncio
import pickle
import subprocess
import sys
from collections.abc import Callable
from threading import Lock
from typing import TypeVar, TypeVarTuple, cast

from rules.core.refusal import Refusal

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

# With Python's own code and the bot's 200 MiB, this stays below 512. Only Linux enforces it, so
# a job should also refuse what it can see will not fit.
MOST_MEMORY = 288 * 2**20
WORK_SECONDS = 60
QUEUE_SECONDS = 60

_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
_one_at_a_time = Lock()
# Held on the way to `run`, so that jobs which wait take neither a thread nor an upload's memory.
places_in_line = asyncio.Semaphore(3)


class LimitExceeded(Exception):
    """The job ran out of time or memory, or took its process down."""


def run(job: Callable[[*Arguments], T], *arguments: *Arguments, seconds: float = WORK_SECONDS) -> T:
    """Returns or raises as the job does. It blocks, so call it in a thread.

    The job is a module's function. What it takes and gives must be fit for pickle.
    """
    if not _one_at_a_time.acquire(timeout=QUEUE_SECONDS):
        raise Refusal("The bot is busy with other files. Try again in a minute.")
    try:
        worker = subprocess.run(
            [sys.executable, "-I", "-c", _START, *sys.path],
            input=pickle.dumps((job, arguments)),
            capture_output=True,
            timeout=seconds,
            # Out of reach of Ctrl+C, which lets the work in flight finish.
            start_new_session=True,
        )
    except subprocess.TimeoutExpired as error:
        raise LimitExceeded("It took too long.") from error
    finally:
        _one_at_a_time.release()
    if worker.returncode < 0:
        raise LimitExceeded(f"It was ended by signal {-worker.returncode}.")
    if worker.returncode:
        raise RuntimeError(f"The worker failed:\n{worker.stderr.decode(errors='replace')}")
    outcome = pickle.loads(worker.stdout)
    if isinstance(outcome, Refusal | LimitExceeded):
        raise outcome
    return cast(T, outcome)


def serve() -> None:
    """The worker's whole life. A bug ends it with a traceback, which `run` passes on."""
    if sys.platform == "linux":
        import resource

        _, ceiling = resource.getrlimit(resource.RLIMIT_DATA)
        most = MOST_MEMORY if ceiling == resource.RLIM_INFINITY else min(MOST_MEMORY, ceiling)
        resource.setrlimit(resource.RLIMIT_DATA, (most, ceiling))
    answer = sys.stdout.buffer
    sys.stdout = sys.stderr
    try:
        job, arguments = pickle.load(sys.stdin.buffer)
        outcome = job(*arguments)
    except Refusal as refusal:
        outcome = refusal
    except MemoryError:
        outcome = LimitExceeded("It needed too much memory.")
    pickle.dump(outcome, answer)
    answer.flush()
