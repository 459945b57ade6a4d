"""Intervals and tests for run times. A game is one observation, since its positions share rows."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from runs.analysis.inference import LEVEL, Clusters, Interval, Values, estimate
from runs.kinds.bench.runs import Runs

Measure = Literal["evaluations", "seconds"]

_RESAMPLES = 1000
_LEAST_GAMES = 5  # With fewer, resampling shows next to nothing of the spread.
_CONTINUOUS = 1e-18  # Unlike guesses, run times have no coarse steps that could hide their spread.


@dataclass(frozen=True)
class Ratio:
    """The geometric mean of this search's `measure` over the baseline's, on the same positions.

    `censored` counts the pairs in which either missed its goal. `p` is from Wilcoxon's signed-rank
    test, and `p_holm` is corrected for all the ratios reported with it. `a12` is Vargha and
    Delaney's: the chance that a run of this search takes more than any one of the baseline's.
    """

    baseline: str
    measure: Measure
    pairs: int
    censored: int
    ratio: float
    ci: Interval | None
    a12: float
    p: float | None
    p_holm: float | None = None


def ratio_of(
    ours: Runs, theirs: Runs, baseline: str, measure: Measure, *, tested: bool = True
) -> Ratio | None:
    """It has a `p` only if `tested`: with ties among a few games, SciPy takes a second for one."""
    from scipy.stats import mannwhitneyu

    _, own_rows, their_rows = np.intersect1d(ours["pair"], theirs["pair"], return_indices=True)
    if not len(own_rows):
        return None
    ours, theirs = ours.where(own_rows), theirs.where(their_rows)
    own, their = ours.cost(measure), theirs.cost(measure)
    miss = max(ours.ceiling(measure), theirs.ceiling(measure))  # Giving up early gains nothing.
    logs = np.log(np.minimum(own, miss) / np.minimum(their, miss))
    mean = estimate(logs, ours["game"], _CONTINUOUS)
    ci = mean.ci and (_exp(mean.ci[0]), _exp(mean.ci[1]))
    censored = int((~(ours["reached"] & theirs["reached"])).sum())
    p = _signed_rank_p(logs, ours["game"]) if tested else None
    a12 = float(mannwhitneyu(own, their, method="asymptotic").statistic) / len(logs) ** 2
    return Ratio(baseline, measure, len(logs), censored, _exp(mean.mean), ci, a12, p)


def _exp(log: float) -> float:
    return float(np.exp(np.clip(log, -100, 100)))  # Two games can give an interval past any float.


def _signed_rank_p(logs: Values, games: Clusters) -> float | None:
    """Wilcoxon's test of each game's mean."""
    from scipy.stats import wilcoxon

    _, _, members, sizes = np.unique_all(games)
    if len(sizes) < 2:
        return None
    means = (np.bincount(members, weights=logs) / sizes).round(12)  # So that ties are exact.
    return float(wilcoxon(means[means != 0]).pvalue) if means.any() else 1.0


def quotient(
    above: Values, below: NDArray[np.bool_] | Values, games: Clusters
) -> tuple[float | None, Interval | None]:
    """The sum of `above` over that of `below`, and its percentile bootstrap interval by game."""
    if not below.any():
        return None, None
    members = np.unique_inverse(games).inverse_indices
    sums = np.array([np.bincount(members, weights=column) for column in (above, below)])
    value, count = float(sums[0].sum() / sums[1].sum()), sums.shape[1]
    if count < _LEAST_GAMES:
        return value, None
    rng = np.random.default_rng(0)  # The same records give the same interval.
    drawn = (sums.take(rng.integers(count, size=count), axis=1) for _ in range(_RESAMPLES))
    tops, bottoms = np.transpose([resample.sum(axis=1) for resample in drawn])
    resampled = np.divide(tops, bottoms, out=np.full(_RESAMPLES, np.inf), where=bottoms > 0)
    low, high = np.quantile(resampled, [LEVEL / 2, 1 - LEVEL / 2], method="nearest")
    return value, (float(low), float(high)) if high < np.inf else None
