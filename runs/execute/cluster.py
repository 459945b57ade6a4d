"""Running a study's batches on a Dask cluster."""

import asyncio
import logging
import pickle
import time
import uuid
import warnings
from collections.abc import Callable
from concurrent.futures import CancelledError
from itertools import count
from typing import Any

from common import InputError
from runs.execute.dispatch import Dispatcher, Job
from runs.execute.roster import Roster, remote_call
from runs.records import Record

_SECONDS_TO_CONNECT = 10
_SECONDS_BETWEEN_ROLL_CALLS = 1
# An adaptive cluster asks for a worker for every 5 s of queued work, so this lets it treble.
_BATCH_SECONDS = 1
_BATCHES_A_THREAD = 16
_FATAL_ROUNDS = 2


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
            _feed(client, dispatcher, Roster(client, address), note_worker)
        except Exception as error:
            if client.status == "running" and not isinstance(
                error, CancelledError | CommClosedError
            ):
                raise
            raise ConnectionError(f"lost the scheduler at {address}; run again to resume") from None


def _is_worth_showing(entry: logging.LogRecord) -> bool:
    """Dask logs a traceback when it sends to a lost scheduler, or is closed while seeking one."""
    return not (entry.exc_info and isinstance(entry.exc_info[1], asyncio.CancelledError | OSError))


def _feed(
    client: Any, dispatcher: Dispatcher, roster: Roster, note_worker: Callable[[Record], None]
) -> None:
    from distributed import KilledWorker, wait

    running: dict[Any, Job] = {}
    order, called, killers = count(), -float("inf"), list[Job]()

    def submit(job: Job) -> None:
        call = remote_call("run_batch", job.batch.code.lab, pickle.dumps(job.batch))
        # In order, so that a worker seldom has to change its process for another solver.
        running[client.submit(call, key=f"batch-{uuid.uuid4().hex}", priority=-next(order))] = job

    while True:
        if time.monotonic() > called + _SECONDS_BETWEEN_ROLL_CALLS:
            roster.call()
            called = time.monotonic()
        room = _BATCHES_A_THREAD * (roster.threads + 1)
        while len(running) < room and (job := dispatcher.next_job()):
            submit(job)
        if not running:
            return
        try:
            done = wait(list(running), _SECONDS_BETWEEN_ROLL_CALLS, "FIRST_COMPLETED").done
        except TimeoutError:
            continue
        if roster.has_newcomers:  # A quick one may have played before the next roll call.
            roster.call()
        for future in done:
            job = running.pop(future)
            try:
                environment, outcomes = future.result()
            except KilledWorker:  # No solver runs in a Dask worker, so none is to blame.
                killers.append(job)
                if sum(each is job for each in killers) == _FATAL_ROUNDS:
                    raise roster.unfit("workers die as soon as they are given work") from None
                submit(job)
                continue
            except ImportError as error:
                roster.call()
                raise roster.unfit(f"a worker lacks this version of the lab ({error})") from None
            if isinstance(outcomes, str):
                roster.call()
                raise roster.unfit(f"a worker cannot play: {outcomes}")
            killers.clear()
            note_worker(environment)
            dispatcher.finish(job, pickle.loads(outcomes))
        for future in [future for future, job in running.items() if job.work.stopped]:
            del running[future]
            future.release()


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
            return Client(address, timeout=_SECONDS_TO_CONNECT)
    except TypeError as error:
        raise InputError(
            f"the scheduler at {address} seems to have another Dask: {error}"
        ) from None
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
