"""Metropolis walks at a temperature that the caller sets. Importing this module loads Numba.

A code's energy is its error in each row's black and black plus white, and in each rule. A walk
visits codes in proportion to exp(-energy / temperature).
"""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from common import Deadline, History
from common.compiled.splitmix import stream_from
from common.rules.codes import Codes
from common.scoring.deltas import error_deltas
from common.search.metropolis import metropolis, total_errors

_WORK_AT_ONCE = 2**22  # In blocks of the table, between two looks at the clock.


class Walkers:
    def __init__(self, history: History, rng: Generator, deadline: Deadline) -> None:
        self._board, self._deadline = history.board, deadline
        self._table, self._stream = error_deltas(history, counts_weight=1), stream_from(rng)

    def energies(self, codes: Codes) -> NDArray[np.int64]:
        return total_errors(self._table, codes)

    def walk(self, codes: Codes, temperature: float, steps: int) -> None:
        """Move each of `codes`, in place."""
        board, at_once = self._board, _WORK_AT_ONCE // len(self._table)
        for done in range(0, steps, at_once):
            length = min(at_once, steps - done)
            # A walk would end early on its last find, so it is given room for all it can make.
            quota, batch = length // board.pegs + 2, at_once // (length + board.pegs) + 1
            finds = np.empty((quota * batch, board.pegs), dtype=np.int16)
            found_at = np.empty(len(finds), dtype=np.int64)
            settings = self._stream, self._table, board.repeats, float(temperature), length, quota
            for first in range(0, len(codes), batch):
                self._deadline.check()
                metropolis(*settings, codes[first : first + batch], finds, found_at)
