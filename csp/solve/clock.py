"""Deadlines that do more than watch the time."""

import sys
from collections.abc import Callable

from common import Deadline
from common.imports import load

TABU_WORK_A_SECOND = 2 * 10**9
"""Tabu search does this much work in about one of CP-SAT's deterministic seconds."""

TABU_KERNEL, WALK_KERNEL = "csp.solve.tabu.kernels.walk", "common.search.metropolis.metropolis"

_SECONDS_TO_COMPILE = 3
_SECONDS_TO_LOAD = 0.5


class Alarm(Deadline):
    """It also calls `ring`, once, from the first check after `seconds`."""

    def __init__(self, deadline: Deadline, seconds: float, ring: Callable[[], None]) -> None:
        self._clock, self._end, self._rings = deadline._clock, deadline._end, [ring]
        self._remaining_then = deadline.remaining - seconds

    def check(self) -> None:
        if self._rings and self.remaining <= self._remaining_then:
            self._rings.pop()()
        super().check()


def may_compile(kernel: str, deadline: Deadline) -> bool:
    """A first compilation cannot be cut short, so it must not start near the deadline."""
    if deadline.remaining > _SECONDS_TO_COMPILE:
        return True
    if "numba" not in sys.modules and deadline.remaining < _SECONDS_TO_LOAD:
        return False
    from common.compiled.kernel import is_compiled

    return is_compiled(load(kernel))
