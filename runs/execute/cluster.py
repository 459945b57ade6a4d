"""Running a study's batches on a Dask cluster."""

import asyncio
import logging
import threading
from concurrent.futures import CancelledError
from typing import Any

from common import InputError
from runs.execute.dispatch import Dispatcher, Job
from runs.execute.process import WorkerProcess
from runs.execute.worker import Batch
from runs.records import Record
from runs.study.plan import Failure

_SECONDS_TO_CONNECT = 10
_thread = threading.local()


def run_on_cluster(dispatcher: Dispatcher, address: str) -> None:
    """Do all the work on the workers of the scheduler at `address`. They may come and go."""
    logging.getLogger("distributed.client").addFilter(_is_worth_showing)
    with _connect(address) as client:
        from distributed.comm.core import CommClosedError

        if not client.nthreads():
            logging.getLogger("codebreaker").info("Waiting for workers to join %s.", address)
        try:
            _feed(client, dispatcher)
        except Exception as error:
            if client.status == "running" and not isinstance(
                error, CancelledError | CommClosedError
            ):
                raise
            raise ConnectionError(f"lost the scheduler at {address}; run again to resume") from None


def _is_worth_showing(entry: logging.LogRecord) -> bool:
    """Dask logs a traceback when it is closed while trying to reach a lost scheduler."""
    return not (entry.exc_info and isinstance(entry.exc_info[1], asyncio.CancelledError))


def _feed(client: Any, dispatcher: Dispatcher) -> None:
    from distributed import KilledWorker, wait

    running: dict[Any, Job] = {}

    def submit(job: Job) -> None:
        # In a closure the batch reaches the worker as it is; Dask would search an argument.
        running[client.submit(lambda batch=job.batch: _run_batch(batch), pure=False)] = job

    while True:
        room = 2 * sum(client.nthreads().values()) + 1
        while len(running) < room and (job := dispatcher.next_job()):
            submit(job)
        if not running:
            return
        try:
            done = wait(list(running), timeout=2, return_when="FIRST_COMPLETED").done
        except TimeoutError:
            continue
        for future in done:
            job = running.pop(future)
            try:
                dispatcher.finish(job, future.result())
            except KilledWorker:  # No solver runs in a Dask worker, so none is to blame.
                submit(job)


def _run_batch(batch: Batch) -> list[Record | Failure]:
    """On a Dask worker. Tasks run in a child process, so hangs and crashes end as at home."""
    if not hasattr(_thread, "process"):
        _thread.process = WorkerProcess()
    return list(_thread.process.run(batch))


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            "--scheduler needs Dask: install the cluster extra, "
            "or run pip install 'dask[distributed]'"
        ) from None
    if not address.strip():  # Dask would start a cluster of its own.
        raise InputError("the scheduler's address is empty")
    try:
        return Client(address, timeout=_SECONDS_TO_CONNECT)
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
