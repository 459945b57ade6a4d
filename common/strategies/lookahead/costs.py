"""Compiled: what parts cost under a `Criterion`."""

from typing import Any

import numpy as np

from common.compiled.inner import inner, int64
from common.compiled.vectors import float_bits, spread
from common.strategies.lookahead.criterion import EXPECTED_SIZE, MINIMAX, MOST_PARTS, Criterion


@inner
def combine(criterion: Criterion, cost: float, more: float) -> float:
    return (cost if cost > more else more) if criterion.measure == MINIMAX else cost + more


@inner
def least_cost(criterion: Criterion, size: int, parts: int) -> float:
    """The cost of splitting `size` secrets evenly, which no guess can beat."""
    each = int64(size / parts)  # Quicker than integer division.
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
