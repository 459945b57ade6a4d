"""Handing out a study's missing tasks in batches, and taking in their outcomes."""

import logging
import sys
import threading
import time
import uuid
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from itertools import islice

import cloudpickle

from common import InputError
from common.imports import homes
from runs.execute.process import UNREADY, WorkerProcess
from runs.execute.worker import Batch, Code
from runs.records import Record
from runs.store.tallies import is_accident
from runs.study.plan import Failure, Runner, Series, Task

_BATCH_SECONDS = 0.2
_HARNESS_SECONDS = 0.0005
_FIRST_TASKS = 5
_TENANCY_SECONDS = 20


@dataclass(eq=False)
class Work:
    """The missing tasks of a series. `tenant` names its solver's code: a process serves only one.

    It is `proven` once a task has ended without a fault.
    """

    series: Series
    label: str
    tasks: Iterator[Task]
    runner: bytes
    code: Code
    tenant: str
    proven: bool
    stopped: bool = False
    first_numbers: list[int] = field(default_factory=list)
    failed_numbers: set[int] = field(default_factory=set)
    measured: int = 0
    seconds: float = 0.0

    def take(self, seconds: float) -> list[Task]:
        """Enough quick tasks to hide the round trip; slow ones go singly, to share them evenly."""
        size = self.measured and min(self.measured, int(seconds * self.measured / self.seconds))
        some = [] if self.stopped else list(islice(self.tasks, max(1, size)))
        self.first_numbers += [task[0] for task in some[: _FIRST_TASKS - len(self.first_numbers)]]
        return some

    def note(self, task: Task, record: Record) -> None:
        if is_accident(record):
            self.failed_numbers.add(task[0])
        else:
            self.proven = True
            self.measured += 1
            self.seconds += record["seconds"] + _HARNESS_SECONDS

    @property
    def hopeless(self) -> bool:
        """By the first tasks to be handed out, since the first to end are the ones that fail."""
        return not self.proven and len(self.failed_numbers & {*self.first_numbers}) == _FIRST_TASKS


@dataclass(frozen=True)
class Job:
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
        work, series = job.work, job.work.series
        for task, outcome in zip(job.batch.tasks, outcomes, strict=False):
            with self._lock:
                if isinstance(outcome, Failure) and outcome.status == UNREADY:
                    return self._stop(work, f"its warm-up failed: {outcome.reason}")
                record = (
                    series.runner.failed(task, outcome) if isinstance(outcome, Failure) else outcome
                )
                self._keep(record)
                work.note(task, record)
                if work.hopeless and series.cell["tasks"] > len(work.failed_numbers):
                    self._stop(
                        work, f"its first {_FIRST_TASKS} tries all failed: {record['reason']}"
                    )

    def _stop(self, work: Work, reason: str) -> None:
        if not work.stopped:
            work.stopped, cell = True, work.series.cell
            self.stopped.append((cell, reason))
            shown = "".join(filter(str.isprintable, reason[:200]))
            logging.getLogger("codebreaker").warning(
                f"Gave up {work.label} on {cell['board']}: {shown}"
            )

    def _batches(self, waiting: list[Work]) -> Iterator[Job]:
        path, run = list(map(str, sys.path)), uuid.uuid4()  # A cluster's processes outlast a run.
        for work in _in_turn(waiting):
            limit, tenant = work.series.runner.time_limit, f"{run} {work.tenant}"
            while some := work.take(self.batch_seconds):
                batch = Batch(work.runner, work.code, tenant, path, dict(homes), limit, some)
                yield Job(batch, work)


def _in_turn(waiting: list[Work]) -> Iterator[Work]:
    """In the study's order, except that a tenant's quick series go together.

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


def pickled(runner: Runner) -> bytes:
    """Unlike pickle, cloudpickle carries classes and lambdas from a script or a notebook."""
    try:
        return bytes(cloudpickle.dumps(runner))
    except Exception as error:
        raise InputError(f"a solver cannot be sent to a worker process: {error}") from None
