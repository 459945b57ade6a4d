"""The Metropolis walk of `ga-tuned`, of the repairs and of the estimated counts.

A code's error is how far it is from each row's black and black plus white, and from each rule. A
walk visits codes in proportion to exp(-error / temperature). So it spends equal time on every code
that fits, and its finds are close to a uniform sample of them.
"""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from common.compiled.arrays import empty, zeros
from common.compiled.inner import inner
from common.compiled.kernel import kernel
from common.compiled.splitmix import Stream, draw, scramble, stream_from
from common.compiled.vectors import shift
from common.deadline import Deadline
from common.rules.codes import Codes
from common.rules.history import History
from common.scoring.deltas import Deltas, error_deltas

Counts = NDArray[np.int64]

_SLOTS = 4096
# Quantiles of the exponential distribution: how far uphill a step may go at temperature 1.
_SLACK = -np.log((np.arange(_SLOTS) + 0.5) / _SLOTS)
_STEPS_PER_RECOLOURING = 3
# Steps per peg between finds, so that they are not all neighbours.
_THINNING = 4
# Blocks of the table that one call of the kernel may visit: a few tenths of a second.
_WORK_AT_ONCE = 2**23


class Walked(NamedTuple):
    """Each code's final error, and the codes that fitted on the way.

    `found_at` has the steps that had been tried at each find, and `tried` those in all.
    """

    errors: Counts
    finds: Codes
    found_at: Counts
    tried: int


class Walker:
    """Walks on one history. `counts_weight` weighs an error in black plus white against black."""

    def __init__(
        self, history: History, rng: Generator, deadline: Deadline, counts_weight: int = 1
    ) -> None:
        self._board, self._deadline = history.board, deadline
        self._table, self._stream = error_deltas(history, counts_weight), stream_from(rng)
        self.steps_at_once = _WORK_AT_ONCE // len(self._table)

    def errors(self, codes: Codes) -> Counts:
        return self.walk(codes, temperature=0, steps=0).errors

    def walk(self, codes: Codes, temperature: float, steps: int, quota: int = 0) -> Walked:
        """Move each of `codes` in place, for `steps` steps or until it has made `quota` finds.

        With no quota no finds are kept. With one, `steps` may be `steps_at_once` at most.
        """
        while steps > self.steps_at_once:
            self.walk(codes, temperature, self.steps_at_once)
            steps -= self.steps_at_once
        errors = np.empty(len(codes), dtype=np.int64)
        finds = np.empty((quota * len(codes), self._board.pegs), dtype=np.int16)
        found_at = np.empty(len(finds), dtype=np.int64)
        settings = self._stream, self._table, self._board.repeats, float(temperature), steps, quota
        found = tried = 0
        batch = max(1, self.steps_at_once // (steps + self._board.pegs))
        for first in range(0, len(codes), batch):
            self._deadline.check()
            some = slice(first, first + batch)
            found, tried = metropolis(
                *settings, codes[some], errors[some], finds, found_at, found, tried
            )
        return Walked(errors, finds[:found], found_at[:found], tried)


@kernel
def metropolis(
    stream: Stream,
    table: Deltas,
    repeats: bool,
    temperature: float,
    steps: int,
    quota: int,
    codes: Codes,
    errors: Counts,
    finds: Codes,
    found_at: Counts,
    found: int,
    tried: int,
) -> tuple[int, int]:
    """`Walker.walk` on a batch, by swaps and recolourings. Returns the new `found` and `tried`."""
    count, pegs = codes.shape
    blocks, height, _ = table.shape
    width = (height - 3) // (2 * pegs)
    held = empty(width, np.int64)
    seen = zeros(_SLOTS, np.uint64)
    for walker in range(count):
        now, trial = height - 2, height - 1
        error = _start(table, codes, walker, held)
        step, rested, last = 0, 0, found + (quota or 1)
        while step < steps and found < last:
            step += 1
            bits = np.int64(draw(stream))
            peg = other = (bits & 0xFFFF) * pegs >> 16
            old = np.int64(codes[walker, peg])
            if step % _STEPS_PER_RECOLOURING == 0:
                new = 1 + ((bits >> 16 & 0xFFFF) * (width - 1) >> 16)
                gained, lost = (
                    (pegs + held[new]) * width + new,
                    (pegs + held[old] - 1) * width + old,
                )
                if held[new] and not repeats:
                    continue
            else:
                other = (bits >> 16 & 0xFFFF) * pegs >> 16
                new = np.int64(codes[walker, other])
                gained, lost = other * width + old, other * width + new
            if new == old:
                continue
            tried += 1
            after = 0
            for block in range(blocks):
                at = block * height
                gains, losses = (
                    (at + peg * width + new, at + gained),
                    (at + peg * width + old, at + lost),
                )
                after += shift(table, at + trial, at + now, table, gains, losses)
            if after - error > temperature * _SLACK[bits >> 32 & _SLOTS - 1]:
                continue
            error, now, trial = after, trial, now
            codes[walker, other], codes[walker, peg] = old, new
            held[old] -= peg == other
            held[new] += peg == other
            if error == 0 and quota and step >= rested:
                key = np.uint64(walker)
                for peg in range(pegs):
                    finds[found, peg] = codes[walker, peg]
                    key = scramble(key) + np.uint64(codes[walker, peg])
                slot = np.int64(key) & _SLOTS - 1
                if seen[slot] != key:
                    found_at[found] = tried
                    seen[slot], found, rested = key, found + 1, step + _THINNING * pegs
        errors[walker] = error
    return found, tried


@inner
def _start(table: Deltas, codes: Codes, walker: int, held: Counts) -> int:
    """Count a code's colours into `held`, sum its errors into the first spare entry, total them."""
    pegs, width = codes.shape[1], len(held)
    blocks, height, _ = table.shape
    for each in range(width):
        held[each] = 0
    error = 0
    for peg in range(pegs):
        colour, error = np.int64(codes[walker, peg]), 0
        for block in range(blocks):
            at = block * height
            facts = at + peg * width + colour, at + (pegs + held[colour]) * width + colour
            so_far = at + height - (2 if peg else 3)
            error += shift(table, at + height - 2, so_far, table, facts, ())
        held[colour] += 1
    return error
