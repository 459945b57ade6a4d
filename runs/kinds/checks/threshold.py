"""The number of rows at which half of the `random` family's instances are satisfiable."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from common import Board
from csp.instances.moment import first_moment_rows
from runs.analysis.inference import Interval, Z
from runs.records import board_fields, board_of

_MIDPOINTS_A_GAP, _SLOPES = 50, 100


class Share(NamedTuple):
    """The instances with so many `rows`, by their verdict."""

    rows: int
    satisfiable: int
    unsatisfiable: int
    unknown: int


@dataclass(frozen=True, kw_only=True)
class Threshold:
    """`rows` is the midpoint of a logistic curve, which falls by `slope` in log-odds with each row.

    It is None unless both verdicts occur, and so is the slope unless they overlap. The 95% interval
    `ci` holds whichever way the undecided instances would fall, and is None if the rows tried do
    not bound it. At `first_moment` rows, one code is expected to fit.
    """

    board: str
    repeats: bool
    whites: bool
    guess_repeats: bool
    instances: int
    unknown: int
    rows: float | None
    ci: Interval | None
    slope: float | None
    first_moment: float | None
    shares: list[Share]

    @property
    def setting(self) -> str:
        return str(board_of(vars(self)))


class Fit(NamedTuple):
    midpoint: float
    slope: float
    low: float
    high: float


def threshold(board: Board, verdicts: Mapping[int, Counter[str]]) -> Threshold:
    """From the `verdicts` of the instances at each number of rows."""
    shares = [
        Share(rows, *(verdicts[rows][name] for name in Share._fields[1:]))
        for rows in sorted(verdicts)
    ]
    rows, yes, no, unknown = np.array(shares, dtype=float).T
    fit = ci = None
    if yes.any() and no.any():
        fit = fit_logistic(rows, yes, no)
        low = min(fit.low, fit_logistic(rows, yes, no + unknown).low)
        high = max(fit.high, fit_logistic(rows, yes + unknown, no).high)
        ci = (low, high) if high < rows[-1] else None
    within = fit if fit and rows[0] < fit.midpoint < rows[-1] else None
    return Threshold(
        **board_fields(board),
        instances=int((yes + no + unknown).sum()),
        unknown=int(unknown.sum()),
        rows=within.midpoint if within else None,
        ci=ci if within else None,
        slope=within.slope if within and rows[yes > 0].max() > rows[no > 0].min() else None,
        first_moment=first_moment_rows(board),
        shares=shares,
    )


def fit_logistic(
    rows: NDArray[np.float64], yes: NDArray[np.float64], no: NDArray[np.float64]
) -> Fit:
    """By maximum likelihood, with the profile likelihood's interval for the midpoint.

    A grid is searched, because the verdicts often part cleanly between two numbers of rows. No
    finite slope is then the best, and every midpoint in that gap is as likely as any other.
    """
    ends = np.union1d(rows, [0])
    places = np.linspace(0, len(ends) - 1, _MIDPOINTS_A_GAP * (len(ends) - 1) + 1)
    midpoints = np.interp(places, np.arange(len(ends)), ends)
    slopes = np.geomspace(0.1 / ends[-1], 100, _SLOPES)
    likelihood = np.empty((len(midpoints), _SLOPES))
    for at, midpoint in enumerate(midpoints):
        odds = np.outer(slopes, rows - midpoint)
        likelihood[at] = -np.logaddexp(0, odds) @ yes - np.logaddexp(0, -odds) @ no
    profile = likelihood.max(axis=1)
    best = midpoints[profile > profile.max() - 1e-9]
    middle = int(abs(midpoints - (best[0] + best[-1]) / 2).argmin())
    inside = np.flatnonzero(profile > profile.max() - Z**2 / 2)
    low, high = midpoints[np.clip([inside[0] - 1, inside[-1] + 1], 0, len(midpoints) - 1)]
    slope = slopes[likelihood[middle].argmax()]
    return Fit(float(midpoints[middle]), float(slope), float(low), float(high))
