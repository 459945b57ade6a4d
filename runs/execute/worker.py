"""The program that a worker process runs: batches in, one JSON line out for each step."""

import json
import logging
import os
import pickle
import queue
import signal
import sys
import threading
from collections.abc import Callable
from typing import Any, BinaryIO, NamedTuple

# np.unique loads it on first use, which would be charged to a move that later games reuse.
import numpy.ma  # noqa: F401

from common.deadline import cpu_seconds, die_after
from common.imports import Homes, admit
from runs.records import Record, is_accident
from runs.store.environment import lab_digest
from runs.store.fingerprint import changed_parts, digests_of
from runs.study.plan import Runner

_SHARED = {"common", "deap", "evo", "numba", "runs"}
"""Packages that later workers may find loaded. OR-Tools could clash with a user's library."""
_GRACE_SECONDS = 3


class Task(NamedTuple):
    """`header` is how its record starts, and `given` its secret, its instance or the like."""

    number: int
    header: Record
    given: Any


class Batch(NamedTuple):
    """Tasks of one cell for its pickled `runner`, with what a process needs to load that.

    `lab` and `modules` are digests of the code that the run began with, and `path` and `homes`
    say where it is. A task should take no more CPU time than its `allowance`.
    """

    runner: bytes
    tasks: list[Task]
    time_limit: float
    allowance: float
    tenant: str
    lab: str
    modules: dict[str, str]
    path: list[str]
    homes: Homes


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C means.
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
    pickled, lab, seen = None, lab_digest(), set(sys.modules)
    while True:
        batch = batches.get()
        if batch.lab != lab:
            return reply("fatal", "the lab's files have changed since this run began")
        if batch.runner != pickled:  # A runner that stays keeps its shared decisions.
            sys.path.extend(folder for folder in batch.path if folder not in sys.path)
            admit(batch.homes)
            try:
                runner, pickled = pickle.loads(batch.runner), batch.runner
                changed = changed_parts(batch.modules, digests_of(batch.modules)[0])
            except Exception as error:
                return reply("fatal", _in_words(error))
            if changed:
                return reply(
                    "fatal", f"{', '.join(changed)} is not the code that this run began with"
                )
        reply("loaded")
        if not _run(runner, batch, reply, seen):
            return None


def _run(runner: Runner, batch: Batch, reply: Callable[..., None], seen: set[str]) -> bool:
    """Whether all went well. A fault may leave anything behind, so it ends the process."""
    started = cpu_seconds()
    try:
        runner.warm_up()
        if imported := [name for name in sys.modules if name not in seen]:
            seen.update(imported)
            reply("imported", [name for name in imported if name.partition(".")[0] in _SHARED])
        reply("warm")
        for _, header, given in batch.tasks:
            started = cpu_seconds()
            die_after(grace(batch.allowance))
            record = header | runner.perform(given, header["seed"], batch.time_limit)
            if is_accident(record):
                reply("accident", record)
                return False
            reply("record", record)
    except BaseException as error:  # Even sys.exit in a solver costs only this task.
        reply("raised", [_in_words(error), round(cpu_seconds() - started, 6)])
        return False
    die_after(0)
    return True


def grace(time_limit: float) -> float:
    """The CPU seconds after which a task that ignores its time limit is ended."""
    return _GRACE_SECONDS + 1.1 * time_limit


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
