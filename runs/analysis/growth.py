"""Growth laws, fitted to means that are known only within their intervals.

They are fitted to the means' logarithms, since errors are relative. No law is exactly true, and an
interval from sampling alone would shrink to nothing around a wrong one. So the means may also
scatter about the law, by an amount that is estimated from them: this is the random-effects
regression of meta-analysis, with Paule and Mandel's scatter and Student's quantile.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from common import InputError
from runs.analysis.inference import LEVEL, Interval, Z

Floats = NDArray[np.float64]

LEAST_SIZES = 3

_RULED_OUT, _DOUBTED = 8, 2  # In AIC: about fifty and three times less likely than another fit.
_STEPS = 12  # Of Gauss and Newton's method, for the one law that is not linear in logarithms.
_LEAST_ERROR = 1e-4  # An exact mean would have infinite weight.
_SCATTERS = np.append(0, np.geomspace(1e-5, 1e3, 400))  # In logarithms, so about relative.


@dataclass(frozen=True)
class Law:
    """`factor` times n**`exponent`, n ln n or e**(`exponent` * n), or `intercept` + `factor` * n.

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
    intercept: float = 0.0


@dataclass(frozen=True)
class Growth:
    """The `laws` by name. `best` is the one that the means tell from all the others, if any.

    Otherwise `rivals` has those that may fit, the closest first, and is empty if none does.
    """

    laws: dict[str, Law]
    best: str | None
    rivals: list[str]

    @property
    def verdict(self) -> str:
        """The best law, or those that may fit, in words."""
        if self.rivals:
            return f"undecided: {' or '.join(self.rivals)} may fit"
        return self.best or "none of the laws fits"


class _Fit(NamedTuple):
    """`reach` is half the width of the last parameter's interval."""

    parameters: list[float]
    reach: float
    misfit: float
    aic: float


def fit_growth(
    sizes: Sequence[float],
    means: Sequence[float],
    intervals: Sequence[Interval | None] | None = None,
) -> Growth:
    """Fit a line, a power law, n log n and an exponential to `means`, given their 95% `intervals`.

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
    logs, ones = np.log(y), np.ones_like(n)
    weights = 1 / (errors**2 + _SCATTERS[:, None] ** 2)

    def fit(values: Floats, *terms: Floats) -> _Fit:
        return _fit(np.column_stack([ones, *terms]), values, weights)

    laws = [
        _line(n, logs, weights),
        _law("power", "{:.3g} n^{:.3g}", fit(logs, np.log(n))),
        _law("n log n", "{:.3g} n ln n", fit(logs - np.log(n * np.log(n)))),
        _law("exponential", "{:.3g} e^({:.3g} n)", fit(logs, n)),
    ]
    named, ranked = {law.name: law for law in laws}, sorted(laws, key=lambda law: law.aic)
    if len(set(sizes)) == LEAST_SIZES:  # A curve passes close to three points by chance too often.
        return Growth(named, None, [law.name for law in ranked])
    # The scatter is estimated from two points fewer than AIC credits, which overstates each lead.
    lead = _RULED_OUT * len(n) / (len(n) - 2)
    # A law must also stand up to a free curve, or it is only the least wrong of the four.
    curve = fit(logs, np.log(n), np.log(n) ** 2)
    left = [law.name for law in ranked if law.aic < min(ranked[0].aic, curve.aic) + lead]
    if ranked[0].aic < min(ranked[1].aic - lead, curve.aic + _DOUBTED):
        return Growth(named, ranked[0].name, [])
    return Growth(named, None, left)


def _law(name: str, formula: str, fit: _Fit) -> Law:
    factor, exponent, ci = math.exp(fit.parameters[0]), None, None
    if len(fit.parameters) > 1:
        exponent = fit.parameters[1]
        ci = exponent - fit.reach, exponent + fit.reach
    return Law(name, formula.format(factor, exponent), factor, exponent, ci, fit.misfit, fit.aic)


def _line(n: Floats, logs: Floats, weights: Floats) -> Law:
    """The parameters are the logarithms of the line's two ends, which keeps it above 0."""
    shares = np.column_stack([n.max() - n, n - n.min()]) / np.ptp(n)
    ends = np.tile(logs[[n.argmin(), n.argmax()]], (len(weights), 1))
    for _ in range(_STEPS):
        parts = shares * np.exp(ends)[:, None]
        slopes = parts / parts.sum(axis=2, keepdims=True)
        values = logs - np.log(parts.sum(axis=2)) + np.einsum("sni,si->sn", slopes, ends)
        ends += (_solve(slopes, values, weights)[0] - ends).clip(-1, 1)
    fit = _fit(slopes, values, weights)
    first, last = np.exp(fit.parameters)
    factor = float((last - first) / np.ptp(n))
    intercept = float(first - factor * n.min())
    formula = f"{intercept:z.3g} {'-' if factor < 0 else '+'} {abs(factor):.3g} n"
    return Law("linear", formula, factor, None, None, fit.misfit, fit.aic, intercept)


def _solve(design: Floats, values: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """Weighted least squares for all of `_SCATTERS` at once: the parameters and covariances."""
    weighted = np.swapaxes(design * weights[..., None], 1, 2)
    covariances = np.linalg.inv(weighted @ design).astype(np.float64)
    return (covariances @ weighted @ values[..., None])[..., 0], covariances


def _fit(design: Floats, values: Floats, weights: Floats) -> _Fit:
    from scipy.special import stdtrit

    sizes, count = design.shape[-2:]
    fits, covariances = _solve(design, values, weights)
    residuals = values - (design @ fits[..., None])[..., 0]
    squares, freedom = (weights * residuals**2).sum(axis=1), sizes - count
    aic = (squares - np.log(weights).sum(axis=1)).min() + 2 * count

    at = int(np.argmax(squares <= freedom))  # The least scatter that explains the residuals.
    student = stdtrit(freedom, 1 - LEVEL / 2) * math.sqrt(squares[at] / freedom)
    reach = float(max(Z, student)) * math.sqrt(covariances[at, -1, -1])
    return _Fit(fits[at].tolist(), reach, math.sqrt(np.square(residuals[at]).mean()), float(aic))
