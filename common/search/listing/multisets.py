"""Multisets of colours, each written as its lowest code.

Black plus white depends only on a code's multiset. So a history rules out whole multisets, and
only the arrangements of the rest need to be scored.
"""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from common.rules.board import Board
from common.rules.codes import Codes, score_codes
from common.rules.history import History, Row


def count_multisets(board: Board) -> int:
    return math.comb(board.colours + board.pegs - 1 if board.repeats else board.colours, board.pegs)


@lru_cache(maxsize=1)
def all_multisets(board: Board) -> Codes:
    """Every multiset that a secret can have, lowest first."""
    codes = np.arange(1, board.colours + 1, dtype=np.int16)[:, None]
    for _ in range(1, board.pegs):
        least = codes[:, -1] + (not board.repeats)
        choices = board.colours + 1 - least
        last = np.arange(choices.sum()) - np.repeat(choices.cumsum() - choices - least, choices)
        codes = np.column_stack([np.repeat(codes, choices, axis=0), last.astype(np.int16)])
    return codes


def could_fit(multisets: Codes, row: Row) -> NDArray[np.bool_]:
    """For each of `multisets`, whether it shares with the guess as many pegs as `row` says."""
    shared = np.add(*score_codes(multisets, row.guess))
    keys = (row.black or 0) + (row.white or 0)
    return np.asarray(shared >= keys if None in (row.black, row.white) else shared == keys)


def rows_on_order(history: History) -> History:
    """Only the rows that can tell arrangements of one multiset apart."""
    return history.only(n for n, row in enumerate(history.rows, 1) if row[1:] != (0, 0))
