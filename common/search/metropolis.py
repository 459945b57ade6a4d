"""The kernel of the Metropolis walk.

At a steady temperature a walk spends equal time on every code of equal error, so its finds are
close to a uniform sample of the codes that fit.
"""

import numpy as np
from numpy.typing import NDArray

from common.compiled.inner import inner
from common.compiled.kernel import kernel
from common.compiled.splitmix import Stream, draw, scramble
from common.compiled.vectors import shift
from common.rules.codes import Codes
from common.scoring.deltas import Deltas

_SLOTS = 4096
# Quantiles of the exponential distribution: how far uphill a step may go at temperature 1.
_SLACK = -np.log((np.arange(_SLOTS) + 0.5) / _SLOTS)
_STEPS_PER_RECOLOURING = 3
# Steps per peg between finds, so that they are not all neighbours.
_THINNING = 4


@kernel
def metropolis(
    stream: Stream,
    table: Deltas,
    repeats: bool,
    temperature: float,
    steps: int,
    quota: int,
    codes: Codes,
    finds: Codes,
    found_at: NDArray[np.int64],
) -> tuple[int, int]:
    """Move each code by swaps and recolourings, until `steps` are tried or `quota` codes found.

    `table` is from `error_deltas`. Returns the number of `finds` written, and the steps tried.
    `found_at` gets the steps that had been tried at each find.
    """
    count, pegs = codes.shape
    blocks, height, _ = table.shape
    width = (height - 3) // (2 * pegs)
    held = np.empty(width, np.int64)
    seen = np.zeros(_SLOTS, np.uint64)
    found = tried = 0
    for walker in range(count):
        now, trial = height - 2, height - 1
        error = _start(table, codes, walker, held)
        step, rested, last = 0, 0, found + quota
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
            if error == 0 and step >= rested:
                key = np.uint64(walker)
                for peg in range(pegs):
                    finds[found, peg] = codes[walker, peg]
                    key = scramble(key) + np.uint64(codes[walker, peg])
                slot = np.int64(key) & _SLOTS - 1
                if seen[slot] != key:
                    found_at[found] = tried
                    seen[slot], found, rested = key, found + 1, step + _THINNING * pegs
    return found, tried


@kernel
def total_errors(table: Deltas, codes: Codes) -> NDArray[np.int64]:
    """The error of each code, as the walk measures it."""
    held = np.empty((table.shape[1] - 3) // (2 * codes.shape[1]), np.int64)
    errors = np.empty(len(codes), np.int64)
    for code in range(len(codes)):
        errors[code] = _start(table, codes, code, held)
    return errors


@inner
def _start(table: Deltas, codes: Codes, walker: int, held: NDArray[np.int64]) -> int:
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
