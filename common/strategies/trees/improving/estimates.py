"""For every guess at once, an estimate of the guesses that its parts would need."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from common.compiled.inner import inner
from common.compiled.memory import VECTOR_BYTES
from common.compiled.vectors import bitmask, load, spread, store
from common.deadline import Deadline
from common.rules.board import Board
from common.rules.codes import Codes
from common.scoring.batch import feedback_table
from common.scoring.measures import guesses_left
from common.strategies.optimal.problem import Indices, feedbacks_drawn

MOST_SECRETS = 8192
"""Their estimate fits in 32 bits, beside its fingerprint."""

_UNIT = 32  # To a guess.
_FINGERPRINT = 2**10
_BYTE = 255
_BLOCK = 512  # Secrets, and guesses, that are scored at once.

# A part's price is convex in its size. It is taken as straight between these knots, at each of
# which its slope rises.
_KNOTS = np.array([0, 1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, MOST_SECRETS])
_SLOPES = np.diff(_KNOTS * guesses_left(_KNOTS.astype(np.float64))) / np.diff(_KNOTS)
_RISES = np.diff(np.rint(_UNIT * _SLOPES), prepend=0).astype(np.uint32)
_SALTS = np.random.default_rng(0).integers(_FINGERPRINT, size=_BYTE + 1).astype(np.uint32)


class Table(NamedTuple):
    feedbacks: NDArray[np.uint8]
    """Numbered from 0: a row for each secret, padded to whole vectors of guesses."""
    win: int
    """The last feedback."""


def table_of(board: Board, secrets: Codes, guesses: Codes, deadline: Deadline) -> Table:
    numbers = (feedbacks_drawn(board).any(axis=0).cumsum() - 1).clip(0).astype(np.uint8)
    # An odd number of vectors, or a column's rows would all compete for one set of the cache.
    vectors = -(-len(guesses) // VECTOR_BYTES) | 1
    table = np.zeros((len(secrets), vectors * VECTOR_BYTES), np.uint8)
    for column in range(0, len(guesses), _BLOCK):
        some = guesses[column : column + _BLOCK]
        for row in range(0, len(table), _BLOCK):
            deadline.check()
            block = feedback_table(secrets[row : row + _BLOCK], some, board.colours, board.whites)
            table[row : row + _BLOCK, column : column + len(some)] = numbers.take(block)
    return Table(table, int(numbers[-1]))


@inner
def estimate(table: Table, secrets: Indices, block: NDArray[np.uint8], into: Indices) -> None:
    """Fill the one row of `into`. `block` is room for a vector for each secret.

    The low bits are a fingerprint of the parts, so equal values mostly mean symmetric guesses.
    """
    for first in range(0, table.feedbacks.shape[1], VECTOR_BYTES):
        for rank in range(len(secrets)):
            store(block, rank, 0, load(table.feedbacks, secrets[rank], first))
        price, fingerprint = spread(0, np.uint32), spread(0, np.uint32)
        for feedback in range(table.win):
            size = _size(block, len(secrets), feedback)
            fingerprint += size * _SALTS[feedback]
            for at in range(len(_RISES)):
                if not bitmask(size > _KNOTS[at]):
                    break
                price += (size - _KNOTS[at]) * _RISES[at] * (size > _KNOTS[at])
        store(into, 0, first, price * _FINGERPRINT + (fingerprint & (_FINGERPRINT - 1)))


@inner
def _size(block: NDArray[np.uint8], secrets: int, feedback: int) -> Any:
    size = spread(0, np.uint32)
    for start in range(0, secrets, _BYTE):
        batch = spread(0, np.uint8)
        for rank in range(start, min(secrets, start + _BYTE)):
            batch += load(block, np.uint32(rank), 0) == feedback
        size += batch
    return size
