"""The four measures as costs: each part has a price, and a split costs their sum or maximum."""

from typing import Any, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from common.compiled.inner import inner
from common.compiled.vectors import float_bits, spread
from common.rules.board import Board
from common.search.choosers import Measure
from common.strategies.bounds import losing_feedbacks

MINIMAX, EXPECTED_SIZE, ENTROPY, MOST_PARTS = range(4)  # In the order of `Measure`.


class Rule(NamedTuple):
    """How a guess is chosen."""

    measure: int
    prices: NDArray[np.float64]  # By the size of a part.
    feedbacks: int  # The most parts that a split can have.
    any_guess: bool  # Whether a code that cannot be the secret may be guessed.
    seed: int  # Orders tied guesses at random; with 0 the lowest wins.


def rule_for(
    board: Board, measure: Measure, largest: int, any_guess: bool = True, seed: int = 0
) -> Rule:
    """The rule for sets of up to `largest` secrets."""
    number = get_args(Measure).index(measure)
    return Rule(number, _prices(number, largest), losing_feedbacks(board) + 1, any_guess, seed)


def _prices(measure: int, largest: int) -> NDArray[np.float64]:
    """The price of a part of each size. All are convex, so an even split is the cheapest."""
    size = np.arange(largest + 2, dtype=np.float64)
    if measure == ENTROPY:
        return size * np.log2(np.maximum(size, 1))
    if measure == MOST_PARTS:
        return np.maximum(size - 1, 0)
    return size**2 if measure == EXPECTED_SIZE else size


@inner
def combine(rule: Rule, cost: float, more: float) -> float:
    return (cost if cost > more else more) if rule.measure == MINIMAX else cost + more


@inner
def least_cost(rule: Rule, size: int, parts: int) -> float:
    """The cost of splitting `size` secrets evenly, which no guess can beat."""
    each = int(size / parts)  # Quicker than integer division.
    larger = size - each * parts
    if rule.measure == MINIMAX:
        return float(each + (larger > 0))
    return float((parts - larger) * rule.prices[each] + larger * rule.prices[each + 1])


@inner
def estimate(rule: Rule, sizes: Any) -> Any:
    """The prices of 64 parts of under 256 secrets, for a measure that sums. None is too high."""
    if rule.measure == MOST_PARTS:
        return spread(sizes - (sizes > 0), np.float32)
    size = spread(sizes, np.float32)
    if rule.measure == EXPECTED_SIZE:
        return size * size
    # A float's bits hold its logarithm, but for a bow between powers of two. The cubic stays
    # below that bow by more than rounding can add, and by less than 0.003.
    bits = float_bits(size)
    fraction = spread(bits & 0x7FFFFF, np.float32) * 2.0**-23
    bow = (fraction * fraction - fraction) * (fraction * 0.156 - 0.415)
    return size * (spread(bits & 0x7FFFFFFF, np.float32) * 2.0**-23 - 127 + bow)
