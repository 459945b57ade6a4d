"""A worker process, seen from outside. If it hangs or dies, only its current task is lost.

The standard pools cannot stop one hung task, and they give up on all work when one worker dies.
They also import the user's script again, which would need a `__main__` guard.
"""

import json
import math
import pickle
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from common import InputError
from common.compiled.notices import announce
from common.deadline import stall_seconds
from runs.execute.starting import Child, start_afresh, start_worker
from runs.execute.worker import Batch, grace
from runs.records import Record
from runs.study.plan import HUNG, STALLED

UNREADY = "unready"
"""The status of a `Failure` in warming up. No task was begun, so none is lost."""

_SECONDS_TO_WARM_UP = 600
_TICK_SECONDS = 0.1


class Failure(NamedTuple):
    """What is known of a task that raised, hung or took its process with it."""

    status: str
    reason: str
    seconds: float


class WorkerProcess:
    """Started on first use, and again after each death, each fault and each change of tenant."""

    def __init__(self) -> None:
        self._child: Child | None = None
        self._lock = threading.Lock()
        self._seconds_left = math.inf
        self._stopped_as_hung = self._terminated_before = False
        self._tenant = ""
        self._runners_served: set[bytes] = set()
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
                if isinstance(outcome, Failure) and outcome.status == UNREADY:
                    return

    def close(self) -> None:
        """Stop at once. The task in hand has no outcome, and so is done again on resuming."""
        self._closed.set()
        self._end_child()

    def _child_for(self, batch: Batch) -> Child:
        child = self._child
        ours = batch.tenant == self._tenant and not self._stopped_as_hung
        if child is None or not ours or child.has_ended():
            self._end_child()
            child = self._child = start_worker(batch.lab)
            self._tenant, self._runners_served, self._stopped_as_hung = batch.tenant, set(), False
            if self._closed.is_set():  # It was closed while this one started.
                self._end_child()
        self._runners_served.add(batch.runner)
        return child

    def _run_until_death(self, batch: Batch) -> Iterator[Record | Failure]:
        child = self._child_for(batch)
        left, reached = len(batch.tasks), set[str]()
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
                    start_afresh()
                    raise InputError(f"a worker process cannot load the solver: {value}")
                case "imported":
                    child.share(value)
                case "log":
                    announce(value)
                case "record":
                    left -= 1
                    yield value
                case "accident" | "raised":
                    self._end_child()
                    if not self._was_shared:
                        status = "error" if "warm" in reached else UNREADY
                        yield value if kind == "accident" else Failure(status, *value)
                    return
            reached.add(kind)
            playing = "warm" in reached
            self._allow(stall_seconds(batch.allowance) + 1 if playing else _SECONDS_TO_WARM_UP)
        hung = self._seconds_left <= 0
        self._allow(math.inf)
        if left and (failure := self._blame(hung, reached, batch.allowance)):
            yield failure

    @property
    def _was_shared(self) -> bool:
        """Whether an earlier cell may be at fault. The task is then tried in a new process."""
        return len(self._runners_served) > 1

    def _blame(self, hung: bool, reached: set[str], allowance: float) -> Failure | None:
        """What the child's death means for the task in hand. With None it is tried again."""
        code = self._end_child()
        # A shutdown stops every process in turn; the pause keeps it from being blamed on a task.
        if self._closed.wait(0.2):
            return None
        if sys.platform != "win32" and code == -signal.SIGPROF:
            return Failure("timeout", HUNG, grace(allowance))
        if self._stopped_as_hung and not hung:  # The slow task ended just as it was stopped.
            return None
        if code == -signal.SIGTERM and not self._terminated_before:  # As Slurm ends a job.
            self._terminated_before = True
            return None
        if self._was_shared and not hung:
            return None
        if "loaded" not in reached:
            raise InputError(f"a worker process ended, with code {code}, before it could start")
        died = f"its process died with exit code {code}"
        if "warm" not in reached:
            return Failure(UNREADY, f"it took over {_SECONDS_TO_WARM_UP} s" if hung else died, 0)
        return Failure("error", STALLED if hung else died, 0)

    def _end_child(self) -> int | None:
        with self._lock:
            child, self._child = self._child, None
        if child is None:
            return None
        child.kill()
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
                    self._child.kill()
