"""Linear equations over choices, and the likelihood of each choice in a solution.

Both stages have this form: each colour chooses its count, or each peg chooses its colour. An
option is one choice of one variable.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from common import Deadline

Indices = NDArray[np.intp]
Floats = NDArray[np.float64]

_NEWTON_STEPS = 6
_SLACK = 0.02  # The variance allowed to each equation, so that an impossible one does no harm.


class System(NamedTuple):
    """Make one choice for each variable, so that the choices' effects sum to `target`.

    `prior[variable, choice]` is a log probability, up to a constant; minus infinity bars a choice.
    `effects(variables, choices)` has a row of whole numbers for each pair, and a column for each
    equation. `weights` says how much an error in each equation matters.
    """

    prior: Floats
    effects: Callable[[Indices, Indices], NDArray[Any]]
    target: NDArray[np.int64]
    weights: Floats


class Odds(NamedTuple):
    """Each option's chance, and the covariance of the equations' totals under those chances."""

    chances: Floats
    covariance: Floats


def fit_odds(
    effects: csr_array, owners: Indices, prior: Floats, target: NDArray[Any], deadline: Deadline
) -> Odds:
    """The chances nearest to `prior` under which every equation holds on average.

    This is the maximum-entropy distribution: its logarithms are `prior + effects @ tilt`, where
    `tilt` is the Lagrange multipliers. They minimise the convex dual, by Newton's method.
    `owners` gives each option's variable.
    """
    options = np.arange(len(owners))
    starts = np.flatnonzero(np.diff(owners, prepend=-1))

    def tilted(tilt: Floats) -> tuple[Floats, float]:
        logits = prior + effects @ tilt
        totals = np.logaddexp.reduceat(logits, starts)
        loss = totals.sum() - tilt @ target + _SLACK / 2 * tilt @ tilt
        return np.exp(logits - totals[owners]), loss

    tilt = np.zeros(len(target))
    chances, loss = tilted(tilt)
    for _ in range(_NEWTON_STEPS):
        deadline.check()
        means = csr_array((chances, (owners, options))) @ effects
        covariance = (effects.T @ (effects * chances[:, None]) - means.T @ means).toarray()
        gradient = chances @ effects - target + _SLACK * tilt
        step = np.linalg.solve(covariance + _SLACK * np.eye(len(target)), -gradient)
        for length in 0.5 ** np.arange(12):
            if (tried := tilted(tilt + length * step))[1] < loss:
                tilt, (chances, loss) = tilt + length * step, tried
                break
    return Odds(chances, covariance)
