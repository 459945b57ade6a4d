"""Running a study's batches on a Dask cluster."""

import asyncio
import logging
import pickle
import threading
import time
import uuid
import warnings
from collections.abc import Callable
from concurrent.futures import CancelledError
from functools import cache
from itertools import count
from typing import Any

from common import InputError
from runs.execute.dispatch import Dispatcher, Job
from runs.execute.process import WorkerProcess
from runs.records import Record
from runs.store.environment import environment, other_versions

_SECONDS_BETWEEN_ROLL_CALLS = 1
# An adaptive cluster asks for a worker for every 5 s of queued work, so this lets it treble.
_BATCH_SECONDS = 1
_BATCHES_A_THREAD = 16
_FATAL_ROUNDS = 2

_log = logging.getLogger("codebreaker")
_thread = threading.local()


def run_on_cluster(
    dispatcher: Dispatcher, address: str, note_worker: Callable[[Record], None]
) -> None:
    """Do all the work on the workers of the scheduler at `address`. They may come and go.

    `note_worker` is given the environment of each one that plays.
    """
    for name in ("distributed.client", "distributed.batched"):
        logging.getLogger(name).addFilter(_is_worth_showing)
    dispatcher.batch_seconds = _BATCH_SECONDS
    with _connect(address) as client:
        from distributed.comm.core import CommClosedError

        try:
            _feed(client, dispatcher, note_worker)
        except Exception as error:
            lost = isinstance(error, CancelledError | CommClosedError)
            if client.status == "running" and not lost:
                raise
            raise ConnectionError(f"lost the scheduler at {address}; run again to resume") from None


def _feed(client: Any, dispatcher: Dispatcher, note_worker: Callable[[Record], None]) -> None:
    from distributed import KilledWorker, wait

    running: dict[Any, Job] = {}
    roster, order, killers, met = _Roster(client), count(), list[Job](), list[Record]()

    def submit(job: Job) -> None:
        # A worker that lacks the lab would die silently on unpickling a task. So the task is the
        # unpickling, and its error comes back. In order, so that workers seldom change tenants.
        call, key = pickle.dumps(_Call(job)), f"batch-{uuid.uuid4().hex}"
        running[client.submit(pickle.loads, call, key=key, priority=-next(order))] = job

    while True:
        dispatcher.deadline.check()
        roster.call()
        room = _BATCHES_A_THREAD * (roster.threads + 1)
        while len(running) < room and (job := dispatcher.next_job()):
            submit(job)
        if not running:
            return
        try:
            done = wait(list(running), _SECONDS_BETWEEN_ROLL_CALLS, "FIRST_COMPLETED").done
        except TimeoutError:
            continue
        for future in done:
            job = running.pop(future)
            try:
                surroundings, outcomes = future.result()
            except KilledWorker:  # No solver runs in a Dask worker, so none is to blame.
                killers.append(job)
                if sum(each is job for each in killers) == _FATAL_ROUNDS:
                    raise _unfit("workers die as soon as they are given work") from None
                submit(job)
                continue
            except (ImportError, AttributeError) as error:
                raise _unfit(f"a worker lacks this version of the lab ({error})") from None
            if isinstance(outcomes, str):
                raise _unfit(f"a worker cannot play: {outcomes}")
            killers.clear()
            if surroundings not in met:
                met.append(surroundings)
                roster.require_same_dask()
                if other := other_versions(environment(), surroundings):
                    _log.warning(f"A worker has {other}, and may play other games.")
                note_worker(surroundings)
            dispatcher.finish(job, pickle.loads(outcomes))
        for future in [future for future, job in running.items() if job.work.stopped]:
            del running[future]
            future.release()


class _Roster:
    """The cluster's workers, which have `threads` in all at the last roll `call`."""

    def __init__(self, client: Any) -> None:
        self.threads = 0
        self._client, self._next_call = client, 0.0
        self._workers: set[str] | None = None

    def call(self) -> None:
        """Check any newcomers, and say so when nobody is left."""
        if time.monotonic() < self._next_call:
            return
        self._next_call = time.monotonic() + _SECONDS_BETWEEN_ROLL_CALLS
        threads = self._client.nthreads()
        if not threads and self._workers is None:
            _log.info(f"Waiting for workers to join {self._client.scheduler.address}.")
        elif not threads and self._workers:
            _log.warning(
                "Lost the last worker, and waiting for others. "
                "Finished work is stored: you may stop, and run again to resume."
            )
        if self._workers is None or threads.keys() - self._workers:
            self.require_same_dask()
        self.threads, self._workers = sum(threads.values()), set(threads)

    def require_same_dask(self) -> None:
        versions = self._client.get_versions()
        workers = {f"the worker {name}": found for name, found in versions["workers"].items()}
        for who, found in {"the scheduler": versions["scheduler"], **workers}.items():
            if (theirs := _basics(found)) != (ours := _basics(versions["client"])):
                raise _unfit(f"{who} has {theirs}, and this machine {ours}")


def _basics(versions: Record) -> str:
    packages = versions["packages"]
    python = ".".join(packages["python"].split(".")[:2])
    return f"Python {python}, Dask {packages['dask']}/{packages['distributed']}"


def _unfit(fault: str) -> InputError:
    return InputError(
        f"{fault}. Give the cluster the same Python, Dask, lab and solvers as this machine, "
        "restart it, and run again to resume"
    )


class _Call:
    """Unpickling it runs the job's batch."""

    def __init__(self, job: Job) -> None:
        self._arguments = job.batch.lab, pickle.dumps(job.batch)

    def __reduce__(self) -> tuple[Any, ...]:
        return _run_batch, self._arguments


def _run_batch(lab: str, batch: bytes) -> tuple[Record, bytes | str]:
    """On a Dask worker: its surroundings, and the pickled outcomes or else why there are none.

    Tasks run in a child process, so hangs and crashes end as at home.
    """
    if _surroundings()["lab"] != lab:
        return _surroundings(), "it has another copy of the lab"
    if not hasattr(_thread, "process"):
        _thread.process = WorkerProcess()
    try:
        return _surroundings(), pickle.dumps(list(_thread.process.run(pickle.loads(batch))))
    except InputError as error:
        return _surroundings(), str(error)


@cache
def _surroundings() -> Record:
    """As they were when this worker first loaded the lab."""
    return environment(["distributed"])


def _is_worth_showing(entry: logging.LogRecord) -> bool:
    """Dask logs a traceback when it sends to a lost scheduler, or is closed while seeking one."""
    return not (entry.exc_info and isinstance(entry.exc_info[1], asyncio.CancelledError | OSError))


def _connect(address: str) -> Any:
    try:
        from distributed import Client
        from distributed.versions import VersionMismatchWarning
    except ImportError:
        raise InputError(
            "--scheduler needs Dask: install the cluster extra, "
            "or run pip install 'dask[distributed]'"
        ) from None
    if not address.strip():  # Dask would start a cluster of its own.
        raise InputError("the scheduler's address is empty")
    try:
        # The roster says which differences matter.
        with warnings.catch_warnings(action="ignore", category=VersionMismatchWarning):
            return Client(address)
    except TypeError as error:
        fault = f"the scheduler at {address} seems to have another Dask: {error}"
        raise InputError(fault) from None
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
