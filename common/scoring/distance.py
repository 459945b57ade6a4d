"""How far codes are from fitting a history."""

import numpy as np
from numpy.typing import NDArray

from common.compiled.arrays import zeros
from common.compiled.kernel import kernel
from common.deadline import Deadline
from common.rules.codes import UNKNOWN, Codes, given_counts, rule_errors, to_array
from common.rules.history import History
from common.scoring.batch import feedback_table

Floats = NDArray[np.float64]

_WORK_AT_ONCE = 2**24  # Between two looks at the clock.


class Distance:
    """The sum over the rows of `black_weight` x |black error| + |white error|. At 0 a code fits.

    On a board without repeats, each peg that repeats a colour adds 1. So does each unit by which a
    code misses a rule.
    """

    def __init__(self, history: History, black_weight: float, deadline: Deadline) -> None:
        self.history, self.board, self.deadline = history, history.board, deadline
        self.black_weight = float(black_weight)
        self.guesses = to_array(history.guesses, self.board)
        self._given = given_counts(history)
        self._step = max(1, _WORK_AT_ONCE // (self.guesses.size + self.board.colours))

    def __call__(self, codes: Codes) -> Floats:
        self.deadline.check()
        if len(codes) > self._step:
            starts = range(0, len(codes), self._step)
            return np.hstack([self(codes[at : at + self._step]) for at in starts])
        distance = self.summed_errors(codes)
        return self.penalised(distance, codes)

    def penalised(self, fitness: Floats, codes: Codes) -> Floats:
        """`fitness`, plus what `codes` are charged for repeated pegs and broken rules."""
        if self.history.rules:
            fitness = fitness + rule_errors(codes, self.history)
        return fitness if self.board.repeats else fitness + self.repeated_pegs(codes)

    def summed_errors(self, codes: Codes) -> Floats:
        return _summed(self._feedbacks(codes), self._given, self.board.pegs, self.black_weight)

    def errors(self, codes: Codes) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Each code's black and white counts, less those given. A count not given has no error."""
        scores = np.array(np.divmod(self._feedbacks(codes).T, self.board.pegs + 1), np.int64)
        given = self._given.T[:, None, :]
        black, white = (scores - given) * (given != UNKNOWN)
        return black, white

    def repeated_pegs(self, codes: Codes) -> Floats:
        return _repeated(codes, self.board.colours)

    def _feedbacks(self, codes: Codes) -> NDArray[np.int32]:
        return feedback_table(self.guesses, codes, self.board.colours, self.board.whites)


@kernel
def _summed(
    table: NDArray[np.int32], given: NDArray[np.int32], pegs: int, black_weight: float
) -> Floats:
    rows, count = table.shape
    distance = zeros(count, np.float64)
    for row in range(rows):
        black, white = given[row, 0], given[row, 1]
        per_black, per_white = black_weight * (black != UNKNOWN), 1.0 * (white != UNKNOWN)
        for code in range(count):
            blacks = np.int32((table[row, code] + 0.5) / (pegs + 1))  # Only floats divide in bulk.
            whites = table[row, code] - blacks * (pegs + 1)
            distance[code] += per_black * abs(blacks - black) + per_white * abs(whites - white)
    return distance


@kernel
def _repeated(codes: Codes, colours: int) -> Floats:
    count, pegs = codes.shape
    repeated, last_holder = zeros(count, np.float64), zeros(colours + 1, np.int64)
    for code in range(count):
        for peg in range(pegs):
            repeated[code] += last_holder[codes[code, peg]] == code + 1
            last_holder[codes[code, peg]] = code + 1
    return repeated
