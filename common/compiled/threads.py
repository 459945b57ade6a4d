"""Running compiled work in threads, so that the deadline and Ctrl-C can stop it.

Python handles signals only in the main thread, and only between calls into compiled code. So even
one task gets a thread of its own, while the caller waits. This module does not load Numba.
"""

import atexit
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import contextmanager
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from common.compiled.memory import aligned_zeros
from common.deadline import Deadline

T = TypeVar("T")

Flag = NDArray[np.uint8]
"""One byte, which a kernel polls with `is_set`."""

POLL_SECONDS = 0.02

_OPEN: dict[Callable[[], object], Sequence[Future[Any]]] = {}
"""The `stop` and the futures of each block of `running` that has not ended."""


class Stop:
    """A request to stop that a kernel can see: give it `flag`, and call this to set that."""

    def __init__(self) -> None:
        self.flag: Flag = aligned_zeros((1,), np.uint8)

    def __call__(self) -> None:
        self.flag[0] = 1


@contextmanager
def running(
    tasks: Sequence[Callable[[], T]],
    stop: Callable[[], object],
    *,
    jobs: int = 1,
    stack_bytes: int = 0,
) -> Iterator[list[Future[T]]]:
    """Run `tasks` in order on `jobs` threads, and yield a future for each.

    However the block ends, tasks that have not begun are dropped and `stop` is called until the
    others end. One left running would use the next task's CPU time, or abort Python at exit.
    """
    futures: list[Future[T]] = [Future() for _ in tasks]
    queue = iter(list(zip(tasks, futures, strict=True)))

    def work() -> None:
        for task, future in queue:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(task())
                except BaseException as error:
                    future.set_exception(error)

    _OPEN[stop] = futures
    try:
        usual = threading.stack_size(stack_bytes)
        try:
            for _ in range(min(jobs, len(tasks))):
                threading.Thread(target=work, daemon=True).start()
        finally:
            threading.stack_size(usual)
        yield futures
    finally:
        _end(stop, futures)
        _OPEN.pop(stop, None)


def _end(stop: Callable[[], object], futures: Sequence[Future[Any]]) -> None:
    begun = [future for future in futures if not future.cancel()]
    # A library may miss a stop that comes before its search begins, hence the repeats.
    stop()
    while wait(begun, POLL_SECONDS).not_done:
        stop()


@atexit.register
def _end_open_blocks() -> None:
    """A generator that was read in part is still inside its block when Python exits."""
    for stop, futures in list(_OPEN.items()):
        _end(stop, futures)


def result_by(deadline: Deadline, future: Future[T]) -> T:
    """Wait for a task's result, or raise `OutOfTime`."""
    while wait([future], min(POLL_SECONDS, deadline.remaining)).not_done:
        deadline.check()
    return future.result()
