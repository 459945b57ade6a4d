"""Drives the walk kernel through one turn."""

import numpy as np

from common import Deadline, History
from common.compiled.splitmix import stream_from
from common.rules.codes import Codes
from common.scoring.changes import error_effects
from evo.parameters import Parameters
from evo.walk import walk

# Nobody knows in advance how long a walk must be, so each generation's is longer than the last.
_GROWTH = 1.3
# Table blocks visited in one kernel call: a few tenths of a second.
_WORK_AT_ONCE = 2**23
# A walk that stops at its first find sights it twice, which would flatter the coverage.
_LEAST_FINDS = 1024


class Walker:
    def __init__(
        self, ga: Parameters, history: History, rng: np.random.Generator, deadline: Deadline
    ) -> None:
        self.ga, self.board, self.deadline = ga, history.board, deadline
        self.stream = stream_from(rng)
        self.table = error_effects(history, ga.counts_weight)
        self.steps = float(ga.walk)

    def __call__(self, codes: Codes, budget: int) -> tuple[Codes, int]:
        """Walk `codes` in place. Returns the finds, and the evaluations spent within `budget`."""
        at_once = _WORK_AT_ONCE // len(self.table)
        self.steps = min(self.steps, at_once)
        steps = min(int(self.steps), budget // len(codes))
        self.steps *= _GROWTH
        # A share each, so that no one corner of the board fills the eligible set.
        wanted = min(self.ga.eligible, max(self.board.size, _LEAST_FINDS))
        quota = 1 + wanted // (2 * len(codes))
        finds = np.empty((quota * len(codes), self.board.pegs), dtype=np.int16)
        settings = self.board.repeats, float(self.ga.temperature), steps, quota
        found = tried = 0
        batch = max(1, at_once // (steps + self.board.pegs))
        for first in range(0, len(codes), batch):
            self.deadline.check()
            made = walk(
                self.stream, self.table, *settings, codes[first : first + batch], finds[found:]
            )
            found, tried = found + made[0], tried + made[1]
        return finds[:found], tried
