"""Random search: the baseline that every other search must beat."""

from typing import Annotated

from numpy.random import Generator

from common import Problem, Within


def random_search(
    problem: Problem, rng: Generator, batch: Annotated[int, Within(1, 100_000)] = 150
) -> None:
    """Draw codes blindly. Its finds are an exactly uniform sample of the codes that fit."""
    while not problem.done:
        problem(problem.random_codes(batch))
