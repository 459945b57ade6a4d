"""Intervals and tests that keep their level on a few games, and on games that are not independent.

Numbers of guesses are whole and lie close together, so a small sample often shows far too little
spread, or none. Student's method is therefore never allowed to claim more than a normal interval
would with about four more games, each one guess off the mean. Agresti and Coull (1998) mend the
interval for a proportion in the same way. The difference fades as the games grow in number.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

Interval = tuple[float, float]
Values = NDArray[np.floating]
Clusters = NDArray[np.integer]

LEVEL = 0.05
Z = 1.959963984540054  # The normal quantile for LEVEL.
POWER = 0.8
# The `unseen` of games whose luck is taken out. They stray far less than a guess from their mean,
# and with this value intervals still cover the true mean of `simple`, whose games stray most.
UNSEEN_WITHOUT_LUCK = 0.5
_TIE = 1e-9


@dataclass(frozen=True)
class Estimate:
    """A mean with its standard `error`, from what is worth `count` independent observations.

    `above` and `below` count the observations on each side of 0. `unseen` is the sum of squares
    that the sample may have missed.
    """

    mean: float
    error: float | None
    count: float
    above: int
    below: int
    unseen: float

    @property
    def ci(self) -> Interval | None:
        """The 95% interval, or None for a single observation."""
        from scipy.special import stdtrit

        if self.error is None:
            return None
        student = float(stdtrit(self._freedom, 1 - LEVEL / 2)) * self.error
        return self._around(max(student, Z * self._padded(self.error)))

    @property
    def p(self) -> float | None:
        """Of paired differences, the two-sided p for a true mean of 0."""
        from scipy.special import ndtr, stdtr

        if self.error is None:
            return None
        student = stdtr(self._freedom, -abs(self.mean) / max(self.error, _TIE))
        normal = ndtr(-abs(self.mean) / self._padded(self.error))
        # Equal solvers would give k differences of one sign this often, whatever their sizes.
        signs = 0.5 ** (self.above + self.below)
        return min(1.0, 2 * float(max(student, normal, signs)))

    @property
    def paired_ci(self) -> Interval | None:
        """Of paired differences, the interval. It holds 0 unless the test rejects that."""
        if (ci := self.ci) is None or (self.p or 0) < LEVEL or ci[0] <= 0 <= ci[1]:
            return ci
        return self._around(abs(self.mean))

    @property
    def sign_p(self) -> float | None:
        """Of paired differences, the p of the exact sign test."""
        from scipy.special import bdtr

        if self.error is None:
            return None
        fewer, untied = min(self.above, self.below), self.above + self.below
        return min(1.0, 2 * float(bdtr(fewer, untied, 0.5)))

    def growth_to_settle(self, tests: int) -> float | None:
        """By what factor the sample must grow to show a true difference of this size, with POWER.

        The difference has to pass the strictest step of Holm's correction for so many `tests`.
        """
        from scipy.special import ndtri

        if self.error is None or abs(self.mean) < _TIE:
            return None
        errors = float(ndtri(1 - LEVEL / 2 / tests) + ndtri(POWER))
        growth = (errors * max(self.error, self._padded(self.error)) / self.mean) ** 2
        return max(growth, math.log2(2 * tests / LEVEL) / (self.above + self.below))

    @property
    def _freedom(self) -> float:
        return max(1, self.count - 1)

    def _padded(self, error: float) -> float:
        squares = error**2 * self.count * (self.count - 1)
        return math.sqrt(squares + self.unseen) / self.count

    def _around(self, margin: float) -> Interval:
        return self.mean - margin, self.mean + margin


def estimate(values: Values, clusters: Clusters | None = None, unseen: float = Z**2) -> Estimate:
    """The mean of `values`, of which those with the same number in `clusters` are one observation.

    The error is the jackknife's, leaving out a cluster at a time, and the count is Kish's. With
    clusters of one size, they are Student's error and the number of clusters.
    """
    if clusters is None:
        sums, sizes = values.astype(np.float64), np.broadcast_to(1.0, len(values))
    else:
        members = np.unique_inverse(clusters).inverse_indices
        sums = np.bincount(members, weights=values).astype(np.float64)
        sizes = np.bincount(members).astype(np.float64)
    mean, error = float(sums.sum() / len(values)), None
    if len(sums) > 1:
        shifts = (sums - sizes * mean) / (len(values) - sizes)
        error = math.sqrt(np.square(shifts).sum() * (1 - 1 / len(sums)))
    count = len(values) ** 2 / float(np.square(sizes).sum())
    above, below = int((sums > _TIE).sum()), int((sums < -_TIE).sum())
    return Estimate(mean, error, count, above, below, unseen)


def margin(ci: Interval | None) -> float | None:
    return (ci[1] - ci[0]) / 2 if ci else None


def format_p(p: float | None) -> str:
    return "" if p is None else "<0.001" if p < 0.001 else f"{p:.3f}"


def cost_interval(total: float, squares: float, count: int, independent: float) -> Interval | None:
    """The 95% interval for the mean of `count` costs, worth `independent` observations.

    Costs are positive and skewed, so it is Student's interval for the logarithm of the mean.
    """
    from scipy.special import stdtrit

    if independent < 2 or total <= 0:
        return None
    mean = total / count
    variance = max(0, squares - total * mean) / (count - 1)
    reach = float(stdtrit(independent - 1, 1 - LEVEL / 2)) * math.sqrt(variance / independent)
    return mean * math.exp(-reach / mean), mean * math.exp(reach / mean)


def holm(p_values: Mapping[int, float | None]) -> dict[int, float]:
    """Holm's correction of those that are known. SciPy has only the false discovery rate."""
    known = sorted((float(p), key) for key, p in p_values.items() if p is not None)
    scaled = (min(1.0, p * (len(known) - rank)) for rank, (p, _) in enumerate(known))
    return {key: p for (_, key), p in zip(known, accumulate(scaled, max), strict=True)}
