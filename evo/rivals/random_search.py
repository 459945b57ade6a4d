"""Random search: the baseline that every other search must beat."""

from numpy.random import Generator

from common import Problem


def random_search(problem: Problem, rng: Generator, batch: int = 150) -> None:
    """Draw codes blindly. Its finds are an exactly uniform sample of the codes that fit."""
    while not problem.done:
        problem(problem.random_codes(batch))
