"""A cap for fuzzing, so that a runaway parser fails its test instead of taking the machine."""

import signal
import sys

import psutil
import pytest

# Far above what any honest run needs. They catch explosions, and measure nothing.
CPU_SECONDS, MORE_MEMORY = 120, 2**30


@pytest.fixture
def capped():
    if sys.platform != "linux":
        pytest.skip("The cap on memory needs Linux")
    process = psutil.Process()
    limits = process.rlimit(psutil.RLIMIT_AS)
    process.rlimit(psutil.RLIMIT_AS, (process.memory_info().vms + MORE_MEMORY, limits[1]))
    signal.signal(signal.SIGVTALRM, lambda *_: pytest.fail("The parser ran away"))
    signal.setitimer(signal.ITIMER_VIRTUAL, CPU_SECONDS)
    yield
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    process.rlimit(psutil.RLIMIT_AS, limits)
