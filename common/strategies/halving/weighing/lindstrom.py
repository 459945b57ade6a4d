"""Weighings that are fixed in advance: 2^r - 1 of them settle r * 2^(r-1) coins.

After B. Lindström, "On a combinatorial problem in number theory", 1965. Weighings and bundles of
coins are both numbered from 1, and a number is read as the set of its bits. Whether a coin of
bundle b is in weighing w depends only on w & b. So in the alternating sum over the weighings within
b, every bundle that lacks a bit of b cancels, and the coins of b show as the digits of a number.
"""

from itertools import count

import numpy as np
from numpy.typing import NDArray

from common.errors import Contradiction


class Design:
    """Weighings for `coins` coins that each weigh from 0 to `base - 1`.

    `pans[w]` marks the coins in weighing w. Weighing 0 is empty.
    """

    def __init__(self, coins: int, base: int) -> None:
        self._base = base
        self._digits: list[tuple[int, int]] = []  # Each coin's bundle and place value.
        for bundle in count(1):
            value = 1
            while value <= 2 ** (bundle.bit_count() - 1) and len(self._digits) < coins:
                self._digits.append((bundle, value))
                value *= base
            if len(self._digits) == coins:
                break
        self._numbers = np.arange(bundle + 1)
        self.pans = np.empty((bundle + 1, coins), dtype=np.bool_)
        for coin, (bundle, value) in enumerate(self._digits):
            odd, _ = self._within(bundle)
            self.pans[:, coin] = np.isin(self._numbers & bundle, odd[:value])

    def decode(self, totals: NDArray[np.int64]) -> NDArray[np.int64]:
        """The weight of each coin, from the total of each weighing."""
        left, weights = totals.copy(), np.zeros(len(self._digits), dtype=np.int64)
        for coin, (bundle, value) in reversed(list(enumerate(self._digits))):
            odd, even = self._within(bundle)
            weights[coin] = (left[odd].sum() - left[even].sum()) // value
            if not 0 <= weights[coin] < self._base:
                raise Contradiction
            left -= weights[coin] * self.pans[:, coin]
        return weights

    def _within(self, bundle: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The subsets of `bundle` with an odd number of bits, and those with an even number."""
        subsets = self._numbers[self._numbers & ~bundle == 0]
        odd = np.bitwise_count(subsets) % 2 == 1
        return subsets[odd], subsets[~odd]
