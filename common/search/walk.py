"""A compiled local search: it improves codes, and gathers an even sample of those that fit."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated

import numpy as np
from numpy.random import Generator

from common.errors import InputError
from common.limits import MAX_SAMPLE
from common.parts import Within
from common.rules.board import Board
from common.rules.codes import Codes, as_codes
from common.rules.history import History
from common.scoring.deltas import why_no_deltas
from common.search.problem import Problem
from common.search.walker import Walker

# Nobody knows in advance how long a walk must be, so each is longer than the last.
_GROWTH = 1.3
# A walk ends on its last find, and the code is then evaluated again. If it ended after only a few
# finds, those second sightings would make the eligible set look nearly complete.
_LEAST_FINDS = 1024
# Found by trial on boards from 16x16 to 64x64. Much more makes the walks' scores oscillate.
_LEANING = 1.5
# Walkers that have found nothing in so many steps are trapped. Short walks free them sooner, since
# the leaning then changes more often.
_STUCK_AFTER, _STUCK_STEPS = 20_000_000, 10_000


class Walk:
    """Compiled local search for a search of your own: `Walk(problem)(codes)` improves `codes`.

    Each code takes a Metropolis walk of swaps and recolourings at a steady `temperature`, and the
    codes that fit on the way are reported to `problem`. The first walks take `steps` steps, and
    each call walks further than the last. `counts_weight` weighs an error in black plus white
    against one in black.
    """

    def __init__(
        self, problem: Problem, steps: int = 400, temperature: float = 0.4, counts_weight: int = 1
    ) -> None:
        if reason := why_no_deltas(problem.board):
            raise InputError(reason)
        self._problem, self._steps, self._temperature = problem, float(steps), float(temperature)
        self._walker = Walker(
            problem.history, problem.rng, problem.deadline, counts_weight, problem.others
        )

    def __call__(self, codes: Codes) -> None:
        """Walk each of `codes`, in place, and report the finds. A step is one evaluation."""
        if len(walkers := as_codes(codes, self._problem.board)):
            self._walk(walkers)
            codes[:] = walkers  # They are a copy, unless `codes` had the kernel's type.

    def _walk(self, codes: Codes) -> None:
        problem, board = self._problem, self._problem.board
        # The budget must also cover the checking of the finds, and one evaluation of `codes`.
        budget = max(0, problem.spare - len(codes)) // 2
        stuck = problem.evaluations > _STUCK_AFTER and not problem.eligible
        longest = _STUCK_STEPS if stuck else np.inf
        self._steps = min(self._steps, self._walker.steps_at_once, longest)
        steps = min(int(self._steps), budget // len(codes))
        self._steps *= _GROWTH
        # Each walk gets a quota, so that the finds of one do not fill the eligible set.
        wanted = min(problem.eligible.capacity, max(board.size, _LEAST_FINDS))
        quota = 1 + wanted // (2 * len(codes))
        _, finds, found_at, tried = self._walker.walk(codes, self._temperature, steps, quota)
        self._walker.lean(_LEANING / len(codes))
        # Once the codes agree on how often each colour occurs, only their order is in doubt.
        colours = np.sort(finds[:: 1 + len(finds) // 64] if len(finds) > 20 else codes)
        agree = (colours == colours[0]).all(axis=1).mean() > 0.9
        self._walker.recolourings = 1 if agree else 4
        checks = np.arange(1, len(finds) + 1)  # Checking a find is one more evaluation.
        problem.report(finds, tried + len(finds), found_at + checks)


@dataclass(frozen=True)
class WalkSearch:
    """`search=walk`: walks alone, with no breeding."""

    walkers: Annotated[int, Within(1, 1000)] = 32
    steps: Annotated[int, Within(1, MAX_SAMPLE)] = 400
    temperature: Annotated[float, Within(0, 100)] = 0.4

    def __call__(self, problem: Problem, rng: Generator) -> None:
        walk = Walk(problem, self.steps, self.temperature)
        codes = problem.random_codes(self.walkers)
        founders = problem.carried[: self.walkers // 2]
        codes[: len(founders)] = founders
        while not problem.done:
            walk(codes)
            problem(codes)

    def warm_up_for(self, board: Board, split: bool) -> None:
        warm_up_walk()


@cache
def warm_up_walk() -> None:
    problem = Problem(History(Board(1, 2)).add((1,), 0, 0))
    Walk(problem, steps=1)(problem.random_codes(1))
