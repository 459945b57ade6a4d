"""Simulated annealing: one code that accepts a worse neighbour less readily as it cools."""

from typing import Annotated

import numpy as np
from numpy.random import Generator

from common import Problem, Within

Temperature = Annotated[float, Within(0.001, 1000)]


def anneal(
    problem: Problem,
    rng: Generator,
    hot: Temperature = 1.0,
    cold: Temperature = 0.25,
    sweeps: Annotated[float, Within(0, 1000)] = 10,
) -> None:
    """A neighbour has two pegs swapped or one recoloured, equally often.

    The temperature falls geometrically from `hot` to `cold` in `sweeps` x pegs x colours steps.
    Then it is raised again, so that the next finds are not all neighbours of the last.
    """
    pegs, colours = problem.board.pegs, problem.board.colours
    steps = max(2, int(sweeps * pegs * colours))
    temperatures = np.geomspace(hot, cold, steps)
    code = problem.random_codes(1)
    fitness = problem(code)[0]
    while not problem.done:
        # Metropolis's rule: accept a rise below the temperature times an exponential draw.
        allowances = temperatures * rng.exponential(size=steps)
        moves = rng.integers([2, pegs, pegs, colours], size=(steps, 4)).tolist()
        for allowance, (swap, peg, other, colour) in zip(allowances, moves, strict=True):
            neighbour = code.copy()
            if swap and code[0, peg] != code[0, other]:
                neighbour[0, peg], neighbour[0, other] = code[0, other], code[0, peg]
            else:
                neighbour[0, peg] = colour + 1
            if (new := problem(neighbour)[0]) - fitness <= allowance:
                code, fitness = neighbour, new
            if problem.done:
                return
