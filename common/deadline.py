"""The clock. It only ever ends work; budgets that shape a result are counted, not timed."""

import math
import time

from common.errors import InputError, OutOfTime, quote
from common.limits import MAX_SECONDS


class Deadline:
    """The moment `seconds` from now. With no argument it never comes."""

    def __init__(self, seconds: float | None = None) -> None:
        if seconds is not None:
            require_time_limit(seconds)
        self._end = math.inf if seconds is None else time.monotonic() + seconds

    @property
    def remaining(self) -> float:
        return max(0.0, self._end - time.monotonic())

    @property
    def passed(self) -> bool:
        return time.monotonic() >= self._end

    def share(self, share: float) -> "Deadline":
        """The moment when this share of the time that is left has gone."""
        sooner = Deadline()
        sooner._end = time.monotonic() + share * self.remaining
        return sooner

    def check(self) -> None:
        """Raise `OutOfTime` once the deadline has passed."""
        if self.passed:
            raise OutOfTime


def require_time_limit(seconds: float, name: str = "the time limit") -> None:
    number = isinstance(seconds, int | float) and not isinstance(seconds, bool)
    if not (number and 0 < seconds <= MAX_SECONDS):
        raise InputError(
            f"{name} must be above 0 and at most {MAX_SECONDS:,} seconds, not {quote(seconds)}"
        )
