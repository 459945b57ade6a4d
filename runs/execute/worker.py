"""The program that a worker process runs: batches in, one JSON line out for each step."""

import ctypes
import json
import logging
import os
import pickle
import queue
import signal
import sys
import threading
import time
from collections.abc import Callable
from typing import Any, BinaryIO, NamedTuple

# np.unique loads it on first use, which would be charged to a move that later games reuse.
import numpy.ma  # noqa: F401

from runs.provenance.environment import lab_digest
from runs.provenance.fingerprint import Imported
from runs.store.tallies import is_accident
from runs.study.plan import Runner, Task

_PR_SET_PDEATHSIG = 1


class Code(NamedTuple):
    """What the study was begun with: the lab's digest, and the user's own modules."""

    lab: str
    own: list[Imported]


class Batch(NamedTuple):
    """Tasks of one series. `runner` is pickled, and `path` is where its modules may be found.

    A process serves one `tenant` only.
    """

    runner: bytes
    code: Code
    tenant: str
    path: list[str]
    time_limit: float
    tasks: list[Task]


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C means.
    if sys.platform == "linux":  # `_listen` cannot end a task that hangs holding the GIL.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", encoding="utf-8")
    # A solver may print or read without touching the pipes.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    def reply(kind: str, value: object = None) -> None:
        try:
            replies.write(json.dumps([kind, value], allow_nan=False, default=_plain) + "\n")
            replies.flush()
        except BrokenPipeError:  # The parent was killed, and nobody is left to tell.
            os._exit(0)

    log = logging.getLogger("codebreaker")
    log.setLevel(logging.INFO)
    log.addFilter(lambda entry: bool(reply("log", entry.getMessage())))  # type: ignore[func-returns-value]

    batches: queue.SimpleQueue[Batch] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, batches), daemon=True).start()
    pickled, lab = None, lab_digest()
    while True:
        batch = batches.get()
        if batch.code.lab != lab:
            return reply("fatal", "the lab's files have changed since this run began")
        if batch.runner != pickled:  # A runner that stays keeps its shared decisions.
            sys.path.extend(folder for folder in batch.path if folder not in sys.path)
            try:
                runner, pickled = pickle.loads(batch.runner), batch.runner
                changed = [name for each in batch.code.own for name in each.differences()]
            except Exception as error:
                return reply("fatal", _in_words(error))
            if changed:
                return reply(
                    "fatal", f"{', '.join(changed)} is not the code that this run began with"
                )
        reply("loaded")
        if not _run(runner, batch.tasks, reply):
            return None


def _run(runner: Runner, tasks: list[Task], reply: Callable[..., None]) -> bool:
    """Whether all went well. A fault may leave anything behind, so it ends the process."""
    started = time.perf_counter()
    try:
        runner.warm_up()
        reply("warm")
        for task in tasks:
            started = time.perf_counter()
            if is_accident(record := runner.run(task)):
                reply("accident", record)
                return False
            reply("record", record)
    except BaseException as error:  # Even sys.exit in a solver costs only this task.
        reply("raised", [_in_words(error), time.perf_counter() - started])
        return False
    return True


def _in_words(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"


def _plain(value: Any) -> object:
    """NumPy's numbers and arrays, which a solver may put in its details."""
    if not hasattr(value, "tolist"):
        raise TypeError(f"a move's details must be JSON values, not {type(value).__name__}")
    return value.tolist()


def _listen(requests: BinaryIO, batches: queue.SimpleQueue[Batch]) -> None:
    """Pass batches on. The pipe closes when the parent dies, which ends even a hung task."""
    try:
        while True:
            batches.put(pickle.load(requests))
    finally:
        os._exit(0)
