"""Growth laws, fitted to means that are known only within their intervals.

They are fitted to the means' logarithms, since errors are relative. No law is exactly true, and an
interval from sampling alone would shrink to nothing around a wrong one. So the means may also
scatter about the law, by an amount that is estimated from them: this is the random-effects
regression of meta-analysis, with Paule and Mandel's scatter and Student's quantile.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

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

    A `logarithmic` law is `intercept` + `factor` * ln n.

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

    def __call__(self, size: ArrayLike) -> Floats:
        """The mean that it predicts at n."""
        n, exponent = np.array(size, float), self.exponent or 0
        shapes: dict[str, Callable[[], Floats]] = {
            "linear": lambda: n,
            "logarithmic": lambda: np.log(n),
            "power": lambda: n**exponent,
            "n log n": lambda: n * np.log(n),
            "exponential": lambda: np.exp(exponent * n),
        }
        return self.intercept + self.factor * shapes[self.name]()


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
        return verdict_of(self.best, self.rivals)

    @property
    def closest(self) -> str:
        """The law with the lowest `aic`, whether or not it is `best`."""
        return min(self.laws, key=lambda name: self.laws[name].aic)


def verdict_of(best: str | None, rivals: Sequence[str]) -> str:
    if rivals:
        return f"undecided: {' or '.join(rivals)} may fit"
    return best or "none of the laws fits"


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
    *,
    logarithmic: bool = False,
) -> Growth:
    """Fit a line, a power law, n log n and an exponential to `means`, given their 95% `intervals`.

    A mean with no interval is taken to be as uncertain as the least certain one. `logarithmic`
    adds a + b ln n, which is how guesses grow with the colours while those are few.
    """
    errors = relative_errors(sizes, means, intervals)
    if len(set(sizes)) < LEAST_SIZES:
        raise InputError(f"a growth law needs at least {LEAST_SIZES} different sizes")
    n, y = np.array(sizes, float), np.array(means, float)
    logs, ones = np.log(y), np.ones_like(n)
    weights = 1 / (errors**2 + _SCATTERS[:, None] ** 2)

    def fit(values: Floats, *terms: Floats) -> _Fit:
        return _fit(np.column_stack([ones, *terms]), values, weights)

    laws = [
        _line("linear", "n", n, logs, weights),
        *([_line("logarithmic", "ln n", np.log(n), logs, weights)] if logarithmic else []),
        _law("power", "{:.3g} n^{:.3g}", fit(logs, np.log(n))),
        _law("n log n", "{:.3g} n ln n", fit(logs - np.log(n * np.log(n)))),
        _law("exponential", "{:.3g} e^({:.3g} n)", fit(logs, n)),
    ]
    # A curve passes close to three points by chance too often.
    curve = fit(logs, np.log(n), np.log(n) ** 2).aic if len(set(sizes)) > LEAST_SIZES else None
    scores = {law.name: law.aic for law in laws}
    return Growth({law.name: law for law in laws}, *judge(scores, curve, len(n)))


def relative_errors(
    sizes: Sequence[object], means: Sequence[float], intervals: Sequence[Interval | None] | None
) -> Floats:
    """The standard error of each mean's logarithm. Figures that no law can take are refused."""
    n, y = np.array(sizes, float), np.array(means, float)
    spans = [None] * len(y) if intervals is None else list(intervals)
    if not len(n) == len(y) == len(spans):
        raise InputError("give one mean, and one interval or None, for each size")
    if not (np.isfinite(n).all() and np.isfinite(y).all() and (n > 1).all() and (y > 0).all()):
        raise InputError("a growth law needs sizes above 1 and means above 0")
    # An interval's upper half gives the relative error even where the lower end is below 0.
    uppers = np.array([math.nan if ci is None else ci[1] for ci in spans])
    errors = np.log(np.maximum(uppers, y) / y) / Z
    widest = np.nan_to_num(errors).max(initial=0)
    errors[np.isnan(errors)] = widest
    return np.array(errors.clip(_LEAST_ERROR))


def judge(aic: dict[str, float], curve: float | None, points: int) -> tuple[str | None, list[str]]:
    """The best law, or else those that may fit.

    A law must also stand up to the AIC of a free `curve`, or it is only the least wrong of them.
    Where the `points` are too few for one, no law is ruled out.
    """
    first, second, *_ = ranked = sorted(aic, key=aic.__getitem__)
    if curve is None:
        return None, ranked
    # The scatter is estimated from two points fewer than AIC credits, which overstates each lead.
    lead = _RULED_OUT * points / (points - 2)
    if aic[first] < min(aic[second] - lead, curve + _DOUBTED):
        return first, []
    return None, [name for name in ranked if aic[name] < min(aic[first], curve) + lead]


def _law(name: str, formula: str, fit: _Fit) -> Law:
    factor, exponent, ci = math.exp(fit.parameters[0]), None, None
    if len(fit.parameters) > 1:
        exponent = fit.parameters[1]
        ci = exponent - fit.reach, exponent + fit.reach
    return Law(name, formula.format(factor, exponent), factor, exponent, ci, fit.misfit, fit.aic)


def _line(name: str, term: str, n: Floats, logs: Floats, weights: Floats) -> Law:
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
    formula = f"{intercept:z.3g} {'-' if factor < 0 else '+'} {abs(factor):.3g} {term}"
    return Law(name, formula, factor, None, None, fit.misfit, fit.aic, intercept)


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
