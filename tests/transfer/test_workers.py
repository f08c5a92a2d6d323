import json
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from bot.core import workers
from bot.features.transfer import character_file
from bot.features.transfer.images import shrink
from rules.core.refusal import Refusal

GOLDEN = Path(__file__).parents[1] / "flows/golden/sma-version-2.json"


def test_a_job_runs_in_another_process():
    assert workers.run(os.getppid) == os.getpid()


def test_what_a_job_prints_does_not_spoil_its_answer():
    assert workers.run(print, "noise") is None


def test_a_bug_in_a_job_is_a_bug_with_its_traceback():
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        workers.run(divmod, 1, 0)


def test_an_endless_job_is_ended():
    with pytest.raises(workers.LimitExceeded):
        workers.run(time.sleep, 1000, seconds=0.1)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_a_greedy_job_is_ended():
    with pytest.raises(workers.LimitExceeded):
        workers.run(bytearray, 312 * 2**20)


def test_a_job_that_needs_more_than_its_share_gets_all_the_memory():
    assert workers.run(eval, f"len(bytearray({200 * 2**20}))") == 200 * 2**20


def test_a_short_job_does_not_wait_for_a_long_one(tmp_path):
    # Opening one end of a pipe waits for the other, so neither job can end before both have begun.
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor() as threads:
        long = threads.submit(workers.run, Path.read_text, pipe, is_long=True)
        workers.run(Path.write_text, pipe, "meanwhile")
        assert long.result() == "meanwhile"


def test_what_is_plainly_no_picture_is_refused_without_waiting_for_a_long_job(monkeypatch):
    monkeypatch.setattr(workers, "QUEUE_SECONDS", 0)
    with workers._long_lane, pytest.raises(Refusal, match="no image"):
        shrink(b"Dear diary")


def test_a_busy_worker_is_not_blamed_on_a_files_portrait(monkeypatch):
    monkeypatch.setattr(workers, "QUEUE_SECONDS", 0)
    file = json.loads(GOLDEN.read_bytes()) | {"portrait": "AAAA"}
    with workers._short_lane, pytest.raises(Refusal, match="busy"):
        character_file.read(json.dumps(file).encode())
