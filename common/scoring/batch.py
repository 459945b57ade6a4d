"""Compiled batch scoring: many guesses against many codes."""

import numpy as np
from numpy.typing import NDArray

from common.compiled.arrays import zeros
from common.compiled.kernel import kernel
from common.rules.codes import Codes


@kernel
def feedback_table(guesses: Codes, codes: Codes, colours: int, whites: bool) -> NDArray[np.int32]:
    """`black * (pegs + 1) + white` for each guess (row) against each code (column)."""
    count, pegs = codes.shape
    # A peg or a colour to a row, so that the inner loops run along the codes and vectorise.
    by_peg = zeros((pegs, count), np.int16)
    by_colour = zeros((colours + 1, count), np.int16)
    for code in range(count):
        for peg in range(pegs):
            by_peg[peg, code] = codes[code, peg]
            by_colour[codes[code, peg], code] += 1

    table = zeros((len(guesses), count), np.int32)
    used = zeros(colours + 1, np.int16)
    black_step = np.int32(pegs if whites else pegs + 1)  # A black peg is also a shared one.
    for guess in range(len(guesses)):
        feedback = table[guess]
        for peg in range(pegs):
            colour = guesses[guess, peg]
            used[colour] += 1
            placed, held, needed = by_peg[peg], by_colour[colour], used[colour]
            for code in range(count):
                shared = whites & (held[code] >= needed)
                feedback[code] += black_step * (placed[code] == colour) + shared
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
            tally[table[guess, code]] += 1
        parts = 0
        for code in range(count):
            feedback = table[guess, code]
            if tally[feedback]:
                sizes[guess, parts] = tally[feedback]
                tally[feedback] = 0
                parts += 1
    return sizes
