"""The clock. It only ever ends work; budgets that shape a result are counted, not timed."""

import ctypes
import math
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from common.errors import InputError, OutOfTime, quote
from common.limits import MAX_SECONDS

_STALL_FACTOR = 10
_STALL_SECONDS = 10
_SECONDS_BETWEEN_READINGS = 0.001
_SECONDS_TO_NOTICE = 0.25
_PR_SET_PDEATHSIG = 1


class Stalled(OutOfTime):
    """The wall's clock ended work that had CPU time left. It measures nothing."""

    def __init__(self) -> None:
        super().__init__("it waited far longer than it computed, and was stopped")


class Deadline:
    """The moment `seconds` from now, on the wall's `clock` or another. With None it never comes."""

    def __init__(
        self, seconds: float | None = None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        if seconds is not None:
            require_time_limit(seconds)
        self._clock = clock
        self._end = math.inf if seconds is None else clock() + seconds

    @property
    def remaining(self) -> float:
        """The seconds that are left."""
        return max(0.0, self._end - self._clock())

    @property
    def passed(self) -> bool:
        """Whether the moment has come."""
        return self._clock() >= self._end

    def share(self, share: float) -> "Deadline":
        """The moment when this share of the time that is left has gone."""
        sooner = Deadline(None, self._clock)
        sooner._end = self._clock() + share * self.remaining
        return sooner

    def check(self) -> None:
        """Raise `OutOfTime` once the deadline has passed."""
        if self.passed:
            raise OutOfTime


class CpuDeadline(Deadline):
    """The moment when `seconds` of CPU time are spent, which no other load on the machine moves.

    It also comes after `stall_seconds` on the wall. The work has then `stalled`, which says
    something about the machine and nothing about the solver.
    """

    def __init__(self, seconds: float) -> None:
        require_time_limit(seconds)
        self._clock, self._end = self._reading, seconds
        self._began, self._stalls_at = cpu_seconds(), time.monotonic() + stall_seconds(seconds)
        self._last_reading = self._next_reading_at = 0.0

    @property
    def spent(self) -> float:
        return cpu_seconds() - self._began

    @property
    def stalled(self) -> bool:
        return time.monotonic() >= self._stalls_at and self.spent < self._end

    def charge(self, seconds: float) -> None:
        """Count work that was done earlier, and is reused, as spent."""
        self._began -= seconds
        self._last_reading += seconds

    def _reading(self) -> float:
        # Reading the CPU's clock takes twenty times as long as reading the wall's.
        if (now := time.monotonic()) >= self._next_reading_at:
            self._next_reading_at = now + _SECONDS_BETWEEN_READINGS
            self._last_reading = self.spent if now < self._stalls_at else math.inf
        return self._last_reading


@contextmanager
def enforced(deadline: Deadline) -> Iterator[None]:
    """Raise `OutOfTime` in a block that does not check `deadline` itself, soon after it passes.

    This takes an alarm signal, which Windows lacks and which only the main thread gets.
    """
    in_main = threading.current_thread() is threading.main_thread()
    if sys.platform == "win32" or not in_main or deadline.remaining == math.inf:
        yield
        return

    def wind() -> tuple[float, float]:
        return signal.setitimer(signal.ITIMER_REAL, deadline.remaining + _SECONDS_TO_NOTICE)

    def ring(*_: object) -> None:
        if deadline.passed:
            raise OutOfTime
        wind()  # A CPU's clock lags behind the wall's.

    handler, timer = signal.signal(signal.SIGALRM, ring), wind()
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)


def die_after(seconds: float) -> None:
    """Have the system end this process by SIGPROF after so much CPU time. With 0, never."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)


def die_with_parent() -> None:
    """On Linux, have the system end this process with its parent, even while it holds the GIL."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def cpu_seconds() -> float:
    """The CPU time of this process's threads, and of the child processes that it has waited for."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def stall_seconds(time_limit: float) -> float:
    """The wall time after which work under this CPU `time_limit` is given up."""
    return _STALL_SECONDS + _STALL_FACTOR * time_limit


def require_time_limit(seconds: float, name: str = "the time limit") -> None:
    number = isinstance(seconds, int | float) and not isinstance(seconds, bool)
    if not (number and 0 < seconds <= MAX_SECONDS):
        raise InputError(
            f"{name} must be above 0 and at most {MAX_SECONDS:,} seconds, not {quote(seconds)}"
        )
