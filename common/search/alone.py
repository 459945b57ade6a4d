"""A search outside any game, with what a benchmark measures of it."""

import math
import time
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from common.deadline import Deadline
from common.errors import OutOfTime
from common.rules.codes import Codes
from common.scoring.distance import Distance
from common.search.problem import Fitness, Problem, Search


@dataclass(frozen=True)
class Searched:
    """The `codes` that fit, each `found_at` so many evaluations, and all that were made.

    `descent` has the evaluations and the distance of each code that came nearer than any before.
    `seconds` are the CPU's, since a search may be shorter than one wait for a busy core.
    """

    codes: Codes
    found_at: list[int]
    descent: list[tuple[int, int]]
    evaluations: int
    seconds: float
    timed_out: bool


def measure(problem: Problem, search: Search) -> Searched:
    """Run `search`. That it finds nothing is a result like any other."""
    problem.watch = descent = _Descent(problem)
    started, timed_out = time.process_time(), False
    try:
        problem.solve(search)
    except OutOfTime:
        timed_out = problem.deadline.passed
    seconds, found_at = time.process_time() - started, problem.eligible.found_at
    codes, evaluations = problem.eligible.codes, problem.evaluations
    return Searched(codes, found_at, descent.steps(found_at), evaluations, seconds, timed_out)


class _Descent:
    """Keeps each code that is nearer to fitting than any before it."""

    def __init__(self, problem: Problem) -> None:
        self._problem, self._least = problem, math.inf
        self._codes: list[Codes] = []
        self._at: list[int] = []

    def __call__(self, codes: Codes, distance: Fitness) -> None:
        if len(distance) and distance[distance.argmin()] < self._least:
            places = _record_lows(distance, self._least)
            self._codes.append(codes[places])
            self._at += (places + self._problem.evaluations + 1).tolist()
            self._least = distance[places[-1]]

    def steps(self, found_at: list[int]) -> list[tuple[int, int]]:
        """By the unweighted distance, which is the same for every search."""
        steps = []
        if self._codes:
            distance = Distance(self._problem.history, 1, Deadline())(np.concatenate(self._codes))
            steps = [(self._at[n], int(distance[n])) for n in _record_lows(distance, math.inf)]
        if not found_at:
            return steps
        return [step for step in steps if step[0] < found_at[0]] + [(found_at[0], 0)]


def _record_lows(values: Fitness, least: float) -> NDArray[np.intp]:
    """The places of the values that are below `least` and below all those before them."""
    return np.flatnonzero(values < np.minimum.accumulate(np.append(least, values[:-1])))
