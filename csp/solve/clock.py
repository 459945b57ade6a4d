"""Deadlines that do more than watch the time."""

import sys
from collections.abc import Callable

from common import Deadline

TABU_WORK_A_SECOND = 2 * 10**9
"""Tabu search does this much work in about one of CP-SAT's deterministic seconds."""

_SECONDS_TO_COMPILE = 3


class Alarm(Deadline):
    """It also calls `ring`, once, from the first check after `seconds`."""

    def __init__(self, deadline: Deadline, seconds: float, ring: Callable[[], None]) -> None:
        self._end, self._rings = deadline._end, [ring]
        self._remaining_then = deadline.remaining - seconds

    def check(self) -> None:
        if self._rings and self.remaining <= self._remaining_then:
            self._rings.pop()()
        super().check()


def may_compile(module: str, deadline: Deadline) -> bool:
    """A first compilation cannot be cut short, so it must not start near the deadline."""
    return module in sys.modules or deadline.remaining > _SECONDS_TO_COMPILE
