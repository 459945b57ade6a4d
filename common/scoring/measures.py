"""The measures of a guess, from the sizes of the parts into which it splits a set of codes."""

from collections.abc import Callable
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Measure = Literal["minimax", "expected-size", "entropy", "most-parts"]


def plogp(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each value times its binary logarithm, which is 0 at 0."""
    terms: NDArray[np.float64] = values * np.log2(np.where(values > 0, values, 1))
    return terms


# Each takes the sizes of the parts, a guess to a row, and gives the costs: lower is better.
MEASURES: dict[Measure, Callable[[NDArray[np.float64]], Any]] = {
    "minimax": lambda sizes: sizes.max(axis=1),
    "expected-size": lambda sizes: (sizes**2).sum(axis=1),
    "entropy": lambda sizes: plogp(sizes).sum(axis=1),
    "most-parts": lambda sizes: -np.count_nonzero(sizes, axis=1),
}

# Fitted to games on boards from 4x6 to 8x12. Play is not sensitive to either.
_CODES_TOLD_APART = 8
_BRANCHING = 14


def guesses_left(codes: NDArray[np.float64]) -> NDArray[np.float64]:
    """An estimate of the guesses still needed when so many `codes` fit.

    It is exact for one code and for two, and a logarithm, as entropy is, for many. The first term
    is the mean when one guess may win and otherwise tells every code apart. The second grows once
    there are too many codes for that.
    """
    codes = np.maximum(codes, 1)
    excess = np.hypot(1, np.maximum(codes - 2, 0) / _CODES_TOLD_APART)
    left: NDArray[np.float64] = 2 - 1 / codes + np.log(excess) / np.log(_BRANCHING)
    return left
