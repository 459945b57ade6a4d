"""Hill climbing on a guess, which prices every colour of a peg in one pass over the codes.

With the peg taken out, each code has some black and some black plus white: its cell. A colour
raises the second for the codes that have a peg of it to spare, and the first for those that have
it in that hole.
"""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from common.compiled.arrays import empty, zeros
from common.compiled.inner import allocating, inner
from common.compiled.kernel import kernel
from common.compiled.splitmix import Stream, fraction
from common.compiled.vectors import load, store
from common.rules.board import Board
from common.rules.codes import Codes, colour_counts
from common.scoring.deltas import LANES
from common.scoring.prices import Costs, Prices

Shorts = NDArray[np.int16]
Palette = NDArray[np.int64]

MOST_CODES = 2**15 - 1  # The sizes of parts are kept in 16 bits.
_TIE = 1e-7


class Sample(NamedTuple):
    """Codes laid out for `climb`. On a black-only board the counts of colours are left at 0."""

    by_peg: Shorts
    counts: Shorts  # By code and colour, in whole vectors.
    by_colour: Shorts

    @classmethod
    def of(cls, codes: Codes, board: Board) -> Self:
        counts = np.zeros((len(codes), LANES * (board.colours // LANES + 1)), np.int16)
        counts[:, : board.colours + 1] = colour_counts(codes, board) * board.whites
        return cls(codes.T.copy(), counts, counts.T.copy())


@kernel
def climb(
    stream: Stream,
    guess: Codes,
    sample: Sample,
    palette: Palette,
    repeats: bool,
    prices: Prices,
    sweeps: int,
) -> None:
    """Give each peg in turn the cheapest of the first `palette[peg]` colours, `sweeps` times over.

    Prices are those of `split_costs`. Ties are broken at random.
    """
    pegs, size = sample.by_peg.shape
    held, scores = zeros((1, len(sample.by_colour)), np.int16), zeros((2, size), np.int16)
    for peg in range(pegs):
        _score(scores, sample, held, peg, guess[peg], np.int16(1))
    for turn in range(pegs * sweeps):
        peg = turn % pegs
        best = guess[peg]
        _score(scores, sample, held, peg, best, np.int16(-1))
        costs = _colour_costs(scores, sample, held, peg, palette[peg], prices)
        least = np.inf
        for colour in range(1, len(costs)):
            cost = costs[colour] + _TIE * fraction(stream)
            if cost < least and (repeats or not held[0, colour]):
                least, best = cost, np.int16(colour)
        guess[peg] = best
        _score(scores, sample, held, peg, best, np.int16(1))


@inner
def _score(
    scores: Shorts, sample: Sample, held: Shorts, peg: int, colour: np.int16, sign: np.int16
) -> None:
    """Put a peg into the guess, or take it out. `scores` are black, and black plus white."""
    others = np.int16(held[0, colour] - (sign < 0))
    held[0, colour] += sign
    there, counts = sample.by_peg[peg], sample.by_colour[colour]
    for code in range(len(there)):
        scores[0, code] += sign * (there[code] == colour)
    for code in range(len(there)):
        scores[1, code] += sign * (counts[code] > others)


@allocating
def _colour_costs(
    scores: Shorts, sample: Sample, held: Shorts, peg: int, colours: int, prices: Prices
) -> Costs:
    """The cost of the guess with each colour in the hole `peg`, which is empty."""
    black, shared, there, counts = scores[0], scores[1], sample.by_peg[peg], sample.counts
    low, high, least, most = black[0], black[0], shared[0], shared[0]
    for code in range(len(black)):
        low, high = min(low, black[code]), max(high, black[code])
        least, most = min(least, shared[code]), max(most, shared[code])
    stride = most - least + 2
    cells, width = (high - low + 2) * stride, counts.shape[1]
    # By cell and colour, the codes that gain a shared peg, and those that move for a black one.
    raised, moved = zeros((cells + 1, width), np.int16), zeros((cells, width), np.int16)
    sizes = zeros(cells, np.int16)
    for code in range(len(black)):
        cell = np.uint64((black[code] - low) * stride + shared[code] - least)
        sizes[cell] += 1
        for at in range(0, colours + 1, LANES):
            gains = load(counts, code, at) > load(held, 0, at)
            store(raised, cell + np.uint64(1), at, load(raised, cell + np.uint64(1), at) + gains)
        own = np.uint64(there[code])
        cell += np.uint64(counts[code, own] > held[0, own])
        moved[cell, own] -= 1
        moved[cell + np.uint64(stride), own] += 1
    costs, alike = zeros(colours + 1, np.float64), empty(colours + 1, np.uint16)
    for first in range(0, cells, stride):  # The cells with one number of blacks.
        bonus = prices.bonus if low + first // stride == len(sample.by_peg) else 0.0
        for colour in range(colours + 1):
            alike[colour] = 0
        for at in range(first, first + stride):
            for colour in range(colours + 1):
                gained = raised[at, colour] - raised[at + 1, colour] + moved[at, colour]
                size = np.uint16(sizes[at] + gained)
                costs[colour] += prices.of_size[size] - bonus * size
                alike[colour] += size
        for colour in range(colours + 1):
            costs[colour] += prices.black_weight * prices.of_size[alike[colour]]
    return costs
