"""A compiled local search: it improves codes, and gathers an even sample of those that fit."""

from functools import cache

import numpy as np
from numpy.random import Generator

from common.compiled.splitmix import stream_from
from common.errors import InputError
from common.rules.board import Board
from common.rules.codes import Codes, as_codes
from common.rules.history import History
from common.scoring.deltas import error_deltas, why_no_deltas
from common.search.metropolis import metropolis
from common.search.problem import Problem

# Nobody knows in advance how long a walk must be, so each is longer than the last.
_GROWTH = 1.3
# Table blocks visited in one kernel call: a few tenths of a second.
_WORK_AT_ONCE = 2**23
# A walk ends on its last find, and the code is then evaluated again. If it ended after only a few
# finds, those second sightings would make the eligible set look nearly complete.
_LEAST_FINDS = 1024
_WALKERS = 32


class Walk:
    """Metropolis walks of swaps and recolourings, of `steps` steps at first.

    `counts_weight` weighs an error in black plus white against one in black.
    """

    def __init__(
        self, problem: Problem, steps: int = 400, temperature: float = 0.4, counts_weight: int = 1
    ) -> None:
        if reason := why_no_deltas(problem.board):
            raise InputError(reason)
        self._problem, self._steps, self._temperature = problem, float(steps), float(temperature)
        self._stream = stream_from(problem.rng)
        self._table = error_deltas(problem.history, counts_weight)

    def __call__(self, codes: Codes) -> None:
        """Walk each of `codes`, in place, and report the finds. A step is one evaluation."""
        if len(walkers := as_codes(codes, self._problem.board)):
            self._walk(walkers)
            codes[:] = walkers  # They are a copy, unless `codes` had the kernel's type.

    def _walk(self, codes: Codes) -> None:
        problem, board = self._problem, self._problem.board
        # The budget must also cover the checking of the finds, and one evaluation of `codes`.
        budget = max(0, problem.spare - len(codes)) // 2
        at_once = _WORK_AT_ONCE // len(self._table)
        self._steps = min(self._steps, at_once)
        steps = min(int(self._steps), budget // len(codes))
        self._steps *= _GROWTH
        # A share each, so that no one corner of the board fills the eligible set.
        wanted = min(problem.eligible.capacity, max(board.size, _LEAST_FINDS))
        quota = 1 + wanted // (2 * len(codes))
        finds = np.empty((quota * len(codes), board.pegs), dtype=np.int16)
        found_at = np.empty(len(finds), dtype=np.int64)
        settings = self._stream, self._table, board.repeats, self._temperature, steps, quota
        found = tried = 0
        batch = max(1, at_once // (steps + board.pegs))
        for first in range(0, len(codes), batch):
            problem.deadline.check()
            walkers = codes[first : first + batch]
            made = metropolis(*settings, walkers, finds[found:], found_at[found:])
            found_at[found : found + made[0]] += tried
            found, tried = found + made[0], tried + made[1]
        checked = np.arange(1, found + 1)
        problem.report(finds[:found], tried + found, found_at[:found] + checked)


class WalkSearch:
    """`search=walk`: walks alone, with no breeding."""

    def __call__(self, problem: Problem, rng: Generator) -> None:
        walk, codes = Walk(problem), problem.random_codes(_WALKERS)
        founders = problem.carried[: _WALKERS // 2]
        codes[: len(founders)] = founders
        while not problem.done:
            walk(codes)
            problem(codes)

    def why_not(self, board: Board) -> str | None:
        return why_no_deltas(board)

    def warm_up(self) -> None:
        warm_up_walk()


@cache
def warm_up_walk() -> None:
    problem = Problem(History(Board(1, 2)).add((1,), 0, 0))
    Walk(problem, steps=1)(problem.random_codes(1))
