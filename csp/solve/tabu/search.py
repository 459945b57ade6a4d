"""Tabu search for a solution of a `System`.

It changes one variable's choice at a time to lower an energy: the squared length of the residual
(totals less targets) in the metric of `_metric`, plus a cost for each option held.
"""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.sparse import csr_array

from common import Deadline
from csp.solve.tabu.kernels import walk
from csp.solve.tabu.system import Floats, Indices, Odds, System, fit_odds

MAX_EQUATIONS = 1000
"""With more, a round is slow to set up, and CP-SAT has enough to go on."""

_MAX_OPTIONS = 2560  # Larger systems are searched a random part at a time.
_SMALL_PART = 600
_STEPS_AT_ONCE = 10_000
_WORK_TO_SET_UP = 15_000  # In steps.
_UNIT = 200  # Energy is in integers, scaled so that a random code has this much for each variable.


class Tuning(NamedTuple):
    whitening: float  # From 0, which takes errors as they come, to 1, which decorrelates them.
    ridge: float  # Added to each variance, as a share of their mean, before whitening.
    caution: float  # The energy, in units, of an option that is e times less likely.
    tenure: int  # An option that was left stays barred for up to about this many steps.
    polarity: float = 0  # The reward for options in very few or very many equations.


def settle(
    system: System, start: Indices, tuning: Tuning, work: int, rng: Generator, deadline: Deadline
) -> Indices | None:
    """A choice for each variable that solves `system`, if `work` finds one.

    `work` is steps times the options weighed in each, which is roughly nanoseconds.
    """
    choices, variables = start.copy(), np.arange(len(start))
    whole = np.isfinite(system.prior).sum() <= _MAX_OPTIONS
    size, steps = _SMALL_PART, 500
    while (missing := system.target - system.effects(variables, choices).sum(axis=0)).any():
        if work <= 0:
            return None
        is_open = np.isfinite(system.prior) if whole else _part(system, choices, size, rng)
        options = int(is_open.sum())
        length = work // options if whole else steps
        _search(system, is_open, choices, missing, tuning, length, rng, deadline)
        work -= (length + _WORK_TO_SET_UP) * options
        # An easy system needs many parts seen, and a hard one a long search of large parts.
        size, steps = min(_MAX_OPTIONS, size * 9 // 8), min(200_000, steps * 5 // 4)
    return choices


def _part(system: System, choices: Indices, size: int, rng: Generator) -> NDArray[np.bool_]:
    """At most `size` options: a random sample, and the present choices of their variables."""
    variables = rng.permutation(len(choices))[: size // 4]
    allowed = np.argwhere(np.isfinite(system.prior[variables]))
    which, choice = rng.choice(allowed, min(len(allowed), size - len(variables)), replace=False).T
    is_open = np.zeros(system.prior.shape, dtype=np.bool_)
    is_open[variables[which], choice] = is_open[variables, choices[variables]] = True
    return is_open


def _search(
    system: System,
    is_open: NDArray[np.bool_],
    choices: Indices,
    missing: NDArray[np.int64],
    tuning: Tuning,
    steps: int,
    rng: Generator,
    deadline: Deadline,
) -> None:
    """Walk among the open options, and leave `choices` where the walk ends."""
    variable, choice = np.nonzero(is_open)
    free, starts, owners = np.unique(variable, return_index=True, return_inverse=True)
    held = np.flatnonzero(choice == choices[variable]).astype(np.uint16)
    table = system.effects(variable, choice).astype(np.int64)
    target = missing + table[held].sum(axis=0)
    effects = csr_array(table.astype(np.float64))

    odds = fit_odds(effects, owners, system.prior[is_open], target, deadline)
    metric = _metric(odds, system.weights, tuning)
    metric *= _UNIT * len(free) / max((metric * odds.covariance).sum(), 1e-6)
    pulls = 2 * effects @ metric
    # The Gram matrix is read at every step, so it is kept in 16 bits.
    shrink = min(1, (2**15 - 1) / max((pulls * table).sum(axis=1).max(), 1))
    pulls *= shrink
    costs = np.rint(shrink * _costs(table, odds, tuning)).astype(np.int32)
    gram = np.rint(effects.astype(np.float32) @ pulls.T.astype(np.float32)).astype(np.int16)

    # The energy is rounded, so the kernel knows a solution by a linear hash of the exact residual.
    salts = rng.integers(2**63, size=len(target))
    bounds = np.append(starts, len(owners)).astype(np.uint16)
    hashes = table @ salts
    for done in range(0, steps + 1, _STEPS_AT_ONCE):
        deadline.check()
        if not (residual := table[held].sum(axis=0) - target).any():
            break
        pull = np.rint((pulls * residual).sum(axis=1).clip(-(2**23), 2**23)).astype(np.int32)
        # Short tenures search a basin well and long ones leave it, so they take turns.
        longest = round(tuning.tenure * 2 ** rng.uniform(-1, 1))
        tenures = rng.integers(2, longest + 1, min(_STEPS_AT_ONCE, steps - done), np.int32)
        walk(gram, costs, pull, owners, bounds, held, hashes, int(residual @ salts), tenures)
    choices[free] = choice[held]


def _metric(odds: Odds, weights: Floats, tuning: Tuning) -> Floats:
    """A power of the totals' inverse covariance, so that correlated errors do not count twice."""
    variances, axes = np.linalg.eigh(odds.covariance)
    variances = variances.clip(0) + tuning.ridge * max(variances.mean(), 0.1)
    axes *= np.sqrt(weights)[:, None] * variances ** (-tuning.whitening / 2)
    return np.asarray(np.einsum("ik,jk->ij", axes, axes))


def _costs(table: NDArray[np.int64], odds: Odds, tuning: Tuning) -> Floats:
    """The energy of holding each option: more if it is unlikely, less if its degree is extreme.

    A move between options that are in few equations changes few totals, so it can mend the last
    errors. For some variables to hold those, others must hold options that are in many.
    """
    degrees = np.count_nonzero(table, axis=1)
    polar = (degrees - degrees.mean()) ** 2 / max(degrees.var(), 1)
    surprise = -np.log(odds.chances + 1e-4)
    return np.asarray(_UNIT * (tuning.caution * surprise - tuning.polarity * polar))
