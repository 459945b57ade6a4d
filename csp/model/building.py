"""A stopwatch for building models, so that a study can tell that time from the time to solve."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_lock, _thread = threading.Lock(), threading.local()
_seconds = 0.0


@contextmanager
def building() -> Iterator[None]:
    """The CPU time of this block counts as time to build a model. Blocks may nest."""
    if getattr(_thread, "building", False):
        yield
        return
    _thread.building, started = True, time.thread_time()
    try:
        yield
    finally:
        _thread.building = False
        add_build_seconds(time.thread_time() - started)


def add_build_seconds(seconds: float) -> None:
    global _seconds
    with _lock:
        _seconds += seconds


def build_seconds() -> float:
    """The total so far. As with any clock, only a difference means something."""
    return _seconds
