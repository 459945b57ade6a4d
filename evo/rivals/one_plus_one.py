"""The (1+1) evolutionary algorithm: one parent, one child, and the fitter survives."""

from collections.abc import Iterator
from typing import Annotated, Any

import numpy as np
from numpy.random import Generator

from common import Problem, Within


def one_plus_one(
    problem: Problem, rng: Generator, patience: Annotated[float, Within(0.001)] = 5
) -> None:
    """Each peg mutates with the chance 1/pegs, and a child wins a tie.

    It starts afresh after a find, and after `patience` x pegs x colours children with no gain.
    """
    most_stalled = patience * problem.board.pegs * problem.board.colours
    mutations = _mutations(problem, rng)
    while not problem.done:
        parent, stalled, finds = problem.random_codes(1), 0, len(problem.eligible)
        fitness = problem(parent)[0]
        while stalled < most_stalled and len(problem.eligible) == finds and not problem.done:
            mutated, colours = next(mutations)
            child = np.where(mutated, colours, parent)
            new = problem(child)[0]
            stalled = 0 if new < fitness else stalled + 1
            if new <= fitness:
                parent, fitness = child, new


def _mutations(problem: Problem, rng: Generator) -> Iterator[tuple[Any, Any]]:
    """Which pegs mutate, one at least, and to what. NumPy draws them far faster in blocks."""
    while True:
        colours = problem.random_codes(256)
        mutated = rng.random(colours.shape) < 1 / problem.board.pegs
        some = mutated.any(axis=1)
        yield from zip(mutated[some], colours[some], strict=True)
