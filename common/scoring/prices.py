"""Kernels that price the way in which a guess splits a set of codes.

They read feedback tables, a guess to a row. `price[n]` is the cost of a part of n codes, for n up
to all of them, and the part with the feedback `win` costs `bonus` less.
"""

import numpy as np
from numpy.typing import NDArray

from common.compiled.arrays import empty, zeros
from common.compiled.inner import inner, int64
from common.compiled.kernel import kernel
from common.compiled.vectors import shift
from common.rules.codes import Codes
from common.scoring.deltas import LANES, Deltas

Table = NDArray[np.uint16]
Costs = NDArray[np.float64]
Counts = NDArray[np.uint32]

# Of a large part, only this many codes are tried as the reply.
_OWN_REPLIES = 128


@kernel
def feedbacks(guesses: Codes, deltas: Deltas) -> Table:
    """The feedback table for the codes behind `feedback_deltas`, padded to whole blocks."""
    count, pegs = guesses.shape
    blocks, height, _ = deltas.shape
    width = (height - 3) // (2 * pegs)
    repeated = empty((count, pegs), np.int64)
    held = zeros(width, np.int64)
    for guess in range(count):
        for peg in range(pegs):
            colour = guesses[guess, peg]
            repeated[guess, peg] = (pegs + held[colour]) * width + colour
            held[colour] += 1
        for peg in range(pegs):
            held[guesses[guess, peg]] = 0
    table = zeros((count, blocks * LANES), np.uint16)
    for block in range(blocks):
        at = block * height
        for guess in range(count):
            row = guess * blocks + block
            for peg in range(pegs):
                facts = at + peg * width + guesses[guess, peg], at + repeated[guess, peg]
                shift(table, row, row, deltas, facts, ())
    return table


@kernel
def split_costs(table: Table, price: Costs, win: int, bonus: float) -> Costs:
    guesses, count = len(table), len(price) - 1
    costs = empty(guesses, np.float64)
    sizes = zeros(win + 1, np.uint32)
    every = empty(count, np.uint32)
    for code in range(count):
        every[code] = code
    for guess in range(guesses):
        for code in range(count):
            sizes[table[guess, code]] += 1
        costs[guess] = _add_prices(-bonus * sizes[win], sizes, price, table, guess, every, count)
    return costs


@kernel
def two_step_cost(first: Table, table: Table, price: Costs, win: int) -> float:
    """The guesses still needed after the one whose feedbacks are `first`, with the best replies.

    `table` has a row for each code as a guess, in order, and then the other replies to try.
    """
    guesses, count = len(table), len(price) - 1
    part = empty(count, np.uint32)
    sizes = zeros(win + 1, np.uint32)
    done = zeros(win + 1, np.bool_)
    done[win] = True
    total = 0.0
    for lead in range(count):
        if done[first[lead]]:
            continue
        done[first[lead]], size = True, int64(0)
        for code in range(lead, count):
            part[size] = code
            size += first[code] == first[lead]
        best, own = np.inf, size if size < _OWN_REPLIES else _OWN_REPLIES
        for reply in range(own + guesses - count):
            row = int64(part[reply]) if reply < own else count + reply - own
            for member in range(size):
                sizes[table[row, part[member]]] += 1
            cost = _add_prices(size - price[sizes[win]], sizes, price, table, row, part, size)
            best = cost if cost < best else best
            # A reply that tells every code apart takes 2 guesses each, or one fewer if it may win.
            if best <= 2 * size - (reply < own - 1):
                break
        total += best
    return total


@inner
def _add_prices(
    cost: float, sizes: Counts, price: Costs, table: Table, row: int, codes: Counts, count: int
) -> float:
    """`cost` plus the prices of the `sizes` that `count` of `codes` made in `row`. It clears them.

    It visits the codes or the feedbacks, whichever are fewer.
    """
    few = count < len(sizes) - 1
    for at in range(count if few else len(sizes)):
        feedback = np.uint32(table[row, codes[at]] if few else at)
        cost += price[sizes[feedback]]
        sizes[feedback] = 0
    return cost
