"""Handing out a study's missing tasks in batches, and taking in their outcomes."""

import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import dataclass
from itertools import islice

import cloudpickle

from common import InputError
from runs.execute.process import WorkerProcess
from runs.execute.worker import Batch
from runs.records import Record
from runs.study.plan import Failure, Runner, Series

_BATCH_SECONDS = 0.2
_HARNESS_SECONDS = 0.0005


@dataclass
class Pace:
    """How long the tasks of one series have taken so far."""

    tasks: int = 0
    seconds: float = 0.0

    @property
    def batch_size(self) -> int:
        """Enough quick tasks to hide the round trip; slow ones go singly, to share them evenly."""
        if not self.tasks:
            return 1
        return max(1, min(self.tasks, int(_BATCH_SECONDS * self.tasks / self.seconds)))


@dataclass(frozen=True)
class Job:
    batch: Batch
    runner: Runner
    pace: Pace


class Dispatcher:
    """Gives each record to `keep`, one at a time, whichever thread brings it."""

    def __init__(self, series: Iterable[Series], keep: Callable[[Record], None]) -> None:
        self._jobs, self._keep, self._lock = _jobs(series), keep, threading.Lock()

    def next_job(self) -> Job | None:
        with self._lock:
            return next(self._jobs, None)

    def finish(self, job: Job, outcomes: Iterable[Record | Failure]) -> None:
        for task, outcome in zip(job.batch.tasks, outcomes, strict=False):
            record = job.runner.failed(task, outcome) if isinstance(outcome, Failure) else outcome
            with self._lock:
                self._keep(record)
                job.pace.tasks += 1
                job.pace.seconds += record["seconds"] + _HARNESS_SECONDS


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


def _jobs(all_series: Iterable[Series]) -> Iterator[Job]:
    path = list(map(str, sys.path))
    for series in all_series:
        runner, tasks, pace = pickled(series.runner), iter(series.tasks), Pace()
        while some := list(islice(tasks, pace.batch_size)):
            yield Job(Batch(runner, path, series.runner.time_limit, some), series.runner, pace)
