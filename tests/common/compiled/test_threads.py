import subprocess
import sys
import threading
from functools import partial

import pytest

from common import Deadline, OutOfTime
from common.compiled.threads import Stop, result_by, running


def test_each_task_has_its_own_result_or_error():
    tasks = [partial(divmod, 12, n) for n in (5, 0, 7)]
    with running(tasks, Stop(), jobs=2) as (first, broken, last):
        assert [result_by(Deadline(), future) for future in (first, last)] == [(2, 2), (1, 5)]
        with pytest.raises(ZeroDivisionError):
            result_by(Deadline(), broken)


def test_the_deadline_stops_a_task_that_misses_the_first_requests_and_drops_the_rest():
    requests, begun = threading.Semaphore(0), threading.Event()

    def deaf():
        begun.set()
        return [requests.acquire() for _ in range(3)]

    with pytest.raises(OutOfTime), running([deaf, list], requests.release) as (first, second):
        begun.wait()
        result_by(Deadline(0.01), first)
    assert first.done() and second.cancelled()


def test_a_block_that_is_still_open_at_exit_is_stopped_and_waited_for():
    program = """
import threading, time
from common.compiled.threads import running
begun, stopped = threading.Event(), threading.Event()
def task():
    begun.set(), stopped.wait(), time.sleep(0.1), print("ended")
block = running([task], stopped.set)
block.__enter__(), begun.wait()
"""
    assert subprocess.check_output([sys.executable, "-c", program], timeout=60) == b"ended\n"


def test_importing_the_runner_does_not_load_numba():
    program = "import sys, common.compiled.threads; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
