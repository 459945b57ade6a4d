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

Floats = NDArray[np.float64]


class Share(NamedTuple):
    """The instances with so many `rows`, by their verdict."""

    rows: int
    satisfiable: int
    unsatisfiable: int
    unknown: int


@dataclass(frozen=True, kw_only=True)
class Threshold:
    """`rows` is where the satisfiable share passes one half, on a line between whole rows.

    The 95% interval `ci` holds whichever way the undecided instances would fall. Either is None
    if the rows tried do not bound it. At `first_moment` rows, one code is expected to fit.
    """

    board: str
    repeats: bool
    whites: bool
    guess_repeats: bool
    instances: int
    unknown: int
    rows: float | None
    ci: Interval | None
    first_moment: float | None
    shares: list[Share]

    @property
    def setting(self) -> str:
        return str(board_of(vars(self)))


def threshold(board: Board, verdicts: Mapping[int, Counter[str]]) -> Threshold:
    """From the `verdicts` of the instances at each number of rows."""
    shares = [
        Share(rows, *(verdicts[rows][name] for name in Share._fields[1:]))
        for rows in sorted(verdicts)
    ]
    rows, yes, no, unknown = np.array(shares, dtype=float).T
    total, decided = yes + no + unknown, yes + no > 0
    middle = _estimate(rows[decided], yes[decided], no[decided])
    low, high = _interval(rows, _least_share(yes, total), 1 - _least_share(no, total))
    return Threshold(
        **board_fields(board),
        instances=int(total.sum()),
        unknown=int(unknown.sum()),
        rows=middle,
        ci=(min(low, middle), max(high, middle)) if middle and low and high else None,
        first_moment=first_moment_rows(board),
        shares=shares,
    )


def _estimate(rows: Floats, yes: Floats, no: Floats) -> float | None:
    from scipy.optimize import isotonic_regression

    if not len(rows):
        return None
    falling = isotonic_regression(yes / (yes + no), weights=yes + no, increasing=False).x
    return _halfway(rows, falling)


def _interval(rows: Floats, least: Floats, most: Floats) -> tuple[float | None, float | None]:
    """Where bounds on the share pass one half. All that is assumed is that rows never raise it.

    A logistic curve would give less room, but the true one is skewed, and would often be missed.
    """
    whole, tried = np.arange(rows[-1] + 1), rows.astype(int)
    lower, upper = np.zeros_like(whole), np.ones_like(whole)
    lower[tried], upper[tried] = least, most
    lower[0] = 1
    lower, upper = np.maximum.accumulate(lower[::-1])[::-1], np.minimum.accumulate(upper)
    return _halfway(whole, lower), _halfway(whole, upper)


def _halfway(rows: Floats, falling: Floats) -> float | None:
    return float(np.interp(-0.5, -falling, rows)) if falling[0] > 0.5 > falling[-1] else None


def _least_share(count: Floats, total: Floats) -> Floats:
    """The lower end of Wilson's 95% interval."""
    margin = Z * np.sqrt(count * (total - count) / total + Z**2 / 4)
    return (count + Z**2 / 2 - margin) / (total + Z**2)
