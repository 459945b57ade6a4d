"""The built-in ways to pick parents and survivors. Lower fitness is fitter."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Places = NDArray[np.int64]


def merit(fitness: Floats) -> Floats:
    """`1 / (1 + fitness)`, for whatever needs a positive number that is higher for the fitter."""
    lowest: float = min(0.0, fitness.item(fitness.argmin()))  # A user's fitness may be negative.
    return 1 / (1 + (fitness - lowest))


def roulette(rng: Generator, weights: Floats) -> Places:
    """As many places as `weights`, drawn in proportion to them, or evenly if all are 0."""
    wheel = np.cumsum(weights if weights.any() else weights + 1)
    return np.asarray(wheel[:-1].searchsorted(rng.random(len(weights)) * wheel[-1]))


def truncation(rng: Generator, fitness: Floats) -> Places:
    """As many places as there are codes, drawn evenly from the fitter half."""
    return rng.choice(fitness.argsort(kind="stable")[: (len(fitness) + 1) // 2], len(fitness))
