"""The Metropolis walk of `ga-tuned`, of the repairs and of the estimated counts.

A code's error is how far it is from each row's black and black plus white, and from each rule. A
walk visits codes in proportion to exp(-error / temperature). So it spends equal time on every code
that fits, and its finds are close to a uniform sample of them.

Left alone, a walk's scores drift towards those of random codes, which are many. So `lean` puts a
cost on each fact of `deltas.py`, as a Lagrange multiplier on the rows. Codes that fit have the same
scores, and thus the same cost: they are met more often, and still evenly.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from common.compiled.memory import aligned_zeros
from common.compiled.splitmix import stream_from
from common.deadline import Deadline
from common.rules.codes import Codes
from common.rules.history import History
from common.scoring.deltas import LANES, error_deltas
from common.search.metropolis import ABREAST, FOUND, ORDER, REST, ROWS, TRIED, Counts, metropolis

# Blocks of the table that one call of the kernel may visit: a few tenths of a second.
_WORK_AT_ONCE = 2**25


class Walked(NamedTuple):
    """Each code's final error, and the codes that fitted on the way.

    `found_at` has the steps that had been tried at each find, as if one code had walked after
    another, and `tried` has those in all.
    """

    errors: Counts
    finds: Codes
    found_at: Counts
    tried: int


class Walker:
    """Walks on one history. `counts_weight` weighs an error in black plus white against black.

    With `others`, the last colour stands for so many, and is that many times as likely.
    """

    def __init__(
        self,
        history: History,
        rng: Generator,
        deadline: Deadline,
        counts_weight: int = 1,
        others: int = 0,
    ) -> None:
        self._board, self._deadline = history.board, deadline
        self._table, self._order_blocks = error_deltas(history, counts_weight)
        self._stream, self._idle = stream_from(rng), self._board.colours if others else 0
        self._drift = np.zeros((len(self._table), LANES), dtype=np.int32)
        self._costs = np.zeros(self._table.shape[1], dtype=np.float32)
        facts = self._costs[:-1].reshape(2, self._board.pegs, -1)
        facts[0, :, -1] = -math.log(max(others, 1))
        self.steps_at_once = _WORK_AT_ONCE // (ABREAST * len(self._table))
        self.recolourings = 3
        """How many are tried in each round."""

    def errors(self, codes: Codes) -> Counts:
        return self.walk(codes, temperature=0, steps=0).errors

    def lean(self, rate: float) -> None:
        """Charge for the facts that raise the scores that the last walks left too high."""
        self._costs += rate * np.einsum("bfl,bl->f", self._table, self._drift)

    def walk(self, codes: Codes, temperature: float, steps: int, quota: int = 0) -> Walked:
        """Move each of `codes` in place, for `steps` steps or until it has made `quota` finds.

        With no quota no finds are kept. With one, `steps` may be `steps_at_once` at most.
        """
        while steps > self.steps_at_once:
            self.walk(codes, temperature, self.steps_at_once)
            steps -= self.steps_at_once
        (count, pegs), board = codes.shape, self._board
        held = np.zeros((count, board.colours + 1), dtype=np.int64)
        finds = np.empty((count, quota, pegs), dtype=np.int16)
        found_at = np.empty((count, quota), dtype=np.int64)
        states = np.zeros((-(-count // ABREAST), ROWS, ABREAST), dtype=np.int64)
        scores = self._table, self._order_blocks, self._costs
        moves = self._stream, board.repeats, self._idle, self.recolourings
        settings = *scores, *moves, float(temperature), steps
        self._drift[:] = 0
        for first, state in zip(range(0, count, ABREAST), states, strict=True):
            self._deadline.check()
            some = slice(first, first + ABREAST)
            sums = aligned_zeros((len(held[some]) + 1, *self._drift.shape), np.int16)
            metropolis(*settings, codes[some], held[some], sums, state, finds[some], found_at[some])
            self._drift += np.sign(sums[:-1]).sum(axis=0)  # The sign: a new walker is far off.
        tallies = states.transpose(1, 0, 2).reshape(ROWS, -1)[:, :count]
        kept, tried = np.arange(quota) < tallies[FOUND, :, None], tallies[TRIED]
        found_at += (tried.cumsum() - tried)[:, None]
        return Walked(tallies[ORDER] + tallies[REST], finds[kept], found_at[kept], int(tried.sum()))
