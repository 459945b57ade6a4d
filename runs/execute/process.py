"""A worker process, seen from outside. If it hangs or dies, only its current task is lost.

The standard pools cannot stop one hung task, and they give up on all work when one worker dies.
They also import the user's script again, which would need a `__main__` guard.
"""

import json
import logging
import math
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from common import InputError
from runs.execute.worker import Batch
from runs.records import Record
from runs.study.plan import Failure

_SECONDS_TO_WARM_UP = 600
_GRACE_SECONDS = 3
_TICK_SECONDS = 0.1
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS"), "1")


class WorkerProcess:
    """Started on first use, and again after each death."""

    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        self._seconds_left = math.inf
        self._stopped_as_hung = self._terminated_before = False
        self._closed = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def run(self, batch: Batch) -> Iterator[Record | Failure]:
        """The outcome of each task, in order, as soon as it is known."""
        done = 0
        while done < len(batch.tasks) and not self._closed.is_set():
            for outcome in self._run_until_death(batch._replace(tasks=batch.tasks[done:])):
                done += 1
                self._terminated_before = False
                yield outcome

    def close(self) -> None:
        """Stop at once. The task in hand has no outcome, and so is done again on resuming."""
        self._closed.set()
        self._end_child()

    def _run_until_death(self, batch: Batch) -> Iterator[Record | Failure]:
        child = self._child
        if child is None or self._stopped_as_hung or child.poll() is not None:
            self._end_child()
            child = self._child = _start()
            self._stopped_as_hung = False
            if self._closed.is_set():  # It was closed while this one started.
                self._end_child()
        left, loaded, started = len(batch.tasks), False, time.monotonic()
        assert child.stdin and child.stdout
        self._allow(_SECONDS_TO_WARM_UP)
        with suppress(BrokenPipeError):
            pickle.dump(batch, child.stdin)
            child.stdin.flush()
        while left and (line := child.stdout.readline()).endswith(b"\n"):
            self._allow(math.inf)
            kind, value = json.loads(line)
            match kind:
                case "fatal":
                    self._end_child()
                    raise InputError(f"a worker process cannot load the solver: {value}")
                case "log":
                    _log_once(value)
                case "loaded":
                    loaded = True
                case "record" | "failure":
                    left -= 1
                    yield value if kind == "record" else Failure(*value)
            started, playing = time.monotonic(), kind not in ("log", "loaded")
            self._allow(_GRACE_SECONDS + 1.1 * batch.time_limit if playing else _SECONDS_TO_WARM_UP)
        hung = self._seconds_left <= 0
        self._allow(math.inf)
        if left and (failure := self._blame(hung, loaded, time.monotonic() - started)):
            yield failure

    def _blame(self, hung: bool, loaded: bool, seconds: float) -> Failure | None:
        """What the child's death means for the task in hand. With None it is tried again."""
        code = self._end_child()
        # A shutdown stops every process in turn; the pause keeps it from being blamed on a task.
        if self._closed.wait(0.2):
            return None
        if self._stopped_as_hung and not hung:  # The slow task ended just as it was stopped.
            return None
        if code == -signal.SIGTERM and not self._terminated_before:  # As Slurm ends a job.
            self._terminated_before = True
            return None
        if not loaded:
            raise InputError(f"a worker process ended, with code {code}, before it could start")
        if hung:
            return Failure("timeout", "it ignored the time limit and was stopped", seconds)
        return Failure("error", f"its process died with exit code {code}", seconds)

    def _end_child(self) -> int | None:
        with self._lock:
            child, self._child = self._child, None
        if child is None:
            return None
        _kill(child)
        return child.wait()

    def _allow(self, seconds: float) -> None:
        with self._lock:
            self._seconds_left = seconds

    def _watch(self) -> None:
        # Ticks are counted, and not the clock, so that a pause by Ctrl-Z is not taken for a hang.
        while not self._closed.wait(_TICK_SECONDS):
            with self._lock:
                self._seconds_left -= _TICK_SECONDS
                if self._child and self._seconds_left <= 0:
                    self._stopped_as_hung = True
                    _kill(self._child)


def _kill(child: subprocess.Popen[bytes]) -> None:
    """With any processes that a solver forked, since they would hold the pipe open."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)
    child.kill()


def _start() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-c", "from runs.execute.worker import serve; serve()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | _ONE_THREAD | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
        start_new_session=True,
    )


@cache
def _log_once(message: str) -> None:
    logging.getLogger("codebreaker").info(message)
