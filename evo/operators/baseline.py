"""The baseline that `operators=deap` runs: DEAP's stock operators, and a plain Python fitness."""

import random
from typing import Any

import numpy as np
from deap import tools

from common import score
from common.plugins import Function
from common.rules.codes import Codes
from common.scoring.distance import Distance, Floats


class PlainDistance(Distance):
    def summed_errors(self, codes: Codes) -> Floats:
        return np.array([self._of_one(code) for code in codes.tolist()], np.float64)

    def _of_one(self, code: list[int]) -> float:
        self.deadline.check()
        total, weights = 0.0, (self.black_weight, 1)
        for guess, *given in self.history.rows:
            for weight, count, own in zip(weights, given, score(code, guess), strict=True):
                if count is not None and own is not None:
                    total += weight * abs(own - count)
        return total


def one_or_two_point(mother: list[int], father: list[int]) -> Any:
    return random.choice((tools.cxOnePoint, tools.cxTwoPoint))(mother, father)


def permute(code: list[int]) -> Any:
    """One swap on average."""
    return tools.mutShuffleIndexes(code, 1 / len(code)) if len(code) > 1 else (code,)


def invert(code: list[int]) -> Any:
    """`mutInversion` never moves the last gene, so it is given a spare one."""
    return (tools.mutInversion([*code, 0])[0][:-1],)


def select_better_half(individuals: list[Any], k: int) -> Any:
    return tools.selRandom(tools.selBest(individuals, (k + 1) // 2), k)


STOCK: dict[str, Function] = {
    "tournament": tools.selTournament,
    "roulette": tools.selRoulette,
    "truncation": select_better_half,
    "random": tools.selRandom,
    "mixed": one_or_two_point,
    "one-point": tools.cxOnePoint,
    "two-point": tools.cxTwoPoint,
    "uniform": tools.cxUniform,
    "recolour": tools.mutUniformInt,
    "swap": permute,
    "reverse": invert,
}
