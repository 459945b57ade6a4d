"""One law in pegs n and colours k, judged by how well it predicts boards left out of its fit.

The candidates come from theory. A secret holds n log k bits and a guess gains about log n, and
finding which colours occur takes k / n guesses, or k with no white pegs. A search that gains a
fixed number of bits a guess needs n log k. Costs may grow as powers, or with the k^n secrets.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy import log
from numpy.typing import ArrayLike

from common import InputError
from runs.analysis.growth import Floats, judge, relative_errors, verdict_of
from runs.analysis.inference import Interval

LEAST_BOARDS = 6

_LEAST_TO_TELL = 9  # With fewer boards the free curve predicts nothing, and checks no law.
# No law is exact, so one within the first stands however close a free curve comes. One past the
# second is no law however poor that curve, unless the means are as rough.
_CLOSE_ENOUGH, _TOO_FAR = 0.02, 0.1
_EXACT = 1e-4  # Errors below this tell no law from another.
_ROUNDING = 1e-10

Size = tuple[int, int]
"""Pegs and colours."""


class _Form(NamedTuple):
    """A constant plus a multiple of each term. That sum is the mean, or else its logarithm."""

    formula: str
    terms: Callable[[Any, Any], list[Any]]
    of_logarithm: bool = False

    def design(self, pegs: ArrayLike, colours: ArrayLike) -> Floats:
        n, k = np.broadcast_arrays(np.array(pegs, float), np.array(colours, float))
        return np.stack([np.ones_like(n), *self.terms(n, k)], axis=-1)

    def values(self, sums: Floats) -> Floats:
        return np.exp(sums.clip(max=200)) if self.of_logarithm else sums


_FORMS = {
    "n log k / log n + k / n": _Form(
        "{} + {} n ln k / ln n + {} k / n", lambda n, k: [n * log(k) / log(n), k / n]
    ),
    "n log k / log n + k": _Form(
        "{} + {} n ln k / ln n + {} k", lambda n, k: [n * log(k) / log(n), k]
    ),
    "n log k + k / n": _Form("{} + {} n ln k + {} k / n", lambda n, k: [n * log(k), k / n]),
    "n log k / log n": _Form("{} + {} n ln k / ln n", lambda n, k: [n * log(k) / log(n)]),
    "n log k": _Form("{} + {} n ln k", lambda n, k: [n * log(k)]),
    "linear": _Form("{} + {} n + {} k", lambda n, k: [n, k]),
    "power": _Form("{} n^{} k^{}", lambda n, k: [log(n), log(k)], True),
    "exponential": _Form("{} (k^n)^{}", lambda n, k: [n * log(k)], True),
}
_FREE_CURVE = _Form(
    "", lambda n, k: [log(n), log(k), log(n) ** 2, log(n) * log(k), log(k) ** 2], True
)


@dataclass(frozen=True)
class GridLaw:
    """Call it with pegs and colours. For a product, the first coefficient is a logarithm.

    `errors` has, for each board, its prediction from all the others over its mean, less 1. `error`
    is their root mean square, so 0.03 is 3%. `error_beyond` is the same for the boards with the
    most pegs or the most colours, all left out together; it is None if too few would remain.
    """

    name: str
    formula: str
    coefficients: list[float]
    error: float
    errors: list[float]
    error_beyond: float | None

    def __call__(self, pegs: ArrayLike, colours: ArrayLike) -> Floats:
        """The means that it predicts."""
        form = _FORMS[self.name]
        return form.values(form.design(pegs, colours) @ self.coefficients)


@dataclass(frozen=True)
class GridGrowth:
    """As a `Growth`. The `closest` law has the least error, whether or not it is `best`.

    `noise` is the means' own typical relative error, which no law can be expected to beat.
    """

    laws: dict[str, GridLaw]
    closest: str
    best: str | None
    rivals: list[str]
    noise: float | None

    @property
    def verdict(self) -> str:
        """The best law, or those that may fit, in words."""
        return verdict_of(self.best, self.rivals)


def spans_a_grid(sizes: Sequence[Size]) -> bool:
    """Whether there are enough boards, and pegs and colours vary apart even with one left out."""
    if len(sizes) < LEAST_BOARDS:
        return False
    leverages = _leverages(np.array([(1, *size) for size in sizes], float))
    return bool(round(leverages.sum()) == 3 and leverages.max() < 1 - _ROUNDING)  # Sum: the rank.


def fit_grid(
    sizes: Sequence[Size],
    means: Sequence[float],
    intervals: Sequence[Interval | None] | None = None,
) -> GridGrowth:
    """Fit each candidate to the `means` on boards of (pegs, colours), with 95% `intervals`."""
    errors = relative_errors(sizes, means, intervals)
    if np.shape(sizes)[1:] != (2,) or len(set(map(tuple, sizes))) < len(sizes):
        raise InputError("give each board once, as its pegs and its colours")
    if not spans_a_grid(sizes):
        raise InputError(f"a law needs {LEAST_BOARDS} boards whose pegs and colours vary apart")
    noise = _typical(errors)
    pegs, colours = np.array(sizes, float).T
    # No law is exact, so a mean that is known closely must not outweigh all the others.
    means_of = _Means(pegs, colours, np.array(means, float), np.hypot(errors, noise))
    ranked = sorted((means_of.law(name) for name in _FORMS), key=lambda law: law.error)

    def score(error: float) -> float:
        """On the scale of AIC, which leaving one out approaches."""
        return 2 * len(sizes) * math.log(max(error, _EXACT))

    free = min(_typical(means_of.left_out(_FREE_CURVE)), max(_TOO_FAR, 2 * noise))
    curve = score(max(free, _CLOSE_ENOUGH)) if len(sizes) >= _LEAST_TO_TELL else None
    best, rivals = judge({law.name: score(law.error) for law in ranked}, curve, len(sizes))
    known_noise = noise if intervals and any(intervals) else None
    return GridGrowth({law.name: law for law in ranked}, ranked[0].name, best, rivals, known_noise)


class _Means(NamedTuple):
    """Fitted by least squares on the relative errors, each over its mean's `spread`."""

    pegs: Floats
    colours: Floats
    means: Floats
    spread: Floats

    def law(self, name: str) -> GridLaw:
        form, errors = _FORMS[name], self.left_out(_FORMS[name])
        design, values, weights = self._system(form)
        # Rounded, or a flat law would have slopes of 1e-16, and they would set a figure's scale.
        coefficients = np.linalg.lstsq(design, values)[0].round(12).tolist()
        constant = math.exp(coefficients[0]) if form.of_logarithm else coefficients[0]
        numbers = (f"{number:z.3g}" for number in (constant, *coefficients[1:]))
        formula = form.formula.format(*numbers).replace("+ -", "- ")
        inner, beyond = (self.pegs < self.pegs.max()) & (self.colours < self.colours.max()), None
        if spans_a_grid(list(zip(self.pegs[inner], self.colours[inner], strict=True))):
            sums = design @ np.linalg.lstsq(design[inner], values[inner])[0] / weights
            beyond = _typical(self._errors(form, sums)[~inner])
        return GridLaw(name, formula, coefficients, _typical(errors), errors.tolist(), beyond)

    def left_out(self, form: _Form) -> Floats:
        """Each board's error under a fit to all the others, which its leverage gives at once."""
        design, values, weights = self._system(form)
        residuals = values - design @ np.linalg.lstsq(design, values)[0]
        misses = residuals / (1 - _leverages(design)).clip(_ROUNDING)
        return self._errors(form, (values - misses) / weights)

    def _errors(self, form: _Form, sums: Floats) -> Floats:
        return np.array(form.values(sums) / self.means - 1)

    def _system(self, form: _Form) -> tuple[Floats, Floats, Floats]:
        """The weighted design and values, and the weights."""
        values, scale = (log(self.means), 1) if form.of_logarithm else (self.means, self.means)
        weights = 1 / (self.spread * scale)
        return form.design(self.pegs, self.colours) * weights[:, None], values * weights, weights


def _leverages(design: Floats) -> Floats:
    """How far each row decides its own fitted value. At 1, the others say nothing of it."""
    return np.array((design * np.linalg.pinv(design, _ROUNDING).T).sum(axis=1))


def _typical(errors: Floats) -> float:
    return math.sqrt(np.square(errors).mean())
