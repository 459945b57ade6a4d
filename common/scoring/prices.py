"""Kernels that price the way in which a guess splits a set of codes.

They read feedback tables, a guess to a row.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from common.compiled.arrays import empty, zeros
from common.compiled.inner import inner, int64
from common.compiled.kernel import kernel

Table = NDArray[np.int32]
Costs = NDArray[np.float64]
Counts = NDArray[np.uint32]

# Of a large part, only this many codes are tried as the reply.
_OWN_REPLIES = 128


class Prices(NamedTuple):
    """A part of n codes costs `of_size[n]`, and each code that the guess hits earns `bonus`.

    The parts that black key pegs alone would make are charged too, at `black_weight`.
    """

    of_size: Costs
    bonus: float
    black_weight: float


@kernel
def split_costs(table: Table, prices: Prices, pegs: int) -> Costs:
    guesses, count = table.shape
    price, win = prices.of_size, pegs * (pegs + 1)
    costs = empty(guesses, np.float64)
    sizes = zeros(win + 1, np.uint32)
    every = empty(count, np.uint32)
    for code in range(count):
        every[code] = code
    for guess in range(guesses):
        for code in range(count):
            sizes[np.uint32(table[guess, code])] += 1
        cost = -prices.bonus * sizes[win]
        for black in range(pegs + 1 if prices.black_weight else 0):
            alike = int64(0)
            for white in range(pegs + 1 - black):
                alike += sizes[black * (pegs + 1) + white]
            cost += prices.black_weight * price[alike]
        costs[guess] = _add_prices(cost, sizes, price, table, guess, every, count)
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
