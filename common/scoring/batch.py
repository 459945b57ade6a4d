"""Compiled batch scoring: many guesses against many codes."""

import numpy as np
from numpy.typing import NDArray

from common.compiled.arrays import empty, zeros
from common.compiled.kernel import kernel
from common.compiled.vectors import load, spread, store
from common.rules.codes import Codes
from common.scoring.deltas import LANES


@kernel
def feedback_table(guesses: Codes, codes: Codes, colours: int, whites: bool) -> NDArray[np.int32]:
    """`black * (pegs + 1) + white` for each guess (row) against each code (column)."""
    count, pegs = codes.shape
    # A vector of codes at a time, with a row for each of their pegs and for each colour's count.
    blocks = (count + LANES - 1) // LANES
    by_peg = zeros((blocks, pegs * LANES), np.int16)
    by_colour = zeros((blocks, (colours + 1) * LANES), np.int16)
    for code in range(count):
        block, lane = code // LANES, code % LANES
        for peg in range(pegs):
            by_peg[block, peg * LANES + lane] = colour = codes[code, peg]
            by_colour[block, np.uint64(colour * LANES + lane)] += 1

    table, keys = empty((len(guesses), count), np.int32), empty((2, blocks * LANES), np.int16)
    used, earlier = zeros(colours + 1, np.int16), empty(pegs, np.int16)
    black_step = np.int32(pegs if whites else pegs + 1)  # A black peg is also a shared one.
    for guess in range(len(guesses)):
        for peg in range(pegs):
            earlier[peg] = used[guesses[guess, peg]]  # Pegs of the same colour.
            used[guesses[guess, peg]] += 1
        for block in range(blocks):
            black = shared = spread(0, np.int16)
            for peg in range(pegs):
                colour = guesses[guess, peg]
                black += load(by_peg, block, peg * LANES) == colour
                if whites:
                    shared += load(by_colour, block, colour * LANES) > earlier[peg]
            store(keys, 0, block * LANES, black)
            store(keys, 1, block * LANES, shared)
        for code in range(count):
            table[guess, code] = black_step * keys[0, code] + keys[1, code]
        for peg in range(pegs):
            used[guesses[guess, peg]] = 0
    return table


@kernel
def part_sizes(table: NDArray[np.int32], feedbacks: int) -> NDArray[np.int32]:
    """For each row of a feedback table, how often each of its values occurs, padded with 0."""
    guesses, count = table.shape
    sizes = zeros((guesses, min(count, feedbacks)), np.int32)
    tally = zeros(feedbacks, np.int32)
    for guess in range(guesses):
        for code in range(count):
            tally[np.uint32(table[guess, code])] += 1
        parts = np.uint64(0)
        for place in range(sizes.shape[1]):  # Through the values or the row, whichever is shorter.
            feedback = np.uint32(place if feedbacks <= count else table[guess, place])
            sizes[guess, parts] = size = tally[feedback]
            parts, tally[feedback] = parts + np.uint64(size > 0), 0
    return sizes
