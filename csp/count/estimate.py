"""An estimate of how many codes fit, by sequential Monte Carlo. It loads Numba.

A population of random codes is cooled until only codes that fit are left. At each fall in
temperature the codes are weighted by their error, resampled, and moved by Metropolis walks. The
product of the mean weights is an unbiased estimate of the share of codes that fit, provided that
the temperatures are fixed beforehand, which a pilot run does. Independent runs give the interval.
"""

import math
from collections.abc import Iterator
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Context, Decimal
from itertools import count

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from common import Board, Deadline, History
from common.rules.codes import Codes, random_codes
from common.search.walker import Walker
from csp.answer import Estimate

_RUNS = 32
_T_QUANTILE = 2.04  # Student's, for 95% and 31 degrees of freedom.
_POPULATION = 128
_STEPS_A_PEG = 8  # In each walk, at first.
_EFFECTIVE_SHARE = 0.8  # Of the population, after weighting. It sets each fall in temperature.
_FALLS = np.geomspace(1e-4, 4, 60)  # The pilot's choice of steps, each a rise in 1 / temperature.
_FROZEN = 12  # At this 1 / temperature no walk goes uphill.

# Standard errors, as shares of the estimate.
_PRECISE = 0.04
_TRUSTED = 0.25  # Beyond this a few runs make up the mean, and the interval covers too seldom.


def estimates(history: History, rng: Generator, deadline: Deadline) -> Iterator[Estimate]:
    """Estimates from ever longer walks and larger populations, until one is precise."""
    board, walker = history.board, Walker(history, rng, deadline)
    for effort in count():
        size, steps = _POPULATION << min(effort // 2, 2), _STEPS_A_PEG * board.pegs << effort
        if (betas := _pilot(walker, random_codes(board, size, rng), steps, rng)) is None:
            continue
        populations = (random_codes(board, size, rng) for _ in range(_RUNS))
        shares = [_run(walker, codes, betas, steps, rng) for codes in populations]
        if (top := max(shares)) == -math.inf:
            continue
        scaled = np.exp(np.subtract(shares, top))
        error = scaled.std(ddof=1) / scaled.mean() / math.sqrt(_RUNS)
        if error <= _TRUSTED:
            yield _estimate(board, top + math.log(scaled.mean()), _T_QUANTILE * error)
        if error <= _PRECISE:
            return


def _pilot(walker: Walker, codes: Codes, steps: int, rng: Generator) -> list[float] | None:
    """Values of 1 / temperature at which half the codes end up fitting, or None if they freeze."""
    betas, errors = [0.0], walker.errors(codes)
    while np.mean(errors == 0) < 0.5:
        if betas[-1] > _FROZEN:
            return None
        weights = np.exp(-_FALLS[:, None] * (errors - errors.min()))
        effective = weights.mean(axis=1) ** 2 / (weights**2).mean(axis=1)
        fall = max(0, int(np.count_nonzero(effective >= _EFFECTIVE_SHARE)) - 1)
        betas.append(betas[-1] + _FALLS[fall])
        codes = _resampled(codes, weights[fall], rng)
        errors = walker.walk(codes, 1 / betas[-1], steps).errors
    return betas


def _run(walker: Walker, codes: Codes, betas: list[float], steps: int, rng: Generator) -> float:
    """The logarithm of one estimate of the share of codes that fit."""
    share, errors = 0.0, walker.errors(codes)
    for fall, beta in zip(np.diff(betas), betas[1:], strict=True):
        weights = np.exp(-fall * (errors - errors.min()))
        share += math.log(weights.mean()) - fall * errors.min()
        codes = _resampled(codes, weights, rng)
        errors = walker.walk(codes, 1 / beta, steps).errors
    fitting = np.mean(errors == 0)
    return share + math.log(fitting) if fitting else -math.inf


def _resampled(codes: Codes, weights: NDArray[np.float64], rng: Generator) -> Codes:
    """Systematic resampling: each code gets its expected number of copies, rounded at random."""
    marks = (np.arange(len(codes)) + rng.random()) * weights.sum() / len(codes)
    return np.asarray(codes.take(np.searchsorted(weights.cumsum(), marks), axis=0, mode="clip"))


def _estimate(board: Board, log_share: float, margin: float) -> Estimate:
    """In whole numbers with four leading digits, since a count can be too large for a float."""

    def codes(log_share: float, rounding: str) -> int:
        value = Context(prec=4, rounding=rounding).multiply(Decimal(log_share).exp(), board.size)
        return min(board.size, int(value.to_integral_value(rounding)))

    interval = codes(log_share - margin, ROUND_FLOOR), codes(log_share + margin, ROUND_CEILING)
    return Estimate(codes(log_share, ROUND_HALF_EVEN), interval)
