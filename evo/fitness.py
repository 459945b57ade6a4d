"""Fitness: the distance of a code from fitting the history. Lower is fitter, and 0 is eligible."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from common import Board, Deadline, History
from common.rules.codes import Codes, to_array
from common.rules.scorer import score
from common.search.choosers import guess_costs

Fitness = NDArray[np.float64]
Evaluate = Callable[[Codes], Fitness]

_WORK_AT_ONCE = 2**24


def compiled_distance(history: History, black_weight: float, deadline: Deadline) -> Evaluate:
    from common.scoring.batch import feedback_table
    from evo.operators import distances

    board = history.board
    guesses = to_array(history.guesses, board)
    counts = [-1 if count is None else count for row in history.rows for count in row[1:]]
    given = np.array(counts, dtype=np.int32).reshape(-1, 2)
    step = max(1, _WORK_AT_ONCE // (guesses.size + board.colours))

    def evaluate(codes: Codes) -> Fitness:
        deadline.check()
        if len(codes) > step:
            return np.hstack([evaluate(codes[at : at + step]) for at in range(0, len(codes), step)])
        table = feedback_table(guesses, codes, board.colours, board.whites)
        return distances(table, given, board.pegs, black_weight)

    return evaluate


def plain_distance(history: History, black_weight: float, deadline: Deadline) -> Evaluate:
    """The same distance in plain Python, one code at a time."""

    def distance(code: list[int]) -> float:
        deadline.check()
        total = 0.0
        for guess, *given in history.rows:
            scored = score(code, guess)
            for weight, count, own in zip((black_weight, 1), given, scored, strict=True):
                if count is not None and own is not None:
                    total += weight * abs(own - count)
        return total

    return lambda codes: np.array([distance(code) for code in codes.tolist()])


def entropy_shortfall(codes: Codes, eligible: Codes, board: Board, deadline: Deadline) -> Fitness:
    """The bits by which each code, as a guess, falls short of telling all of `eligible` apart."""
    return guess_costs(codes, eligible, board, "entropy", deadline) / len(eligible)
