"""Handing out a study's missing tasks in batches, and taking in their outcomes."""

import logging
import math
import sys
import threading
import time
import uuid
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import cloudpickle

from common import Deadline, InputError, OutOfTime
from common.imports import homes
from runs.execute.process import UNREADY, Failure, WorkerProcess
from runs.execute.worker import Batch, Task
from runs.records import Record, grouped, is_accident
from runs.study.plan import Runner

_BATCH_SECONDS = 0.2
_HARNESS_SECONDS = 0.0005  # What a task costs beside its own work.
_FIRST_TASKS = 5
_FIRST_TURN_SECONDS, _TURN_SECONDS = 2, 20
_STARTS = 10  # A later turn lasts so many times its start, in which a solver may redo a long proof.
_NEARLY_DONE_SECONDS = 5  # A solver with less to go keeps its turn, and saves a process.


@dataclass(eq=False)
class Work:
    """The tasks of one cell that are to be done.

    A worker process serves only work of one `tenant`, so that a leak in one solver harms no other.
    `lab` and `modules` are digests of the code that it must have. The work is `proven` once a task
    has ended without a fault.
    """

    cell: Record
    label: str
    tasks: Iterator[Task]
    runner: Runner
    time_limit: float
    tenant: str
    lab: str
    modules: dict[str, str]
    proven: bool = True

    def __post_init__(self) -> None:
        try:  # Unlike pickle, it carries classes and lambdas from a script or a notebook.
            self.pickled: bytes = cloudpickle.dumps(self.runner)
        except Exception as error:
            raise InputError(f"a solver cannot be sent to a worker process: {error}") from None
        self.stopped, self.last_outcome = False, -math.inf
        self._first: list[int] = []
        self._failed: set[int] = set()
        self._measured, self._seconds = 0, 0.0

    def take(self, seconds: float) -> list[Task]:
        """Enough quick tasks to hide the round trip; slow ones go singly, to share them evenly."""
        size = self._measured and min(self._measured, int(seconds * self._measured / self._seconds))
        some = [] if self.stopped else list(islice(self.tasks, max(1, size)))
        self._first += [task.number for task in some[: _FIRST_TASKS - len(self._first)]]
        return some

    def note(self, task: Task, record: Record) -> None:
        self.last_outcome = time.monotonic()
        if is_accident(record):
            self._failed.add(task.number)
        else:
            self.proven = True
            self._measured += 1
            self._seconds += record["seconds"] + _HARNESS_SECONDS

    @property
    def hopeless(self) -> bool:
        """Whether the first tasks to start all failed. The first to end are a biased sample."""
        all_failed = len(self._failed & {*self._first}) == _FIRST_TASKS
        return all_failed and not self.proven and self.cell["tasks"] > len(self._failed)


class Job(NamedTuple):
    batch: Batch
    work: Work


class Dispatcher:
    """Gives each record to `keep`, one at a time, whichever thread brings it.

    `stopped` has each cell that was given up, with the reason. With `side_by_side`, the lab's own
    solvers begin with one task each, so that the workers compile different kernels at once.
    `meanwhile` is called beside several local workers.
    """

    def __init__(self, work: Iterable[Work], keep: Callable[[Record], None]) -> None:
        self.batch_seconds, self.deadline = _BATCH_SECONDS, Deadline()
        self.side_by_side = False
        self.meanwhile: Callable[[], None] = lambda: None
        self.stopped: list[tuple[Record, str]] = []
        self._jobs, self._keep, self._lock = self._batches(list(work)), keep, threading.Lock()

    def next_job(self) -> Job | None:
        with self._lock:
            return next(self._jobs, None)

    def finish(self, job: Job, outcomes: Iterable[Record | Failure]) -> None:
        work = job.work
        for task, outcome in zip(job.batch.tasks, outcomes, strict=False):
            with self._lock:
                if isinstance(outcome, Failure):
                    if outcome.status == UNREADY:
                        return self._stop(work, f"its warm-up failed: {outcome.reason}")
                    outcome = task.header | work.runner.unfinished(task.given) | outcome._asdict()
                self._keep(outcome)
                work.note(task, outcome)
                if work.hopeless:
                    reason = f"its first {_FIRST_TASKS} tries all failed: {outcome['reason']}"
                    self._stop(work, reason)

    def _stop(self, work: Work, reason: str) -> None:
        if not work.stopped:
            work.stopped = True
            self.stopped.append((work.cell, reason))
            shown = "".join(filter(str.isprintable, reason[:200]))
            log = logging.getLogger("codebreaker")
            log.warning(f"Gave up {work.label} on {work.cell['board']}: {shown}")

    def _batches(self, waiting: list[Work]) -> Iterator[Job]:
        path, run = list(map(str, sys.path)), uuid.uuid4()  # A cluster's processes outlast a run.
        for work, tasks in _in_turn(waiting, self.batch_seconds, self.side_by_side):
            batch = Batch(
                runner=work.pickled,
                tasks=tasks,
                time_limit=work.time_limit,
                allowance=work.runner.allowance(work.time_limit),
                tenant=f"{run} {work.tenant}",
                lab=work.lab,
                modules=work.modules,
                path=path,
                homes=dict(homes),
            )
            yield Job(batch, work)


class _Queue:
    """One solver's cells, in the study's order, and how many of their tasks were `dealt`."""

    def __init__(self, cells: list[Work]) -> None:
        self.waiting, self.tenant, self.dealt = deque(cells), cells[0].tenant, 0
        self._total = sum(work.cell["tasks"] for work in cells)

    def turn(self, batch_seconds: float) -> Iterator[tuple[Work, list[Task]]]:
        """Batches until the turn is over. It begins once the workers have loaded the solver."""
        asked, before, began = time.monotonic(), self.dealt, math.inf
        while self.waiting:
            work = self.waiting[0]
            if not (tasks := work.take(batch_seconds)):
                self.waiting.popleft()
                continue
            self.dealt += len(tasks)
            yield work, tasks
            if work.last_outcome >= asked:
                began = min(began, work.last_outcome)
            spent, later = time.monotonic() - began, max(_TURN_SECONDS, _STARTS * (began - asked))
            to_go = spent / (self.dealt - before) * (self._total - self.dealt)
            length = later if before > 1 else _FIRST_TURN_SECONDS
            if spent > length and to_go > _NEARLY_DONE_SECONDS:
                return


def _in_turn(
    waiting: list[Work], batch_seconds: float, side_by_side: bool
) -> Iterator[tuple[Work, list[Task]]]:
    """The solver that is furthest behind goes next, so that an interrupted study has some of each.

    A change of tenant costs every worker a new process. So solvers count as level within a factor
    of two, and the tenant then stays: its changes grow only with the logarithm of the tasks.
    """
    cells = grouped(waiting, lambda work: (work.label, work.tenant))
    queues, tenant = list(map(_Queue, cells.values())), None
    for queue, *_ in grouped(queues, lambda queue: queue.tenant).values():
        if side_by_side and not queue.waiting[0].modules:
            yield from islice(queue.turn(batch_seconds), 1)
            tenant = queue.tenant
    while queues := [queue for queue in queues if queue.waiting]:
        queue = min(queues, key=lambda each: (each.dealt.bit_length(), each.tenant != tenant))
        tenant = queue.tenant
        yield from queue.turn(batch_seconds)


def run_locally(dispatcher: Dispatcher, jobs: int) -> None:
    """Do all the work in `jobs` worker processes."""

    def feed(worker: WorkerProcess) -> None:
        while not stopping.is_set() and (job := dispatcher.next_job()):
            dispatcher.finish(job, worker.run(job.batch))

    dispatcher.side_by_side = jobs > 1
    workers, stopping = [WorkerProcess() for _ in range(jobs)], threading.Event()
    with ThreadPoolExecutor(jobs + 1) as threads:
        try:
            feeders = [threads.submit(feed, worker) for worker in workers]
            if jobs > 1:  # Not in this thread, where LLVM's callbacks could swallow a Ctrl-C.
                threads.submit(dispatcher.meanwhile)
            patience = min(dispatcher.deadline.remaining, threading.TIMEOUT_MAX)
            done, unfinished = wait(feeders, patience, FIRST_EXCEPTION)
            for feeder in done:
                feeder.result()
            if unfinished:
                raise OutOfTime
        finally:
            stopping.set()
            for worker in workers:
                worker.close()
