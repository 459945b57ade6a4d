"""Growth laws, fitted to means that are known only within their intervals.

Each law is a straight line once the means are in logarithms. No law is exactly true, and an
interval from sampling alone would shrink to nothing around a wrong one. So the means may also
scatter about the law, by an amount that is estimated from them: this is the random-effects
regression of meta-analysis, with Paule and Mandel's scatter and Student's quantile.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from common import InputError
from runs.analysis.inference import LEVEL, Interval, Z

Floats = NDArray[np.float64]

LEAST_SIZES = 3

_RULED_OUT = 6  # In AIC: about twenty times less likely than the best law.
_LEAST_ERROR = 1e-4  # An exact mean would have infinite weight.
_SCATTERS = np.append(0, np.geomspace(1e-5, 1e3, 400))  # In logarithms, so about relative.


class _Shape(NamedTuple):
    """log(mean) = log(factor) + fixed(n) + exponent * term(n)"""

    fixed: Callable[[Floats], Floats]
    term: Callable[[Floats], Floats] | None
    formula: str


_SHAPES = {
    "power": _Shape(np.zeros_like, np.log, "{:.3g} n^{:.3g}"),
    "n log n": _Shape(lambda n: np.log(n * np.log(n)), None, "{:.3g} n ln n"),
    "exponential": _Shape(np.zeros_like, np.asarray, "{:.3g} e^({:.3g} n)"),
}


@dataclass(frozen=True)
class Law:
    """`factor` * n**`exponent`, `factor` * n ln n, or `factor` * e**(`exponent` * n).

    `ci` is the exponent's 95% interval. `misfit` is the root mean square of the logarithm of each
    mean over the law's value, so 0.1 is about 10%. A lower `aic` is a better fit.
    """

    name: str
    formula: str
    factor: float
    exponent: float | None
    ci: Interval | None
    misfit: float
    aic: float


@dataclass(frozen=True)
class Growth:
    """The `laws` by name, the one that fits `best`, and the `rivals` that are not ruled out."""

    laws: dict[str, Law]
    best: str
    rivals: list[str]

    @property
    def verdict(self) -> str:
        return self.best + f"; {' or '.join(self.rivals)} may fit too" * bool(self.rivals)


def fit_growth(
    sizes: Sequence[float],
    means: Sequence[float],
    intervals: Sequence[Interval | None] | None = None,
) -> Growth:
    """Fit a power law, n log n and an exponential to `means`, given their 95% `intervals`.

    A mean with no interval is taken to be as uncertain as the least certain one.
    """
    n, y = np.array(sizes, float), np.array(means, float)
    spans = [None] * len(y) if intervals is None else list(intervals)
    if not len(n) == len(y) == len(spans):
        raise InputError("give one mean, and one interval or None, for each size")
    if len(set(sizes)) < LEAST_SIZES:
        raise InputError(f"a growth law needs at least {LEAST_SIZES} different sizes")
    if not (np.isfinite([n, y]).all() and (n > 1).all() and (y > 0).all()):
        raise InputError("a growth law needs sizes above 1 and means above 0")
    # An interval's upper half gives the relative error even where the lower end is below 0.
    uppers = np.array([math.nan if ci is None else ci[1] for ci in spans])
    errors = np.log(np.maximum(uppers, y) / y) / Z
    errors = np.where(np.isnan(errors), np.nan_to_num(errors).max(), errors).clip(_LEAST_ERROR)
    laws = {name: _fit(name, n, np.log(y), errors) for name in _SHAPES}
    best, *others = sorted(laws.values(), key=lambda law: law.aic)
    # A line passes close to three points by chance too often to rule anything out.
    rivals = [law.name for law in others if law.aic < best.aic + _RULED_OUT or len(n) == 3]
    return Growth(laws, best.name, rivals)


def _fit(name: str, n: Floats, logs: Floats, errors: Floats) -> Law:
    """Weighted least squares, for all of `_SCATTERS` at once."""
    from scipy.special import stdtrit

    shape = _SHAPES[name]
    design = np.column_stack([np.ones_like(n), *([shape.term(n)] if shape.term else [])])
    y, freedom = logs - shape.fixed(n), len(n) - design.shape[1]
    weights = 1 / (errors**2 + _SCATTERS[:, None] ** 2)
    covariances = np.linalg.inv(np.einsum("sn,ni,nj->sij", weights, design, design))
    fits = np.einsum("sij,nj,sn->si", covariances, design, weights * y)
    residuals = y - fits @ design.T
    squares = (weights * residuals**2).sum(axis=1)
    aic = (squares - np.log(weights).sum(axis=1)).min() + 2 * design.shape[1]

    at = int(np.argmax(squares <= freedom))  # The least scatter that explains the residuals.
    factor, exponent, ci = math.exp(fits[at, 0]), None, None
    if shape.term:
        student = stdtrit(freedom, 1 - LEVEL / 2) * math.sqrt(squares[at] / freedom)
        reach = float(max(Z, student)) * math.sqrt(covariances[at, 1, 1])
        exponent = float(fits[at, 1])
        ci = exponent - reach, exponent + reach
    misfit = math.sqrt(np.square(residuals[at]).mean())
    formula = shape.formula.format(factor, exponent)
    return Law(name, formula, factor, exponent, ci, misfit, float(aic))
