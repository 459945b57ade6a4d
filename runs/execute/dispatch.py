"""Handing out a study's missing tasks in batches, and taking in their outcomes."""

import logging
import sys
import threading
import time
import uuid
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import cloudpickle

from common import InputError
from common.imports import homes
from runs.execute.process import UNREADY, Failure, WorkerProcess
from runs.execute.worker import Batch, Task
from runs.records import Record, is_accident
from runs.study.plan import Runner

_BATCH_SECONDS = 0.2
_HARNESS_SECONDS = 0.0005  # What a task costs beside its own work.
_FIRST_TASKS = 5
_TENANCY_SECONDS = 20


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
        self.stopped = False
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

    `stopped` has each cell that was given up, with the reason.
    """

    def __init__(self, work: Iterable[Work], keep: Callable[[Record], None]) -> None:
        self.batch_seconds = _BATCH_SECONDS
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
        for work in _in_turn(waiting):
            while tasks := work.take(self.batch_seconds):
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


def _in_turn(waiting: list[Work]) -> Iterator[Work]:
    """In the study's order, except that a tenant's quick cells go together.

    Each change of tenant costs every worker a new process.
    """
    while waiting:
        tenant, since = waiting[0].tenant, time.monotonic()
        for work in [each for each in waiting if each.tenant == tenant]:
            waiting.remove(work)
            yield work
            if time.monotonic() > since + _TENANCY_SECONDS:
                break


def run_locally(dispatcher: Dispatcher, jobs: int) -> None:
    """Do all the work in `jobs` worker processes."""

    def feed(worker: WorkerProcess) -> None:
        while not stopping.is_set() and (job := dispatcher.next_job()):
            dispatcher.finish(job, worker.run(job.batch))

    workers, stopping = [WorkerProcess() for _ in range(jobs)], threading.Event()
    with ThreadPoolExecutor(jobs) as threads:
        try:
            feeders = [threads.submit(feed, worker) for worker in workers]
            for feeder in wait(feeders, return_when=FIRST_EXCEPTION).done:
                feeder.result()
        finally:
            stopping.set()
            for worker in workers:
                worker.close()
