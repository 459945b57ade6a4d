"""The tables that a search reads.

A guess is an index into all the codes of the board. A secret is an index into the codes that may
be the secret, heaviest first, and a set of secrets is a rising array of such indices.
"""

from functools import lru_cache
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from common.compiled.memory import VECTOR_BYTES
from common.deadline import Deadline
from common.rules.board import Board
from common.rules.codes import Codes, all_codes, to_array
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

_BLOCK = 512  # Secrets, and guesses, that are scored at once.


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
    numbers, branches = feedback_numbers(board)
    # An odd number of vectors, or a column's rows would all compete for one set of the cache.
    vectors = -(-len(codes) // VECTOR_BYTES) | 1
    table = np.zeros((len(as_guess), vectors * VECTOR_BYTES), np.uint8)
    for column in range(0, len(codes), _BLOCK):
        guesses = codes[column : column + _BLOCK]
        for row in range(0, len(table), _BLOCK):
            deadline.check()
            secrets = codes[as_guess[row : row + _BLOCK]]
            block = numbers.take(feedback_table(secrets, guesses, board.colours, board.whites))
            table[row : row + _BLOCK, column : column + len(guesses)] = block
    win, earliest = int(numbers[-1]), _earliest(len(table) + 1, branches)
    return Problem(table, win, branches, earliest, codes, as_guess, weights[as_guess], consistent)


@lru_cache(maxsize=2)
def feedback_numbers(board: Board) -> tuple[NDArray[np.uint8], int]:
    """The number of each value of `feedback_table`, and the most misses that a guess can draw."""
    codes, openings = all_codes(board), to_array(patterns(board), board)
    drawn = np.zeros((len(openings), board.pegs * (board.pegs + 1) + 1), np.bool_)
    for first in range(0, len(codes), _BLOCK):
        table = feedback_table(openings, codes[first : first + _BLOCK], board.colours, board.whites)
        np.put_along_axis(drawn, table, True, axis=1)
    numbers = (drawn.any(axis=0).cumsum() - 1).clip(0).astype(np.uint8)
    return numbers, max(2, int(drawn.sum(axis=1).max())) - 1


def _earliest(secrets: int, branches: int) -> Costs:
    """Guess k finds at most `branches ** (k - 1)` secrets."""
    earliest: list[int] = []
    guess, width = 1, 1
    while len(earliest) < secrets:
        earliest += [guess] * min(width, secrets)
        guess, width = guess + 1, width * branches
    return np.array(earliest[:secrets], np.int64)
