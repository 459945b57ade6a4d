"""The tables that a search reads.

A guess is an index into all the codes of the board. A secret is an index into the codes that may
be the secret, heaviest first, and a set of secrets is a rising array of such indices.
"""

from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from common.compiled.memory import VECTOR_BYTES
from common.deadline import Deadline
from common.rules.board import Board
from common.rules.codes import Codes, to_array
from common.scoring.batch import feedback_table
from common.strategies.patterns import patterns

Indices = NDArray[np.uint32]  # Unsigned, which spares Numba a test for negative indices.
Costs = NDArray[np.int64]
Records = NDArray[Any]

# NumPy integers, since Numba would compile a callee once more for each plain constant.
IMPOSSIBLE = cast(int, np.int64(2**58))
"""The cost of secrets that cannot all be found in the guesses left."""

NO_GUESS = cast(int, np.int64(-1))
"""Beside a cost, says that it is only a lower bound."""

_SCORINGS_AT_ONCE = 2**17


class Problem(NamedTuple):
    table: NDArray[np.uint8]
    """Feedbacks, numbered from 0: a row for each secret, padded to whole vectors of guesses."""
    win: int
    """The last feedback: all black."""
    branches: int
    """The most feedbacks, other than the win, that one guess can draw."""
    earliest: Costs
    """The counting bound: of n + 1 secrets, the last found takes at least `earliest[n]` guesses."""
    codes: Codes
    as_guess: Indices
    """For each secret, the guess that finds it."""
    weights: Costs
    consistent: bool


def pose(
    board: Board,
    codes: Codes,
    as_guess: Indices,
    weights: Costs,
    consistent: bool,
    deadline: Deadline,
) -> Problem:
    """The problem of finding a secret among `codes[as_guess]`. `weights` are those of `codes`."""

    def scores(guesses: Codes) -> NDArray[np.int32]:
        deadline.check()
        return feedback_table(guesses, codes, board.colours, board.whites)

    drawn = [set(scores(to_array([code], board))[0].tolist()) for code in patterns(board)]
    feedbacks, branches = sorted(set().union(*drawn)), max(2, *map(len, drawn)) - 1
    numbers = np.zeros(feedbacks[-1] + 1, np.uint8)
    numbers[feedbacks] = range(len(feedbacks))

    table = np.zeros((len(as_guess), len(codes) + -len(codes) % VECTOR_BYTES), np.uint8)
    step = max(1, _SCORINGS_AT_ONCE // len(codes))
    for first in range(0, len(table), step):
        batch = slice(first, first + step)
        table[batch, : len(codes)] = numbers.take(scores(codes[as_guess[batch]]))
    win, earliest = len(feedbacks) - 1, _earliest(len(table) + 1, branches)
    return Problem(table, win, branches, earliest, codes, as_guess, weights[as_guess], consistent)


def _earliest(secrets: int, branches: int) -> Costs:
    """Guess k finds at most `branches ** (k - 1)` secrets."""
    earliest: list[int] = []
    guess, width = 1, 1
    while len(earliest) < secrets:
        earliest += [guess] * min(width, secrets)
        guess, width = guess + 1, width * branches
    return np.array(earliest[:secrets], np.int64)
