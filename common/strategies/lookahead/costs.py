"""The four measures in a form that the search can bound.

Each part has a price, the measure of that part alone, and a split costs their sum or maximum.
Prices are convex, so no split is cheaper than an even one. They are also never negative, so a
partial sum is a lower bound; for that, `most-parts` adds the part's size to its price of -1.
"""

from typing import Any, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from common.compiled.inner import inner
from common.compiled.vectors import float_bits, spread
from common.rules.board import Board
from common.scoring.measures import MEASURES, Measure
from common.strategies.bounds import losing_feedbacks

MINIMAX, EXPECTED_SIZE, ENTROPY, MOST_PARTS = range(4)  # In the order of `Measure`.


class Criterion(NamedTuple):
    """How a guess is chosen."""

    measure: int
    prices: NDArray[np.float64]  # By the size of a part.
    feedbacks: int  # The most parts that a split can have.
    any_guess: bool  # Whether a code that cannot be the secret may be guessed.
    seed: int  # Orders tied guesses at random; with 0 the lowest wins.


def criterion_for(
    board: Board, measure: Measure, largest: int, any_guess: bool = True, seed: int = 0
) -> Criterion:
    """The criterion for sets of up to `largest` secrets."""
    sizes = np.arange(largest + 2, dtype=np.float64)
    prices = MEASURES[measure](sizes[:, None]) + sizes * (measure == "most-parts")
    number = get_args(Measure).index(measure)
    return Criterion(number, prices, losing_feedbacks(board) + 1, any_guess, seed)


@inner
def combine(criterion: Criterion, cost: float, more: float) -> float:
    return (cost if cost > more else more) if criterion.measure == MINIMAX else cost + more


@inner
def least_cost(criterion: Criterion, size: int, parts: int) -> float:
    """The cost of splitting `size` secrets evenly, which no guess can beat."""
    each = int(size / parts)  # Quicker than integer division.
    larger = size - each * parts
    if criterion.measure == MINIMAX:
        return float(each + (larger > 0))
    return float((parts - larger) * criterion.prices[each] + larger * criterion.prices[each + 1])


@inner
def estimate(criterion: Criterion, sizes: Any) -> Any:
    """The prices of 64 parts of under 256 secrets, for a measure that sums. None is too high."""
    if criterion.measure == MOST_PARTS:
        return spread(sizes - (sizes > 0), np.float32)
    size = spread(sizes, np.float32)
    if criterion.measure == EXPECTED_SIZE:
        return size * size
    # Read as an integer, a float is log2 joined by straight lines between powers of two. The cubic
    # adds the curvature, falling short by more than rounding can add, and by less than 0.003.
    bits = float_bits(size)
    fraction = spread(bits & 0x7FFFFF, np.float32) * 2.0**-23
    curvature = (fraction * fraction - fraction) * (fraction * 0.156 - 0.415)
    return size * (spread(bits & 0x7FFFFFFF, np.float32) * 2.0**-23 - 127 + curvature)
