"""A posterior over secrets, exact or sampled."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from common.deadline import Deadline
from common.rules.codes import Codes, fits_row
from common.rules.history import History
from common.strategies.bayes.model import Floats

_LIKELIEST = 5


class Belief(NamedTuple):
    """Distinct codes and their probabilities. It is empty when the model allows no code.

    `evaluations` counts the codes that were weighed to reach it.
    """

    codes: Codes
    weights: Floats
    evaluations: int = 0

    @staticmethod
    def of(codes: Codes, weights: Floats, evaluations: int = 0) -> "Belief":
        """From weights of any scale. Codes of weight 0 are dropped."""
        possible = weights > 0
        if not possible.all():
            codes, weights = codes[possible], weights[possible]
        return Belief(codes, weights / weights.sum(), evaluations)

    def thinned(self, size: int, rng: Generator) -> "Belief":
        """At most `size` codes, with each code's weight kept on average.

        Codes of probability 1/size or more are kept as they are, and the rest are sampled.
        """
        light = self.weights < 1 / size
        if not light.any():
            return self
        rest = np.where(light, self.weights, 0)
        draws = max(1, int(rest.sum() * size))
        times = np.bincount(resample(rest, draws, rng), minlength=len(rest))
        weights = np.where(light, times * (rest.sum() / draws), self.weights)
        return Belief.of(self.codes, weights)

    def details(self, history: History, deadline: Deadline) -> dict[str, Any]:
        """The likeliest secrets, and the probability that the secret does not fit each row."""
        likeliest = [
            {"code": self.codes[index].tolist(), "probability": float(self.weights[index])}
            for index in np.argsort(-self.weights, kind="stable")[:_LIKELIEST]
        ]
        wrong = []
        for row in history.rows:
            deadline.check()
            wrong.append(min(1.0, float(self.weights[~fits_row(self.codes, row)].sum())))
        return {"likeliest": likeliest, "wrong": wrong}


Posterior = Callable[[History, Deadline], Belief]
"""Gives the belief about the secret that the next guess will face."""


def resample(weights: Floats, draws: int, rng: Generator) -> NDArray[np.intp]:
    """Indices in proportion to `weights`, by stratified sampling: one from each equal share."""
    cumulative = np.cumsum(weights)
    points = (np.arange(1, draws + 1) - rng.random(draws)) / draws
    return np.searchsorted(cumulative / cumulative[-1], points)
