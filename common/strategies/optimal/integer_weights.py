"""Weights as whole numbers, so that the search compares costs exactly."""

import math
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from common.strategies.optimal.problem import Costs

_BITS = 40
_LARGEST_DENOMINATOR = 10**6


def whole_weights(real: NDArray[np.float64]) -> Costs:
    """Whole numbers in proportion to `real`: exactly, unless their sum would pass 2**40."""
    real = _without_denominators(real)
    real = np.ldexp(real, -math.frexp(real.max())[1])  # Now the sum cannot overflow.
    # Scaling by a power of two keeps integers exact, and rounding up keeps rare codes above 0.
    whole = np.ceil(np.ldexp(real, _BITS - math.frexp(real.sum())[1])).astype(np.int64)
    return whole // int(np.gcd.reduce(whole))


def _without_denominators(real: NDArray[np.float64]) -> NDArray[np.float64]:
    """Weights such as 0.1 and 2/3 as integers. Any others are left as they are."""
    scale = 1
    for weight in np.unique(real).tolist():
        simple = Fraction(weight).limit_denominator(_LARGEST_DENOMINATOR)
        scale = math.lcm(scale, simple.denominator)
        if not math.isclose(simple, weight, rel_tol=1e-15) or scale * weight > 2**_BITS:
            return real
    return np.rint(real * scale)
