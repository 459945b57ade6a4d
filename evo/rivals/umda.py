"""The univariate marginal distribution algorithm: it evolves a distribution, not a population."""

from typing import Annotated

import numpy as np
from numpy.random import Generator

from common import Problem, Within

Count = Annotated[int, Within(1, 100_000)]


def umda(
    problem: Problem,
    rng: Generator,
    population: Count = 150,
    kept: Count = 40,
    patience: Count = 15,
) -> None:
    """Draw each peg by the shares of its colours among the `kept` fittest of the last generation.

    It starts afresh after `patience` generations with no fitter code and no find.
    """
    pegs, colours = problem.board.pegs, np.arange(1, problem.board.colours + 1)
    while not problem.done:
        codes, best, stalled = problem.random_codes(population), np.inf, 0
        while stalled < patience and not problem.done:
            finds, fitness = len(problem.eligible), problem(codes)
            stalled = 0 if fitness.min() < best or len(problem.eligible) > finds else stalled + 1
            best = min(best, fitness.min())
            fittest = codes[fitness.argsort(kind="stable")[:kept]]
            shares = (fittest[:, :, None] == colours).mean(axis=0)
            # The usual margin, which keeps a colour that has died out from being lost for good.
            wheels = (shares + 1 / (pegs * len(colours))).cumsum(axis=1)
            spins = rng.random((population, pegs, 1)) * wheels[:, -1:]
            codes = 1 + (spins > wheels).sum(axis=2)
